// Arrays are copied whole into shared memory.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { uint4 a[3]; uint b[3]; };
groupshared uint4 s[3];
groupshared uint t[3];

MAIN {
  s = a;
  t = b;
  result[0] = s[i].y;
  result[1] = t[i];
  result[2] = t[i - 1];
}

// CHECK-COUNT-2: results: b1.c1.y b1.c4.x b1.c3.x
