// Whole vectors are chosen and carried round a loop.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { uint4 a[3]; };

MAIN {
  uint4 v = i ? a[1] : a[2];
  for (uint k = 0; k < i + 1; ++k)
    v = v.yzwx;
  result[0] = v.x;
}

// CHECK-COUNT-2: results: b1.c1.z
