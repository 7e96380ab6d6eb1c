; The column is known only at run time, in elements of each width. The last read
; walks into the next row.
; RUN: %frame %s | dxil-lower - -o %t.ll
; RUN: %columns %t.ll | FileCheck %s --match-full-lines

; CHECK: results: b0.c0.y b0.c1.x.hi b0.c2.z b0.c2.w b0.c0.w b0.c1.x

%CB = type <{ <4 x i32>, <4 x i16>, target("dx.Padding", 8), <2 x i64> }>
@cb = global target("dx.CBuffer", %CB) poison
@a = external addrspace(2) global <4 x i32>
@b = external addrspace(2) global <4 x i16>
@c = external addrspace(2) global <2 x i64>

define internal void @test(i32 %one) {
  %h = call target("dx.CBuffer", %CB) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.CBuffer", %CB) %h, ptr @cb
  %pa = getelementptr i32, ptr addrspace(2) @a, i32 %one
  %a = load i32, ptr addrspace(2) %pa
  call void @put(i32 0, i32 %a)
  %pb = getelementptr i16, ptr addrspace(2) @b, i32 %one
  %b = load i16, ptr addrspace(2) %pb
  call void @put16(i32 1, i16 %b)
  %pc = getelementptr <2 x i64>, ptr addrspace(2) @c, i32 0, i32 %one
  %c = load i64, ptr addrspace(2) %pc
  call void @put64(i32 2, i64 %c)
  %pd = getelementptr i32, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @a, i32 8), i32 %one
  %d = load i64, ptr addrspace(2) %pd, align 4
  call void @put64(i32 4, i64 %d)
  ret void
}

!hlsl.cbs = !{!0}
!0 = !{ptr @cb, ptr addrspace(2) @a, ptr addrspace(2) @b, ptr addrspace(2) @c}
