// The optimiser merges pointers into two buffers with a phi.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { uint a; uint b[2]; };
cbuffer B : register(b2, space3) { uint4 c; uint d; };

MAIN {
  uint v;
  if (i == 1) { result[1] = 1; v = d; }
  else if (i == 2) { result[2] = 2; v = a; }
  else v = b[i];
  result[0] = v;
}

// CHECK-COUNT-2: results: space3.b2.c1.x 1
