#!/usr/bin/env bash
# Runs a fuzzer under AddressSanitizer and UBSan. Findings and the corpus stay in build-fuzz/.
#   scripts/fuzz.sh hlsl|bitcode|container|lowering [SECONDS]
# Or compares generated programs with their native runs; a finding is a seed.
#   scripts/fuzz.sh programs [COUNT [FIRST-SEED]]
source "$(dirname "$0")/setup.sh"
name=${1:-}
if [[ ! $name =~ ^(hlsl|bitcode|container|lowering|programs)$ ]]; then
  echo "usage: scripts/fuzz.sh hlsl|bitcode|container|lowering [SECONDS]" >&2
  echo "       scripts/fuzz.sh programs [COUNT [FIRST-SEED]]" >&2
  exit 1
fi
if [ "$name" = programs ]; then
  install_dependencies
  configure build -DDXILGEN_BUILD_TESTS=ON
  build build random-programs
  exec build/test/bin/random-programs --count "${2:-20000}" --first "${3:-1}"
fi
[ -n "${LLVM_DIR:-}" ] || want libclang-rt-22-dev dpkg -s libclang-rt-22-dev
install_dependencies
configure build-fuzz -DDXILGEN_BUILD_FUZZERS=ON -DDXILGEN_BUILD_TESTS=OFF -DDXILGEN_SANITIZE=address,undefined \
  -DCMAKE_CXX_FLAGS_RELEASE="-O1 -gline-tables-only -DNDEBUG -D_GLIBCXX_ASSERTIONS"
build build-fuzz "$name-fuzzer"

# LLVM is not instrumented, so its allocators would not undo the poisoning that our copies of them do.
export ASAN_OPTIONS=allow_user_poisoning=0
corpus=build-fuzz/corpus/$name
mkdir -p "$corpus"
limits=(-timeout=30)
case $name in
bitcode | container)
  cp test/data/containers/*.dxil test/data/bitcode/*.bc "$corpus"
  limits=(-timeout=2 -rss_limit_mb=512 -malloc_limit_mb=256 -max_len=32768)
  # The sanitizer's own records would count against the limit.
  ASAN_OPTIONS+=:quarantine_size_mb=16:malloc_context_size=2
  ;;
hlsl) find test -name '*.hlsl' -exec cp {} "$corpus" \; ;;
lowering)
  # Its inputs are lists of mutations, which it applies to the modules of the tests.
  export DXILGEN_FUZZ_MODULES=build-fuzz/modules
  mkdir -p "$DXILGEN_FUZZ_MODULES"
  cp test/data/{shaders,bad-ir}/*.ll "$DXILGEN_FUZZ_MODULES"
  grep -rl '^;--- ' test/lit/{lowering,cbuffer} | while read -r file; do
    "$llvm_bin/split-file" "$file" "$DXILGEN_FUZZ_MODULES/${file//\//-}"
  done
  find test/lit/{lowering,cbuffer} -name '*.ll' -exec cp {} "$DXILGEN_FUZZ_MODULES" \;
  ;;
esac
"build-fuzz/bin/$name-fuzzer" "$corpus" -max_total_time="${2:-600}" "${limits[@]}" -artifact_prefix=build-fuzz/
