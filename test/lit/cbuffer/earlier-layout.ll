; dx.Layout, nested, with offsets that HLSL's rules would not give.
; RUN: %frame %s | dxil-lower - -o %t.ll
; RUN: %columns %t.ll | FileCheck %s --match-full-lines

; CHECK: results: b0.c0.w b0.c3.x b0.c8.y b0.c7.z b0.c4.x b0.c3.x b0.c3.x b0.c2.x b0.c3.x b0.c4.x

%S = type <{ i32, i32, i32 }>
%CB = type <{ [3 x i32], i32, [2 x target("dx.Layout", %S, 24, 8, 20, 0)] }>
@cb = global target("dx.CBuffer", target("dx.Layout", %CB, 136, 32, 12, 80)) poison
@b = external addrspace(2) global [3 x i32]
@a = external addrspace(2) global i32
@s = external addrspace(2) global [2 x target("dx.Layout", %S, 24, 8, 20, 0)]

define internal void @test(i32 %one) {
  %h = call target("dx.CBuffer", target("dx.Layout", %CB, 136, 32, 12, 80)) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.CBuffer", target("dx.Layout", %CB, 136, 32, 12, 80)) %h, ptr @cb
  %v0 = load i32, ptr addrspace(2) @a
  call void @put(i32 0, i32 %v0)
  %p1 = getelementptr [3 x i32], ptr addrspace(2) @b, i32 0, i32 %one
  %v1 = load i32, ptr addrspace(2) %p1
  call void @put(i32 1, i32 %v1)
  %q2 = getelementptr i8, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @s, i32 -12), i32 24
  %p2 = getelementptr %S, ptr addrspace(2) %q2, i32 0, i32 1
  %v2 = load i32, ptr addrspace(2) %p2
  call void @put(i32 2, i32 %v2)
  %two = add i32 %one, %one
  %p3 = getelementptr %S, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @s, i32 -12), i32 %two
  %v3 = load i32, ptr addrspace(2) %p3
  call void @put(i32 3, i32 %v3)
  %q4 = call ptr addrspace(2) @llvm.dx.resource.getpointer(target("dx.CBuffer", target("dx.Layout", %CB, 136, 32, 12, 80)) %h, i32 32)
  %p4 = getelementptr i32, ptr addrspace(2) %q4, i32 2
  %v4 = load i32, ptr addrspace(2) %p4
  call void @put(i32 4, i32 %v4)
  %yes = icmp eq i32 %one, 1
  %p5 = select i1 %yes, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @b, i32 4), ptr addrspace(2) @s
  %v5 = load i32, ptr addrspace(2) %p5
  call void @put(i32 5, i32 %v5)
  %copy = alloca [3 x i32]
  call void @llvm.memcpy(ptr align 4 %copy, ptr addrspace(2) align 4 @b, i32 12, i1 false)
  %p6 = getelementptr i32, ptr %copy, i32 %one
  %v6 = load i32, ptr %p6
  call void @put(i32 6, i32 %v6)
  ; The optimiser's form of a short copy.
  %pair = load i64, ptr addrspace(2) @b
  call void @put64(i32 7, i64 %pair)
  %whole = load [3 x i32], ptr addrspace(2) @b
  %last = extractvalue [3 x i32] %whole, 2
  call void @put(i32 9, i32 %last)
  ret void
}

!hlsl.cbs = !{!0}
!0 = !{ptr @cb, ptr addrspace(2) @b, ptr addrspace(2) @a, ptr addrspace(2) @s}
