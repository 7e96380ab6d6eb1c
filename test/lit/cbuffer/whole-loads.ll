; A peeled array and a struct are loaded whole.
; RUN: %frame %s | dxil-lower --trust-offsets - -o %t.ll
; RUN: %columns %t.ll | FileCheck %s --match-full-lines

; CHECK: results: b0.c1.x b0.c2.x b0.c3.x.lo b0.c4.y

%Array = type <{ [2 x <{ i32, target("dx.Padding", 12) }>], i32 }>
%S = type <{ i16, target("dx.Padding", 14), <2 x float> }>
%CB = type <{ %Array, target("dx.Padding", 12), %S }>
@cb = global target("dx.CBuffer", %CB) poison
@a = external addrspace(2) global %Array
@s = external addrspace(2) global %S

define internal void @test(i32 %one) {
  %h = call target("dx.CBuffer", %CB) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.CBuffer", %CB) %h, ptr @cb
  %a = load %Array, ptr addrspace(2) @a
  %a1 = extractvalue %Array %a, 0, 1, 0
  %a2 = extractvalue %Array %a, 1
  call void @put(i32 0, i32 %a1)
  call void @put(i32 1, i32 %a2)
  %s = load %S, ptr addrspace(2) @s
  %s0 = extractvalue %S %s, 0
  call void @put16(i32 2, i16 %s0)
  %s2 = extractvalue %S %s, 2
  %y = extractelement <2 x float> %s2, i32 1
  call void @putf(i32 3, float %y)
  ret void
}

!hlsl.cbs = !{!0}
!0 = !{ptr @cb, ptr addrspace(2) @a, ptr addrspace(2) @s}
