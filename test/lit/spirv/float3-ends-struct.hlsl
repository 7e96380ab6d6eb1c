// clang takes the struct for 32 bytes, and puts no padding after it.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

struct S { uint4 a; uint3 b; };
cbuffer A : register(b1) { S s; uint4 c; S t; uint d; };

MAIN {
  result[0] = s.b.z;
  result[1] = c.y;
  result[2] = t.b.x;
  result[3] = d;
}

// CHECK-COUNT-2: results: b1.c1.z b1.c2.y b1.c4.x b1.c4.w
