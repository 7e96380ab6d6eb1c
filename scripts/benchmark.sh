#!/usr/bin/env bash
# Prints the speed ratios and scaling figures of docs/reference/performance.md. Exits with 1 if one misses its target.
#   scripts/benchmark.sh [--only PART]... [--instructions] [--corpus FOLDER]
#                        [--dxc FOLDER [--suite FOLDER --headers FOLDER]]
source "$(dirname "$0")/setup.sh"
want libbenchmark-dev has_library benchmark/benchmark.h
want valgrind command -v valgrind
want time type -P time
install_dependencies
configure build -DDXILGEN_BUILD_BENCHMARKS=ON
build build dxil-tblgen dxil-lower dxil-{info,pack,edit,link} {builder,check,dxc,edit,link,lower,pack,reader,shader}-benchmark
"$(find_python)" -B test/benchmarks/run.py build "$@"
