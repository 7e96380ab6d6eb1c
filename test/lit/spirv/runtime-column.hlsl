// A vector's component is chosen at run time.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { uint4 a; uint2 b; uint2 c; };

MAIN {
  result[0] = a[i + 1];
  result[1] = c[i];
}

// CHECK-COUNT-2: results: b1.c0.z b1.c1.w
