// Three-component members are possible, though the data layout pads them.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { uint3 a; uint b; uint3 c; uint3 d[1]; };

MAIN {
  result[0] = a.z;
  result[1] = b;
  result[2] = c.y;
  result[3] = d[0].z;
}

// CHECK-COUNT-2: results: b1.c0.z b1.c0.w b1.c1.y b1.c2.z
