// A long copy becomes a loop.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { uint4 a[40]; };

MAIN {
  uint4 copy[40] = a;
  copy[0].x = 7;
  result[0] = copy[i].y;
  result[1] = copy[i - 1].x;
  result[2] = copy[i + 38].w;
}

// CHECK-COUNT-2: results: b1.c1.y 7 b1.c39.w
