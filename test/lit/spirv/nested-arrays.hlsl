// Arrays of two and three dimensions.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { uint a[2][3]; uint b; uint2 c[2][2][2]; };

MAIN {
  result[0] = a[1][2];
  result[1] = a[i][i];
  result[2] = b;
  result[3] = c[i][0][i].y;
}

// CHECK-COUNT-2: results: b1.c5.x b1.c4.x b1.c5.y b1.c11.y
