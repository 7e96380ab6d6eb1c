// Loose variables form $Globals, which takes the first free register.
// RUN: for level in O3 O0; do \
// RUN:   clang -cc1 -triple dxil-pc-shadermodel6.0-compute -hlsl-entry main -$level -emit-llvm %s -o - \
// RUN:   | dxil-lower - -o %t.ll --print-resources && %columns %t.ll || exit 1; done > %t.txt
// RUN: FileCheck %s < %t.txt

// CHECK: $Globals{{.*}} cb1
// CHECK: results: b1.c0.x b1.c2.x b1.c2.y b0.c0.x{{$}}
// CHECK: $Globals{{.*}} cb1
// CHECK: results: b1.c0.x b1.c2.x b1.c2.y b0.c0.x{{$}}

int first;
int array[2];
int last;
cbuffer Named : register(b0) { int named; };
RWStructuredBuffer<int> result : register(u0);

[numthreads(1, 1, 1)] void main(unsigned int zero : SV_GroupIndex) {
  result[0] = first;
  result[1] = array[zero + 1];
  result[2] = last;
  result[3] = named;
}
