; From shader model 6.9 on, vectors stay whole wherever DXIL can compute them.
; RUN: dxil-lower %s | FileCheck %s
; RUN: dxil-lower %s --filetype=obj -o %t.dxil && dxil-info check %t.dxil
; RUN: sed s/model6.9/model6.8/ %s | dxil-lower - | FileCheck %s --check-prefix BEFORE --implicit-check-not '<8 x'
; BEFORE-COUNT-8: call float @dx.op.unary.f32(i32 13,
target triple = "dxil-pc-shadermodel6.9-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %bytes = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %bytes, i32 0)
; CHECK: call %dx.types.ResRet.v8f32 @dx.op.rawBufferVectorLoad.v8f32(i32 303, %dx.types.Handle %{{.*}}, i32 0, i32 undef, i32 4)
  %x = load <8 x float>, ptr %p, align 4
  br label %loop

loop:
; CHECK: %sum = phi <8 x float>
; CHECK-NEXT: [[SINE:%.*]] = call <8 x float> @dx.op.unary.v8f32(i32 13, <8 x float> %sum)
; CHECK-NEXT: [[DOT:%.*]] = call float @dx.op.dot.v8f32(i32 311, <8 x float> [[SINE]], <8 x float> %sum)
; CHECK-NEXT: [[ONE:%.*]] = insertelement <8 x float> undef, float [[DOT]], i32 0
; CHECK-NEXT: [[ALL:%.*]] = shufflevector <8 x float> [[ONE]], <8 x float> undef, <8 x i32> zeroinitializer
; CHECK-NEXT: %next = fadd fast <8 x float> %sum, [[ALL]]
; CHECK: %small = fcmp fast olt <8 x float> %next,
; CHECK-NEXT: call i1 @dx.op.vectorReduce.v8i1(i32 310, <8 x i1> %small)
  %sum = phi <8 x float> [ %x, %entry ], [ %next, %loop ]
  %sine = call fast <8 x float> @llvm.sin(<8 x float> %sum)
  %dot = call fast float @llvm.dx.fdot(<8 x float> %sine, <8 x float> %sum)
  %one = insertelement <8 x float> poison, float %dot, i64 0
  %all = shufflevector <8 x float> %one, <8 x float> poison, <8 x i32> zeroinitializer
  %next = fadd fast <8 x float> %sum, %all
  %small = fcmp fast olt <8 x float> %next, splat (float 9.0)
  %again = call i1 @llvm.dx.any(<8 x i1> %small)
  br i1 %again, label %loop, label %done

done:
; What has no vector form is split, and put together again.
; CHECK-COUNT-8: insertelement <8 x float>
; CHECK-NEXT: rawBufferVectorStore.v8f32(i32 304, %dx.types.Handle %{{.*}}, i32 0, i32 undef, <8 x float> %{{.*}}, i32 4)
  %signed = call fast <8 x float> @llvm.copysign(<8 x float> %next, <8 x float> %x)
  store <8 x float> %signed, ptr %p, align 4
  ret void
}
