// A double4 spans two rows.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { double4 a; uint64_t b[2]; };

MAIN {
  put(0, a.w);
  put(2, a[i]);
  result[4] = uint(b[i] >> 32);
}

// CHECK-COUNT-2: results: b1.c1.z b1.c1.w b1.c0.z b1.c0.w b1.c3.y
