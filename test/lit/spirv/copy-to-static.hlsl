// Arrays are copied whole into static ones.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { uint4 a[3]; uint b[3]; };
static uint4 s[3];
static uint t[3];

MAIN {
  s = a;
  t = b;
  s[0].x = 1;
  t[i + 1] = 2;
  result[0] = s[i].y;
  result[1] = s[i - 1].x;
  result[2] = t[i];
  result[3] = t[2];
}

// CHECK-COUNT-2: results: b1.c1.y 1 b1.c4.x 2
