#!/usr/bin/env bash
# Runs clang-format, ruff, mypy and clang-tidy. Run scripts/test.sh first: clang-tidy needs the generated headers.
source "$(dirname "$0")/setup.sh"
want clang-format-22 command -v clang-format-22
want clang-tidy-22 command -v clang-tidy-22
want g++-mingw-w64-x86-64 command -v x86_64-w64-mingw32-g++-posix
want mypy command -v mypy
want libbenchmark-dev has_library benchmark/benchmark.h
install_dependencies

# Debian 12 has no ruff.
PATH=$PATH:$PWD/build/ruff/bin
if ! command -v ruff >/dev/null; then
  if command -v micromamba >/dev/null; then
    want ca-certificates test -s /etc/ssl/certs/ca-certificates.crt
    install_missing
    # Its --quiet hides errors too.
    micromamba create -y -p "$PWD/build/ruff" -c conda-forge 'ruff=0.16' >/dev/null
  else
    want python3-venv /usr/bin/python3 -c 'import ensurepip'
    install_missing
    /usr/bin/python3 -m venv build/ruff
    build/ruff/bin/pip install -q 'ruff==0.16.*'
  fi
fi

sources() {
  git ls-files -z --cached --others --exclude-standard -- "$@" ':!generated'
}
sources '*.cpp' '*.h' '*.c' | xargs -0 clang-format-22 --dry-run -Werror
sources '*.py' '*.cfg' | xargs -0 ruff check --quiet
sources '*.py' '*.cfg' | xargs -0 ruff format --quiet --check
sources 'scripts/*.py' 'examples/*.py' 'bindings/*.py' | xargs -0 mypy generated/dxil_ops.py

configure build/lint -DDXILGEN_BUILD_BENCHMARKS=ON -DDXILGEN_BUILD_FUZZERS=ON
# The examples are in no compilation database; they get a neighbour's flags and these.
includes=(include build/include generated utils/dxil-info utils/Support utils/ShaderSupport)
# Most files are read as the build joins them, which takes a fraction of the time.
mapfile -t joined < <(sed -n 's|^ *"file": "\(.*/Unity/.*\)".*|\1|p' build/lint/compile_commands.json)
{
  printf '%s\n' "${joined[@]}"
  sources '*.cpp' ':!*/Windows/*' | tr '\0' '\n' | grep -vxFf <(sed -n "s|^#include \"$PWD/\(.*\)\"|\1|p" "${joined[@]}")
} | xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy-22 --quiet -p build/lint --config-file=.clang-tidy \
  "${includes[@]/#/--extra-arg=-I$PWD/}" --extra-arg=-isystem"$llvm_bin/../include"
headers=$(x86_64-w64-mingw32-g++-posix -print-file-name=include/c++)
sources '*/Windows/*.cpp' | xargs -0 -I{} clang-tidy-22 --quiet {} -- -std=c++20 --target=x86_64-w64-mingw32 \
  -nostdinc++ -isystem "$headers" -isystem "$headers/x86_64-w64-mingw32" "${includes[@]/#/-I}"
echo "The linters found nothing."
