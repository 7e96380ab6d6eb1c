// An array is passed by value.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { uint a[3]; };
static uint at(uint copy[3], uint k) { return copy[k]; }
uint last() { return a[2]; }

MAIN {
  result[0] = at(a, i);
  result[1] = last();
}

// CHECK-COUNT-2: results: b1.c1.x b1.c2.x
