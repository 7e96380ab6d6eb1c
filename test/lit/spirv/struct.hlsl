// A struct starts a row, and the next member shares its last.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

struct S { uint4 a; uint2 b; uint c; };
cbuffer A : register(b1) { uint x; S s; uint y; };

MAIN {
  result[0] = s.a.z;
  result[1] = s.b.y;
  result[2] = s.c;
  result[3] = y;
}

// CHECK-COUNT-2: results: b1.c1.z b1.c2.y b1.c2.z b1.c2.w
