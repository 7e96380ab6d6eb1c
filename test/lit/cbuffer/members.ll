; Members are found through !hlsl.cbs, where an unused one is null and padding
; has no entry. A buffer that the optimiser deleted leaves only nulls.
; RUN: %frame %s | dxil-lower - -o %t.ll
; RUN: %columns %t.ll | FileCheck %s --match-full-lines

; CHECK: results: b0.c0.x b0.c0.z b0.c2.y b0.c3.x

%CB = type <{ i32, i32, i32, target("dx.Padding", 4), <4 x i32>, target("dx.Padding", 4), i32, target("dx.Padding", 8), i32 }>
@cb = global target("dx.CBuffer", %CB) poison
@a = external addrspace(2) global i32
@b = external addrspace(2) global i32
@c = external addrspace(2) global i32
@d = external addrspace(2) global i32

define internal void @test(i32 %one) {
  %h = call target("dx.CBuffer", %CB) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.CBuffer", %CB) %h, ptr @cb
  %v0 = load i32, ptr addrspace(2) @a
  call void @put(i32 0, i32 %v0)
  %v1 = load i32, ptr addrspace(2) @b
  call void @put(i32 1, i32 %v1)
  %v2 = load i32, ptr addrspace(2) @c
  call void @put(i32 2, i32 %v2)
  %v3 = load i32, ptr addrspace(2) @d
  call void @put(i32 3, i32 %v3)
  ret void
}

!hlsl.cbs = !{!0, !1}
!0 = !{ptr @cb, ptr addrspace(2) @a, null, ptr addrspace(2) @b, null, ptr addrspace(2) @c, ptr addrspace(2) @d}
!1 = !{null, null}
