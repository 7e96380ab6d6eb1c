// vk::binding goes before the register.
// RUN: %run-spirv-shader %s %t | FileCheck %s --match-full-lines
#include "Inputs/prelude.h"

[[vk::binding(5, 2)]] cbuffer A : register(b1) { uint a; uint b; };

MAIN {
  result[0] = b;
}

// CHECK-COUNT-2: results: space2.b5.c0.y
