; clang 23 gives overloads to intrinsics that have none in LLVM 22, which then does not know their names.

; RUN: dxil-lower %s | FileCheck %s
; CHECK: call %dx.types.fouri32 @dx.op.waveActiveBallot(i32 116, i1 %c)

target triple = "dxil-pc-shadermodel6.6-library"

define i32 @f(i1 %c) #0 {
  %all = call { i32, i32, i32, i32 } @llvm.dx.wave.ballot.i32(i1 %c)
  %low = extractvalue { i32, i32, i32, i32 } %all, 0
  ret i32 %low
}

declare { i32, i32, i32, i32 } @llvm.dx.wave.ballot.i32(i1)

attributes #0 = { "hlsl.export" }
