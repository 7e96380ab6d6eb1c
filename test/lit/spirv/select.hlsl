// The optimiser selects between pointers into two buffers.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { uint a; uint b[2]; };
cbuffer B : register(b2, space3) { uint4 c; uint d; };

MAIN {
  result[0] = i ? a : d;
  result[1] = i > 1 ? a : d;
  result[2] = i > 1 ? b[i] : c.y;
}

// CHECK-COUNT-2: results: b1.c0.x space3.b2.c1.x space3.b2.c0.y
