// An array of them does no harm unless it is read.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { uint a; uint3 unread[3]; uint b; };

MAIN {
  result[0] = a;
  result[1] = b;
}

// CHECK-COUNT-2: results: b1.c0.x b1.c3.w
