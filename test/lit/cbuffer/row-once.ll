; A block fetches a row once, whatever the members, types and spellings that
; read it.
; RUN: %frame %s | dxil-lower - -o %t.ll
; RUN: %columns %t.ll | FileCheck %s --match-full-lines
; RUN: FileCheck %s --check-prefix=IR --implicit-check-not='call %dx.types.CBufRet' < %t.ll

; CHECK: results: b0.c0.x b0.c0.y b0.c2.x b0.c2.w b0.c0.z b0.c0.w b0.c0.y

; IR: call %dx.types.CBufRet.{{.*}} @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %{{.*}}, i32 0)
; IR: call %dx.types.CBufRet.{{.*}} @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %{{.*}}, i32 %{{.*}})
; IR: br i1
; IR: call %dx.types.CBufRet.{{.*}} @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %{{.*}}, i32 0)

%CB = type <{ i32, float, i64, [2 x <4 x i32>] }>
@cb = global target("dx.CBuffer", %CB) poison
@a = external addrspace(2) global i32
@b = external addrspace(2) global float
@c = external addrspace(2) global i64
@d = external addrspace(2) global [2 x <4 x i32>]

define internal void @test(i32 %one) {
  %h = call target("dx.CBuffer", %CB) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.CBuffer", %CB) %h, ptr @cb
  %v0 = load i32, ptr addrspace(2) @a
  call void @put(i32 0, i32 %v0)
  %p1 = call ptr addrspace(2) @llvm.dx.resource.getpointer(target("dx.CBuffer", %CB) %h, i32 4)
  %v1 = load i32, ptr addrspace(2) %p1
  call void @put(i32 1, i32 %v1)
  %p2 = getelementptr <4 x i32>, ptr addrspace(2) @d, i32 %one
  %v2 = load i32, ptr addrspace(2) %p2
  call void @put(i32 2, i32 %v2)
  %p3 = getelementptr [2 x <4 x i32>], ptr addrspace(2) @d, i32 0, i32 %one, i32 3
  %v3 = load i32, ptr addrspace(2) %p3
  call void @put(i32 3, i32 %v3)
  %c = load i64, ptr addrspace(2) @c
  call void @put64(i32 4, i64 %c)
  %yes = icmp eq i32 %one, 1
  br i1 %yes, label %then, label %end

then:
  %b = load float, ptr addrspace(2) @b
  call void @putf(i32 6, float %b)
  br label %end

end:
  ret void
}

!hlsl.cbs = !{!0}
!0 = !{ptr @cb, ptr addrspace(2) @a, ptr addrspace(2) @b, ptr addrspace(2) @c, ptr addrspace(2) @d}
