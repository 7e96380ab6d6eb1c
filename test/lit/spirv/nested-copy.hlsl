// A nested array is copied whole.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { uint2 a[2][2]; };

MAIN {
  uint2 copy[2][2] = a;
  result[0] = copy[i][0].y;
  result[1] = copy[0][i].x;
}

// CHECK-COUNT-2: results: b1.c2.y b1.c1.x
