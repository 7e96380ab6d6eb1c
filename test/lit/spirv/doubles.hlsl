// A double takes two columns.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { float a; double b; double2 c; double d[2]; };

MAIN {
  put(0, b);
  put(2, c.y);
  put(4, d[i]);
}

// CHECK-COUNT-2: results: b1.c0.z b1.c0.w b1.c1.z b1.c1.w b1.c3.x b1.c3.y
