#!/bin/sh
# run.sh PYTHON TOOLS SHADER STEM [CLANG-FLAGS [RUN-FLAGS...]]
# Takes a shader to valid SPIR-V, optimised and not, and prints the results of each.
set -e
python=$1 tools=$2 shader=$3 stem=$4 flags=$5
shift $(($# < 5 ? 4 : 5))
for level in O3 O0; do
  # shellcheck disable=SC2086
  clang -cc1 -triple spirv1.6-unknown-vulkan1.3-compute -hlsl-entry main -$level $flags \
    -emit-llvm -x hlsl "$shader" -o "$stem.$level.ll"
  dxil-lower "$stem.$level.ll" -o "$stem.$level.rows.ll"
  llc -filetype=obj "$stem.$level.rows.ll" -o "$stem.$level.spv"
  spirv-val --target-env vulkan1.3 "$stem.$level.spv"
  "$python" "$tools/run_spirv.py" "$stem.$level.spv" "$@"
done
