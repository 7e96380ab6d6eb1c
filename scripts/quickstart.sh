#!/usr/bin/env bash
# Installs what is missing, builds all but the tests, regenerates the tables and lowers an example.
# Arguments go to CMake.
source "$(dirname "$0")/setup.sh"
install_dependencies
configure build "$@"
build build dxilgen-package-files update-generated

# Configuring has said what an older LLVM leaves out.
[ -x build/bin/dxil-lower ] || exit 0

show() {
  printf '\n$ %s\n' "$*"
  "$@"
}
example=test/data/shaders/first-shader
show cat "$example.hlsl"
show build/bin/dxil-lower "$example.ll"
show build/bin/dxil-lower "$example.ll" --filetype=obj -o build/first-shader.dxil --print-resources
show build/bin/dxil-info stats build/first-shader.dxil
