// Vectors of bool are chosen whole.
// RUN: %run-spirv-shader %s %t '' --true b1.c0.y b1.c1.x | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { bool4 a; bool4 b; };

MAIN {
  bool4 v = i ? a : b;
  if (i > 3) { result[3] = 1; v = b; }
  result[0] = v.x;
  result[1] = v.y;
  result[2] = ((uint4)v)[i];
}

// CHECK-COUNT-2: results: 0 1 1
