// Loose variables form $Globals, which takes the first free binding.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

uint a;
uint2 b[2];
uint c;

MAIN {
  result[0] = a;
  result[1] = b[i].y;
  result[2] = c;
}

// CHECK-COUNT-2: results: b0.c0.x b0.c2.y b0.c2.z
