// clang loads these as <128 x i1> and <64 x i1>.
// RUN: %run-spirv-shader %s %t '' --true b1.c0.z b1.c1.y b1.c3.y | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { bool4 a; bool2 b; bool2 c[2]; };

MAIN {
  result[0] = a.x;
  result[1] = a.z;
  result[2] = b.x;
  result[3] = b.y;
  result[4] = c[i].y;
  result[5] = c[i].x;
  result[6] = a[i];
  result[7] = a[i + 1];
}

// CHECK-COUNT-2: results: 0 1 0 1 1 0 0 1
