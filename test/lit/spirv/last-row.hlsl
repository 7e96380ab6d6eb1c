// Members share the last row of the array before them.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { uint a[3]; uint b; uint2 c[2]; uint2 d; };

MAIN {
  result[0] = a[i + 1];
  result[1] = b;
  result[2] = c[i].y;
  result[3] = d.y;
}

// CHECK-COUNT-2: results: b1.c2.x b1.c2.y b1.c4.y b1.c4.w
