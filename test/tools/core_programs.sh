#!/bin/sh
# Tests dxil-info and dxil-edit as they are built with no LLVM, where there is no lit.
#   core_programs.sh FOLDER-OF-THE-PROGRAMS
set -eux
PATH=$1:$PATH
tools=$(cd "$(dirname "$0")" && pwd)
data=$tools/../data
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

# says TEXT COMMAND...: the command succeeds and prints the text.
says() {
  text=$1
  shift
  "$@" >said
  grep -F -e "$text" said
}

says 'pixel.dxil: ok' dxil-info check -j2 "$data"/containers/*.dxil
says '"name": "Scene"' dxil-info reflect --json "$data/containers/pixel.dxil"
says 'lowest shader model: 6.6' dxil-info stats "$data/containers/pixel.dxil"
says 'define void @pixelMain()' dxil-info disassemble "$data/containers/pixel.dxil"
says 'dx.op.unary.<T0>' dxil-info op Sin
says WaveActiveOp dxil-info list --stage compute
dxil-edit --reencode "$data/containers/library.dxil" -o again
says 'again: ok' dxil-info check again

lack='needs LLVM 22, and this dxil-info was built without it'
says "$lack" sh "$tools/fails.sh" dxil-info dump "$data/containers/pixel.dxil"
says "$lack" sh "$tools/fails.sh" dxil-info check "$data/listings/every-stage.ll"
says "$lack" sh "$tools/fails.sh" dxil-info layout --json "$data/containers/shaders.hlsl"
says "$lack" sh "$tools/fails.sh" dxil-info declare Sin f32
says "$lack" sh "$tools/fails.sh" dxil-info list --operations own.json
