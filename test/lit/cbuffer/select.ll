; Selects of pointers within a member, between members, between buffers, and
; between a member and getpointer.
; RUN: %frame %s | dxil-lower - -o %t.ll
; RUN: %columns %t.ll | FileCheck %s --match-full-lines

; CHECK: results: b0.c3.x b0.c0.x b1.c1.x b0.c0.x b1.c0.y b1.c0.z

%Array = type <{ [2 x <{ i32, target("dx.Padding", 12) }>], i32 }>
%Other = type <{ <4 x i32>, i32 }>
@other = global target("dx.CBuffer", %Other) poison
@c = external addrspace(2) global <4 x i32>
@d = external addrspace(2) global i32
%CB = type <{ i32, target("dx.Padding", 12), %Array }>
@cb = global target("dx.CBuffer", %CB) poison
@a = external addrspace(2) global i32
@b = external addrspace(2) global %Array

define internal void @test(i32 %one) {
  %h = call target("dx.CBuffer", %CB) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.CBuffer", %CB) %h, ptr @cb
  %g = call target("dx.CBuffer", %Other) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  store target("dx.CBuffer", %Other) %g, ptr @other
  %yes = icmp eq i32 %one, 1
  %p0 = select i1 %yes, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @b, i32 32), ptr addrspace(2) @b
  %v0 = load i32, ptr addrspace(2) %p0
  call void @put(i32 0, i32 %v0)
  %p1 = select i1 %yes, ptr addrspace(2) @a, ptr addrspace(2) @b
  %v1 = load i32, ptr addrspace(2) %p1
  call void @put(i32 1, i32 %v1)
  %p2 = select i1 %yes, ptr addrspace(2) @d, ptr addrspace(2) @a
  %v2 = load i32, ptr addrspace(2) %p2
  call void @put(i32 2, i32 %v2)
  %no = xor i1 %yes, true
  %p3 = select i1 %no, ptr addrspace(2) %p2, ptr addrspace(2) %p1
  %v3 = load i32, ptr addrspace(2) %p3
  call void @put(i32 3, i32 %v3)
  %q4 = select i1 %no, ptr addrspace(2) @b, ptr addrspace(2) @c
  %p4 = getelementptr i32, ptr addrspace(2) %q4, i32 %one
  %v4 = load i32, ptr addrspace(2) %p4
  call void @put(i32 4, i32 %v4)
  %q5 = call ptr addrspace(2) @llvm.dx.resource.getpointer(target("dx.CBuffer", %Other) %g, i32 8)
  %p5 = select i1 %yes, ptr addrspace(2) %q5, ptr addrspace(2) @a
  %v5 = load i32, ptr addrspace(2) %p5
  call void @put(i32 5, i32 %v5)
  ret void
}

!hlsl.cbs = !{!0, !1}
!0 = !{ptr @cb, ptr addrspace(2) @a, ptr addrspace(2) @b}
!1 = !{ptr @other, ptr addrspace(2) @c, ptr addrspace(2) @d}
