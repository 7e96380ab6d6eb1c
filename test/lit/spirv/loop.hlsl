// A loop walks an array.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { uint2 a[4]; };

MAIN {
  for (uint k = 0; k < i + 3; ++k)
    result[k] = a[k].y;
}

// CHECK-COUNT-2: results: b1.c0.y b1.c1.y b1.c2.y b1.c3.y
