// Native 16-bit types take half a column.
// RUN: %run-spirv-shader %s %t '-fnative-half-type -fnative-int16-type' | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { uint16_t a; half b; uint16_t2 c; uint16_t4 d; uint16_t e[2]; uint16_t f; };

MAIN {
  result[0] = a;
  result[1] = __builtin_bit_cast(uint16_t, b);
  result[2] = c.y;
  result[3] = d[i + 1];
  result[4] = e[i];
  result[5] = f;
}

// CHECK-COUNT-2: results: b1.c0.x.lo b1.c0.x.hi b1.c0.y.hi b1.c0.w.lo b1.c2.x.lo b1.c2.x.hi
