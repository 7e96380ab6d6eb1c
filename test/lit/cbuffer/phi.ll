; A pointer is carried round a loop, and changes buffers on the way.
; RUN: %frame %s | dxil-lower - -o %t.ll
; RUN: %columns %t.ll | FileCheck %s --match-full-lines

; CHECK: results: b0.c1.x b0.c2.x b1.c0.x b1.c1.x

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
entry:
  %h = call target("dx.CBuffer", %CB) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.CBuffer", %CB) %h, ptr @cb
  %g = call target("dx.CBuffer", %Other) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  store target("dx.CBuffer", %Other) %g, ptr @other
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %p = phi ptr addrspace(2) [ @b, %entry ], [ %chosen, %loop ]
  %v = load i32, ptr addrspace(2) %p
  call void @put(i32 %i, i32 %v)
  %stepped = getelementptr i8, ptr addrspace(2) %p, i32 16
  %jump = icmp eq i32 %i, %one
  %chosen = select i1 %jump, ptr addrspace(2) @c, ptr addrspace(2) %stepped
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %end

end:
  ret void
}

!hlsl.cbs = !{!0, !1}
!0 = !{ptr @cb, ptr addrspace(2) @a, ptr addrspace(2) @b}
!1 = !{ptr @other, ptr addrspace(2) @c, ptr addrspace(2) @d}
