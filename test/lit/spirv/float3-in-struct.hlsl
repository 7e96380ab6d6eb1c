// So are structs that hold them. clang's GEP for radius says 16.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

struct Sphere { uint3 centre; uint radius; };
cbuffer A : register(b1) { Sphere s; uint after; };

MAIN {
  result[0] = s.centre.z;
  result[1] = s.radius;
  result[2] = after;
}

// CHECK-COUNT-2: results: b1.c0.z b1.c0.w b1.c1.x
