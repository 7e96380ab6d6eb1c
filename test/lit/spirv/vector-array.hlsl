// An array whose elements fill their rows.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { uint4 a[3]; };

MAIN {
  result[0] = a[2].y;
  result[1] = a[i].w;
  result[2] = a[i][i + 1];
}

// CHECK-COUNT-2: results: b1.c2.y b1.c1.w b1.c1.z
