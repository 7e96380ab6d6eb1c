// Vectors that start mid-row, and a scalar after three components.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { float2 a; uint2 b; uint3 c; uint d; uint4 e; };

MAIN {
  result[0] = b.y;
  result[1] = c.z;
  result[2] = d;
  result[3] = e.w;
  result[4] = bits(a.y);
}

// CHECK-COUNT-2: results: b1.c0.w b1.c1.z b1.c1.w b1.c2.w b1.c0.y
