// Unused members keep their space, and a buffer may be unused.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { uint a; uint b[2]; uint c; };
cbuffer B : register(b2) { uint d; };

MAIN {
  result[0] = c;
}

// CHECK-COUNT-2: results: b1.c2.y
