; Vectors that start mid-row, that span rows, and both.
; RUN: %frame %s | dxil-lower - -o %t.ll
; RUN: %columns %t.ll | FileCheck %s --match-full-lines

; CHECK: results: b0.c0.y b0.c0.w b0.c2.x b0.c2.y b0.c4.z b0.c4.w b0.c5.w b0.c6.y

%CB = type <{ float, <3 x i32>, <3 x i64>, target("dx.Padding", 8), <4 x double>, target("dx.Padding", 12), <3 x i32> }>
@cb = global target("dx.CBuffer", %CB) poison
@a = external addrspace(2) global <3 x i32>
@b = external addrspace(2) global <3 x i64>
@c = external addrspace(2) global <4 x double>
@d = external addrspace(2) global <3 x i32>

define internal void @test(i32 %one) {
  %h = call target("dx.CBuffer", %CB) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.CBuffer", %CB) %h, ptr @cb
  %a = load <3 x i32>, ptr addrspace(2) @a, align 4
  %a0 = extractelement <3 x i32> %a, i32 0
  %a2 = extractelement <3 x i32> %a, i32 2
  call void @put(i32 0, i32 %a0)
  call void @put(i32 1, i32 %a2)
  %b = load <3 x i64>, ptr addrspace(2) @b
  %b2 = extractelement <3 x i64> %b, i32 2
  call void @put64(i32 2, i64 %b2)
  %c = load <4 x double>, ptr addrspace(2) @c
  %c3 = extractelement <4 x double> %c, i32 3
  %bits = bitcast double %c3 to i64
  call void @put64(i32 4, i64 %bits)
  %d = load <3 x i32>, ptr addrspace(2) @d, align 4
  %d0 = extractelement <3 x i32> %d, i32 0
  %d2 = extractelement <3 x i32> %d, i32 2
  call void @put(i32 6, i32 %d0)
  call void @put(i32 7, i32 %d2)
  ret void
}

!hlsl.cbs = !{!0}
!0 = !{ptr @cb, null, ptr addrspace(2) @a, ptr addrspace(2) @b, ptr addrspace(2) @c, ptr addrspace(2) @d}
