// Arrays that are indexed at run time are copied among local, static and shared variables.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

cbuffer A : register(b1) { uint a[3]; };
static uint kept[3];
groupshared uint common[3];

MAIN {
  uint first[3] = a;
  first[i + 1] = a[0];
  uint second[3] = first;
  result[0] = second[i + 1];
  kept = second;
  kept[i] = a[2];
  uint third[3] = kept;
  result[1] = third[i];
  common = third;
  uint fourth[3] = common;
  result[2] = fourth[i + 1];
}

// CHECK-COUNT-2: results: b1.c0.x b1.c2.x b1.c0.x
