#!/bin/sh
# examples.sh TINY-COMPILER TRIANGLE [EMULATOR...]
compiler=$1 triangle=$2
shift 2
. "$(dirname "$0")/../tools/commands.sh"
compile() { $emulator "$compiler" "$@"; }

$emulator "$triangle"
for name in gravity mandelbrot; do
  compile "$tools/../../examples/tiny-compiler/$name.tiny" $name.dxil
done
for name in gravity mandelbrot pixel vertex; do
  cmp $name.dxil "$data/built/$name.dxil"
done

# wrong TEXT KERNEL: the kernel, which is on line 2, is refused with the text.
wrong() {
  printf 'input float2 In; output float Out; fn again(x) { return again(x); }\nkernel 1 { %s }' "$2" >wrong.tiny
  refuses "$1" compile wrong.tiny wrong.dxil
  test ! -e wrong.dxil
}
wrong 'wrong.tiny:2: error: store: the value must be float, not 2 x float' 'Out[0] = In[0];'
wrong '2: error: binary: one operand has 2 lanes, and another 3' 'Out[0] = In[0] + vec(1, 2, 3);'
wrong '2: error: beginIf: the condition must be i1, not float' 'if 1 { }'
wrong "2: error: store: 'In' is" 'In[0] = vec(1, 2);'
wrong 'or a function calls itself' 'Out[0] = again(1);'
wrong '2: error: nothing leads to Out' 'while id < 1 { break; Out[0] = 1; }'
wrong "2: error: 'x' is not declared" 'if id < 1 { var x = 1; } Out[0] = x;'
