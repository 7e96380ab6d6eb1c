// An array without padding is copied by memcpy.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { float4 a[3]; };

MAIN {
  float4 copy[3] = a;
  copy[0].x = 0;
  result[0] = bits(copy[i].y);
  result[1] = bits(copy[i - 1].x);
  result[2] = bits(copy[i + 1].w);
}

// CHECK-COUNT-2: results: b1.c1.y 0 b1.c2.w
