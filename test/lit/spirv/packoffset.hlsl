// Members with a packoffset, out of order.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) {
  uint a : packoffset(c2.y);
  uint2 b : packoffset(c0.z);
  uint c[2] : packoffset(c4);
};

MAIN {
  result[0] = a;
  result[1] = b.y;
  result[2] = c[i];
}

// CHECK-COUNT-2: results: b1.c2.y b1.c0.w b1.c5.x
