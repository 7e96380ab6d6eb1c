// An array of structs that span two rows.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

struct S { uint4 a; uint2 b; uint c; };
cbuffer A : register(b1) { S s[3]; uint y; };

MAIN {
  result[0] = s[i].a.z;
  result[1] = s[2].b.y;
  result[2] = s[i].c;
  result[3] = y;
}

// CHECK-COUNT-2: results: b1.c2.z b1.c5.y b1.c3.z b1.c5.w
