; Reflection has a constant buffer's variables, and unused resources can keep their registers.

; RUN: dxil-lower %s --filetype=obj -o %t && dxil-info reflect %t | FileCheck %s --implicit-check-not=Spare
; CHECK:      Out UAV StructuredBuffer 0 0 1
; CHECK:      0 4 scale float
; CHECK-NEXT: 16 20 pairs Pair[1]
; CHECK-NEXT: 16 4 member0 int
; CHECK-NEXT: 32 4 member1 float[1]
; CHECK-NEXT: 48 24 steps float2[2]

; RUN: dxil-lower %s --keep-unused-resources --filetype=obj -o %t && dxil-info reflect %t | FileCheck %s --check-prefix=KEPT
; KEPT:      Spare UAV StructuredBuffer 0 0 2
; KEPT-NEXT: Out UAV StructuredBuffer 2 0 1
; RUN: dxil-info stats %t | grep -E '^ +2 +57 +CreateHandle'

target triple = "dxil-pc-shadermodel6.0-compute"

%Pair = type <{ i32, target("dx.Padding", 12), [1 x float] }>
%Contents = type <{ float, target("dx.Padding", 12), [1 x %Pair], target("dx.Padding", 12), <{ [1 x <{ <2 x float>, target("dx.Padding", 8) }>], <2 x float> }> }>

@buffer = internal global target("dx.CBuffer", %Contents) poison
@scale = external addrspace(2) global float
@pairs = external addrspace(2) global [1 x %Pair]
@steps = external addrspace(2) global <{ [1 x <{ <2 x float>, target("dx.Padding", 8) }>], <2 x float> }>
@spare.name = private constant [6 x i8] c"Spare\00"
@out.name = private constant [4 x i8] c"Out\00"

define internal target("dx.RawBuffer", float, 1, 0) @bind(i32 %order, i32 %size, ptr %name) {
  %h = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 %order, i32 0, i32 %size, i32 0, ptr %name)
  ret target("dx.RawBuffer", float, 1, 0) %h
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %b0 = call target("dx.CBuffer", %Contents) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.CBuffer", %Contents) %b0, ptr @buffer
  %spare = call target("dx.RawBuffer", float, 1, 0) @bind(i32 0, i32 2, ptr @spare.name)
  %out = call target("dx.RawBuffer", float, 1, 0) @bind(i32 1, i32 1, ptr @out.name)
  %v = load float, ptr addrspace(2) @scale
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 1, 0) %out, i32 0)
  store float %v, ptr %p
  ret void
}

!hlsl.cbs = !{!0}
!0 = !{ptr @buffer, ptr addrspace(2) @scale, ptr addrspace(2) @pairs, ptr addrspace(2) @steps}
