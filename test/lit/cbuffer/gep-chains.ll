; Chains of constant and run-time GEPs, typed and i8, as instructions and
; constant expressions. The element type is the padded one, whatever the
; global's type.
; RUN: %frame %s | dxil-lower - -o %t.ll
; RUN: %columns %t.ll | FileCheck %s --match-full-lines

; CHECK: results: b0.c3.x b0.c2.x b0.c2.x b0.c3.x b0.c3.x b0.c1.x b0.c7.y b0.c6.w b0.c3.x

%Array = type <{ [2 x <{ i32, target("dx.Padding", 12) }>], i32 }>
%CB = type <{ i32, target("dx.Padding", 12), %Array, target("dx.Padding", 12), [2 x [2 x <4 x i32>]] }>
@cb = global target("dx.CBuffer", %CB) poison
@a = external addrspace(2) global %Array
@m = external addrspace(2) global [2 x [2 x <4 x i32>]]

define internal void @test(i32 %one) {
  %h = call target("dx.CBuffer", %CB) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.CBuffer", %CB) %h, ptr @cb
  %v0 = load i32, ptr addrspace(2) getelementptr (%Array, ptr addrspace(2) @a, i32 0, i32 1)
  call void @put(i32 0, i32 %v0)
  %v1 = load i32, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @a, i32 32), i32 -16)
  call void @put(i32 1, i32 %v1)
  %p2 = getelementptr <{ i32, target("dx.Padding", 12) }>, ptr addrspace(2) @a, i32 %one, i32 0
  %v2 = load i32, ptr addrspace(2) %p2
  call void @put(i32 2, i32 %v2)
  %p3 = getelementptr <{ i32, target("dx.Padding", 12) }>, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @a, i32 16), i32 %one
  %v3 = load i32, ptr addrspace(2) %p3
  call void @put(i32 3, i32 %v3)
  %bytes = shl i32 %one, 5
  %p4 = getelementptr i8, ptr addrspace(2) @a, i32 %bytes
  %v4 = load i32, ptr addrspace(2) %p4
  call void @put(i32 4, i32 %v4)
  %p5 = getelementptr i8, ptr addrspace(2) %p2, i32 -16
  %v5 = load i32, ptr addrspace(2) %p5
  call void @put(i32 5, i32 %v5)
  %q6 = getelementptr [2 x <4 x i32>], ptr addrspace(2) @m, i32 %one
  %r6 = getelementptr <4 x i32>, ptr addrspace(2) %q6, i32 %one
  %p6 = getelementptr i8, ptr addrspace(2) %r6, i32 4
  %v6 = load i32, ptr addrspace(2) %p6
  call void @put(i32 6, i32 %v6)
  %wide = zext i32 %one to i64
  %p7 = getelementptr [2 x [2 x <4 x i32>]], ptr addrspace(2) @m, i64 0, i64 %wide, i64 0, i64 3
  %v7 = load i32, ptr addrspace(2) %p7
  call void @put(i32 7, i32 %v7)
  %back = sub i32 0, %one
  %short = trunc i32 %back to i16
  %p8 = getelementptr <{ i32, target("dx.Padding", 12) }>, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @a, i32 48), i16 %short
  %v8 = load i32, ptr addrspace(2) %p8
  call void @put(i32 8, i32 %v8)
  ret void
}

!hlsl.cbs = !{!0}
!0 = !{ptr @cb, null, ptr addrspace(2) @a, ptr addrspace(2) @m}
