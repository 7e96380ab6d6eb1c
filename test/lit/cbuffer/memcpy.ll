; Copies of an array's element at a run-time index, of a struct, and of an array
; long enough for a loop.
; RUN: %frame %s | dxil-lower - -o %t.ll
; RUN: %columns %t.ll | FileCheck %s --match-full-lines

; CHECK: results: b0.c3.y b0.c4.w b0.c5.x b0.c40.z

%S = type <{ <4 x float>, <4 x i32> }>
%CB = type <{ [2 x %S], [40 x <4 x i32>] }>
@cb = global target("dx.CBuffer", %CB) poison
@s = external addrspace(2) global [2 x %S]
@a = external addrspace(2) global [40 x <4 x i32>]

define internal void @test(i32 %one) {
  %h = call target("dx.CBuffer", %CB) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.CBuffer", %CB) %h, ptr @cb
  %element = alloca %S
  %from = getelementptr %S, ptr addrspace(2) @s, i32 %one
  call void @llvm.memcpy(ptr align 4 %element, ptr addrspace(2) align 4 %from, i32 32, i1 false)
  %p0 = getelementptr %S, ptr %element, i32 0, i32 1, i32 %one
  %v0 = load i32, ptr %p0
  call void @put(i32 0, i32 %v0)
  %short = alloca [2 x <4 x i32>]
  call void @llvm.memcpy(ptr align 4 %short, ptr addrspace(2) align 4 @a, i32 32, i1 false)
  %p1 = getelementptr i32, ptr %short, i32 3
  %v1 = load i32, ptr %p1
  call void @put(i32 1, i32 %v1)
  %p2 = getelementptr <4 x i32>, ptr %short, i32 %one
  %v2 = load i32, ptr %p2
  call void @put(i32 2, i32 %v2)
  %long = alloca [40 x <4 x i32>]
  call void @llvm.memcpy(ptr align 4 %long, ptr addrspace(2) align 4 @a, i32 640, i1 false)
  %far = mul i32 %one, 36
  %p3 = getelementptr <4 x i32>, ptr %long, i32 %far, i32 2
  %v3 = load i32, ptr %p3
  call void @put(i32 3, i32 %v3)
  ret void
}

!hlsl.cbs = !{!0}
!0 = !{ptr @cb, ptr addrspace(2) @s, ptr addrspace(2) @a}
