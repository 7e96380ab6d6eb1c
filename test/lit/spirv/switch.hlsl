// Each case of a switch reads another member.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { uint a; uint b[2]; };
cbuffer B : register(b2, space3) { uint4 c; uint d; };

MAIN {
  uint v = 0;
  switch (i) {
  case 0: v = a; break;
  case 1: result[1] = c.w;
  case 4: v = b[1]; break;
  case 5: result[2] = 2; v = d; break;
  default: v = c.x;
  }
  result[0] = v;
}

// CHECK-COUNT-2: results: b1.c2.x space3.b2.c0.w
