// Each element of an array of scalars has its own row.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { uint a; uint b[4]; };

MAIN {
  result[0] = b[0];
  result[1] = b[3];
  result[2] = b[i];
  result[3] = b[i + 2];
  result[4] = b[i - 1];
}

// CHECK-COUNT-2: results: b1.c1.x b1.c4.x b1.c2.x b1.c4.x b1.c1.x
