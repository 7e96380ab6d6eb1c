// A padded array is copied whole into a local one.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { uint a[3]; uint b; };

MAIN {
  uint copy[3] = a;
  copy[i] = b;
  result[0] = copy[0];
  result[1] = copy[1];
  result[2] = copy[2];
}

// CHECK-COUNT-2: results: b1.c0.x b1.c2.y b1.c2.x
