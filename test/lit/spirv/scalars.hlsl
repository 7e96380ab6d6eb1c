// Scalars share a row until it is full.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { float a; int b; uint c; float d; float e; };

MAIN {
  result[0] = bits(e);
  result[1] = b;
  result[2] = c;
  result[3] = bits(a);
}

// CHECK-COUNT-2: results: b1.c1.x b1.c0.y b1.c0.z b1.c0.x
