; clang loads a bool4 as <128 x i1>, and takes every 32nd lane.
; RUN: %frame %s | dxil-lower - -o %t.ll
; RUN: %columns %t.ll b0.c0.y b0.c0.z b0.c1.w | FileCheck %s --match-full-lines

; CHECK: results: 0 1 1 0 1

%CB = type <{ <4 x i32>, i32, <3 x i32> }>
@cb = global target("dx.CBuffer", %CB) poison
@a = external addrspace(2) global <4 x i32>
@b = external addrspace(2) global <3 x i32>

define internal void @test(i32 %one) {
  %h = call target("dx.CBuffer", %CB) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.CBuffer", %CB) %h, ptr @cb
  %a = load <128 x i1>, ptr addrspace(2) @a
  %lanes = shufflevector <128 x i1> %a, <128 x i1> poison, <4 x i32> <i32 0, i32 32, i32 64, i32 96>
  %words = zext <4 x i1> %lanes to <4 x i32>
  %w0 = extractelement <4 x i32> %words, i32 0
  call void @put(i32 0, i32 %w0)
  %w1 = extractelement <4 x i32> %words, i32 1
  call void @put(i32 1, i32 %w1)
  %w2 = extractelement <4 x i32> %words, i32 2
  call void @put(i32 2, i32 %w2)
  %w3 = extractelement <4 x i32> %words, i32 3
  call void @put(i32 3, i32 %w3)
  %b = load <96 x i1>, ptr addrspace(2) @b, align 4
  %b2 = extractelement <96 x i1> %b, i32 64
  %w4 = zext i1 %b2 to i32
  call void @put(i32 4, i32 %w4)
  ret void
}

!hlsl.cbs = !{!0}
!0 = !{ptr @cb, ptr addrspace(2) @a, null, ptr addrspace(2) @b}
