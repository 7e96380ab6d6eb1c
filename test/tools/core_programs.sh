#!/bin/sh
# Tests dxil-info and dxil-edit as they are built with no LLVM, where there is no lit.
. "$(dirname "$0")/programs.sh"

says 'pixel.dxil: ok' info check -j2 "$data"/containers/*.dxil
says '"name": "Scene"' info reflect --json "$data/containers/pixel.dxil"
says 'lowest shader model: 6.6' info stats "$data/containers/pixel.dxil"
says 'define void @pixelMain()' info disassemble "$data/containers/pixel.dxil"
says 'dx.op.unary.<T0>' info op Sin
says WaveActiveOp info list --stage compute
edit --reencode "$data/containers/library.dxil" -o again
says 'again: ok' info check again

lack='needs LLVM 22, and this dxil-info was built without it'
refuses "$lack" info dump "$data/containers/pixel.dxil"
refuses "$lack" info check "$data/listings/every-stage.ll"
refuses "$lack" info layout --json "$data/containers/shaders.hlsl"
refuses "$lack" info declare Sin f32
refuses "$lack" info list --operations own.json
