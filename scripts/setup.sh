# shellcheck shell=bash
# What the other scripts share: installing what is missing, and configuring a build. Source it; don't run it.
set -euo pipefail
[ -z "${LLVM_DIR:-}" ] || LLVM_DIR=$(realpath -m "$LLVM_DIR")
cd "$(dirname "${BASH_SOURCE[0]}")/.."

missing=()

# want PACKAGE COMMAND...: notes the Debian package unless the command succeeds.
want() {
  "${@:2}" >/dev/null 2>&1 || missing+=("$1")
}

has_library() {
  echo "#include <$1>" | "${CXX:-c++}" -E -x c++ -
}

install_missing() {
  [ "${#missing[@]}" -gt 0 ] || return 0
  local root=()
  [ "$(id -u)" -eq 0 ] || root=(sudo)
  if ! command -v apt-get >/dev/null || { [ "${#root[@]}" -gt 0 ] && ! command -v sudo >/dev/null; }; then
    echo "error: some packages are missing, and installing them needs apt-get and root or sudo. On Debian 12:" >&2
    echo "  apt-get install ${missing[*]}" >&2
    exit 1
  fi
  echo "Installing ${missing[*]}"
  "${root[@]}" apt-get update -qq
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
  missing=()
}

# The first Python that has the tests' modules, or else the one that apt-get gives them to.
find_python() {
  local python
  for python in /usr/bin/python3 python3; do
    "$python" -c 'import yaml, jsonschema, sys; print(sys.executable)' 2>/dev/null && return
  done
  echo /usr/bin/python3
}

want_build_tools() {
  want g++ command -v "${CXX:-c++}"
  want cmake command -v cmake
  want ninja-build command -v ninja
  want libgtest-dev has_library gtest/gtest.h
}

install_dependencies() {
  if [ -n "${LLVM_DIR:-}" ]; then
    [ -f "$LLVM_DIR/LLVMConfig.cmake" ] || [ ! -d "$LLVM_DIR/lib/cmake/llvm" ] || LLVM_DIR=$LLVM_DIR/lib/cmake/llvm
    if [ ! -f "$LLVM_DIR/LLVMConfig.cmake" ]; then
      echo "error: LLVM_DIR is $LLVM_DIR, which has no LLVMConfig.cmake; 'llvm-config --cmakedir' gives the folder" >&2
      exit 1
    fi
  else
    LLVM_DIR=/usr/lib/llvm-22/lib/cmake/llvm
    want llvm-22-dev test -f "$LLVM_DIR/LLVMConfig.cmake"
    want llvm-22-tools test -x /usr/lib/llvm-22/bin/FileCheck
    want clang-22 test -x /usr/lib/llvm-22/bin/clang
  fi
  want_build_tools
  want make command -v make
  want git command -v git
  want zlib1g-dev has_library zlib.h
  want libzstd-dev has_library zstd.h
  want python3-yaml "$(find_python)" -c 'import yaml'
  want python3-jsonschema "$(find_python)" -c 'import jsonschema'
  want spirv-tools command -v spirv-val
  install_missing
  llvm_bin=$(realpath -m "$LLVM_DIR/../../../bin")
}

# configure FOLDER [CMAKE-OPTION...]. A new build uses LLVM's own clang, if it has one and CXX names no other.
configure() {
  local first=()
  if [ ! -f "$1/CMakeCache.txt" ]; then
    first=(-G Ninja)
    if [ -z "${CXX:-}" ] && [ -x "$llvm_bin/clang++" ]; then
      first+=(-DCMAKE_C_COMPILER="$llvm_bin/clang" -DCMAKE_CXX_COMPILER="$llvm_bin/clang++")
    fi
  fi
  cmake -S . -B "$1" --log-level=WARNING "${first[@]}" -DLLVM_DIR="$LLVM_DIR" \
    -DPython3_EXECUTABLE="$(find_python)" "${@:2}"
}

# build FOLDER [TARGET...]
build() {
  cmake --build "$1" --parallel "$(nproc)" ${2:+--target} "${@:2}"
}

# cross_build FOLDER CMAKE-OPTION...: builds the core and its tests for another system.
cross_build() {
  want cmake command -v cmake
  want ninja-build command -v ninja
  want make command -v make
  want googletest test -f /usr/src/googletest/CMakeLists.txt
  install_missing
  cmake -S . -B "$1" -G Ninja --log-level=WARNING -DDXILGEN_WITH_LLVM=OFF -DDXILGEN_GTEST_SOURCE=/usr/src/googletest "${@:2}"
  build "$1"
}
