// A bool takes four bytes.
// RUN: %run-spirv-shader %s %t '' --true b1.c0.y b1.c2.x | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { bool a; bool b; bool c[2]; };

MAIN {
  result[0] = a;
  result[1] = b;
  result[2] = c[0];
  result[3] = c[i];
}

// CHECK-COUNT-2: results: 0 1 0 1
