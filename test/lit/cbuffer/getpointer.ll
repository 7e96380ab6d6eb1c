; getpointer on a constant buffer takes a byte offset, which need not be
; constant.
; RUN: %frame %s | dxil-lower - -o %t.ll
; RUN: %columns %t.ll | FileCheck %s --match-full-lines

; CHECK: results: b0.c0.y b0.c2.x b0.c3.x b0.c1.x

%CB = type <{ i32, i32, target("dx.Padding", 8), <{ [2 x <{ i32, target("dx.Padding", 12) }>], i32 }> }>

define internal void @test(i32 %one) {
  %h = call target("dx.CBuffer", %CB) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p0 = call ptr addrspace(2) @llvm.dx.resource.getpointer(target("dx.CBuffer", %CB) %h, i32 4)
  %v0 = load i32, ptr addrspace(2) %p0
  call void @put(i32 0, i32 %v0)
  %q1 = call ptr addrspace(2) @llvm.dx.resource.getpointer(target("dx.CBuffer", %CB) %h, i32 16)
  %p1 = getelementptr <{ i32, target("dx.Padding", 12) }>, ptr addrspace(2) %q1, i32 %one
  %v1 = load i32, ptr addrspace(2) %p1
  call void @put(i32 1, i32 %v1)
  %p2 = getelementptr i8, ptr addrspace(2) %q1, i32 32
  %v2 = load i32, ptr addrspace(2) %p2
  call void @put(i32 2, i32 %v2)
  %bytes = mul i32 %one, 16
  %p3 = call ptr addrspace(2) @llvm.dx.resource.getpointer(target("dx.CBuffer", %CB) %h, i32 %bytes)
  %v3 = load i32, ptr addrspace(2) %p3
  call void @put(i32 3, i32 %v3)
  ret void
}
