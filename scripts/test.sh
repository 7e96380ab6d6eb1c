#!/usr/bin/env bash
# Installs what is missing, builds everything and runs the tests.
#   scripts/test.sh [--sanitize=address,undefined | --sanitize=thread | --llvm=19 | --llvm=none] [CMAKE-OPTION...]
source "$(dirname "$0")/setup.sh"
folder=build
if [[ ${1:-} == --sanitize=* ]]; then
  kinds=${1#*=}
  folder=build-${kinds%%,*}
  set -- -DDXILGEN_SANITIZE="$kinds" -DCMAKE_CXX_FLAGS_RELEASE="-O1 -gline-tables-only -DNDEBUG" "${@:2}"
  [ -n "${LLVM_DIR:-}" ] || want libclang-rt-22-dev dpkg -s libclang-rt-22-dev
elif [[ ${1:-} == --llvm=none ]]; then
  want_build_tools
  install_missing
  cmake -S . -B build-core -G Ninja --log-level=WARNING -DDXILGEN_WITH_LLVM=OFF "${@:2}"
  build build-core
  exec ctest --test-dir build-core --output-on-failure
elif [[ ${1:-} == --llvm=* ]]; then
  major=${1#*=}
  shift
  folder=build-llvm$major
  LLVM_DIR=/usr/lib/llvm-$major/lib/cmake/llvm
  want "llvm-$major-dev" test -f "$LLVM_DIR/LLVMConfig.cmake"
  want "llvm-$major-tools" test -x "/usr/lib/llvm-$major/bin/FileCheck"
  install_missing
fi
want python3-pip "$(find_python)" -c 'import pip'
want locales test -f /usr/share/i18n/locales/de_DE
want pkgconf command -v pkg-config
install_dependencies
configure "$folder" -DDXILGEN_BUILD_TESTS=ON "$@"
build "$folder"
ctest --test-dir "$folder" --verbose
