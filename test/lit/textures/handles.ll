; Handles from the heaps, choices among textures and texels, and an unbounded range as clang 23 spells it.
; RUN: dxil-lower %s -o %t.ll --print-resources | FileCheck %s --check-prefix TABLE
; RUN: FileCheck %s < %t.ll
; RUN: dxil-lower %s --filetype=obj -o %t.dxil && dxil-info check %t.dxil

; TABLE-NOT: sampler
; TABLE: many texture f32 2d T0 t3 unbounded
target triple = "dxil-pc-shadermodel6.6-compute"

@name = constant [5 x i8] c"many\00"
declare target("dx.Sampler", 0) @llvm.dx.resource.handlefromheap.tdx.Sampler_0t(i32)
declare target("dx.Texture", float, 1, 0, 0, 2) @llvm.dx.resource.handlefromheap.tdx.Texture_f32_1_0_0_2t(i32)
declare target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromheap.tdx.RawBuffer_i32_1_0t(i32)
declare float @llvm.dx.resource.samplelevel.f32(target("dx.Texture", float, 0, 0, 0, 2), target("dx.Sampler", 0), <2 x float>, float, <2 x i32>)
declare float @llvm.dx.resource.samplecmplevelzero.f32(target("dx.Texture", float, 0, 0, 0, 2), target("dx.Sampler", 0), <2 x float>, float, <2 x i32>)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.Texture_f32_1_0_0_2t.v2i32(target("dx.Texture", float, 1, 0, 0, 2), <2 x i32>)
%dx.types.Handle = type { ptr }
declare i32 @dxil.BufferUpdateCounter(%dx.types.Handle, i8)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %many = call target("dx.Texture", float, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 0, i32 70, ptr @name)

; A descriptor is annotated as each use needs it.
; CHECK: [[S:%.*]] = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 %id, i1 true, i1 false)
; CHECK-DAG: [[PLAIN:%.*]] = {{.*}}annotateHandle(i32 216, %dx.types.Handle [[S]], {{.*}} { i32 14, i32 0 })
; CHECK-DAG: [[COMPARING:%.*]] = {{.*}}annotateHandle(i32 216, %dx.types.Handle [[S]], {{.*}} { i32 32782, i32 0 })
; CHECK: sampleLevel.f32(i32 62, {{.*}}, %dx.types.Handle [[PLAIN]], float
; CHECK: sampleCmpLevelZero.f32(i32 65, {{.*}}, %dx.types.Handle [[COMPARING]], float
  %s = call target("dx.Sampler", 0) @llvm.dx.resource.handlefromheap.tdx.Sampler_0t(i32 %id)
  %a = call float @llvm.dx.resource.samplelevel.f32(target("dx.Texture", float, 0, 0, 0, 2) %many, target("dx.Sampler", 0) %s, <2 x float> zeroinitializer, float 0.0, <2 x i32> zeroinitializer)
  %b = call float @llvm.dx.resource.samplecmplevelzero.f32(target("dx.Texture", float, 0, 0, 0, 2) %many, target("dx.Sampler", 0) %s, <2 x float> zeroinitializer, float %a, <2 x i32> zeroinitializer)

; It may go through a cast to an operation by name.
; CHECK: createHandleFromHeap(i32 218, i32 9, i1 false, i1 false)
; CHECK-NEXT: [[COUNTED:%.*]] = {{.*}} { i32 36876, i32 4 })
; CHECK-NEXT: bufferUpdateCounter(i32 70, %dx.types.Handle [[COUNTED]], i8 1)
  %buffer = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromheap.tdx.RawBuffer_i32_1_0t(i32 9)
  %cast = call %dx.types.Handle @llvm.dx.resource.casthandle(target("dx.RawBuffer", i32, 1, 0) %buffer)
  %count = call i32 @dxil.BufferUpdateCounter(%dx.types.Handle %cast, i8 1)

; A choice of texels is one of indices and coordinates.
; CHECK-DAG: [[INDEX:%.*]] = select i1 %c, i32 5, i32 6
; CHECK-DAG: [[X:%.*]] = select i1 %c, i32 1, i32 3
; CHECK-DAG: [[Y:%.*]] = select i1 %c, i32 2, i32 4
; CHECK-DAG: createHandleFromHeap(i32 218, i32 [[INDEX]], i1 false, i1 true)
; CHECK: textureStore.f32(i32 67, %dx.types.Handle %{{.*}}, i32 [[X]], i32 [[Y]], i32 undef, float %b,
  %first = call target("dx.Texture", float, 1, 0, 0, 2) @llvm.dx.resource.handlefromheap.tdx.Texture_f32_1_0_0_2t(i32 5)
  %second = call target("dx.Texture", float, 1, 0, 0, 2) @llvm.dx.resource.handlefromheap.tdx.Texture_f32_1_0_0_2t(i32 6)
  %p = call ptr @llvm.dx.resource.getpointer.p0.tdx.Texture_f32_1_0_0_2t.v2i32(target("dx.Texture", float, 1, 0, 0, 2) %first, <2 x i32> <i32 1, i32 2>)
  %q = call ptr @llvm.dx.resource.getpointer.p0.tdx.Texture_f32_1_0_0_2t.v2i32(target("dx.Texture", float, 1, 0, 0, 2) %second, <2 x i32> <i32 3, i32 4>)
  %c = icmp eq i32 %count, 1
  %texel = select i1 %c, ptr %p, ptr %q
  store float %b, ptr %texel
  ret void
}
