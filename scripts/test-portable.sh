#!/usr/bin/env bash
# Builds the core for another processor, and runs its tests in an emulator.
#   scripts/test-portable.sh wasm32|aarch64 [CMAKE-OPTION...]
source "$(dirname "$0")/setup.sh"
case ${1:-} in
wasm32)
  want emscripten command -v emcc
  # This Emscripten would take its own file for a URL, if Node.js had fetch.
  cross_build build-wasm32 --toolchain /usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake \
    -DCMAKE_CROSSCOMPILING_EMULATOR='/usr/bin/node;--no-experimental-fetch' -DDXILGEN_BUILD_PROGRAMS=OFF "${@:2}"
  ;;
aarch64)
  want g++-aarch64-linux-gnu command -v aarch64-linux-gnu-g++
  want qemu-user command -v qemu-aarch64
  cross_build build-aarch64 --toolchain cmake/toolchains/aarch64.cmake "${@:2}"
  ;;
*)
  echo "error: give wasm32 or aarch64" >&2
  exit 1
  ;;
esac
ctest --test-dir "build-$1" --output-on-failure
