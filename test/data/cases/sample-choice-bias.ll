; Right: the biased sample gets two scaled gradients before its branches. All threads agree on the shadow map, so that
; sample may keep its own.
; EXPECT: valid
; HAS: (?s)unary\.f32\(i32 83,.*unary\.f32\(i32 84,.*switch .*(call [^\n]*sampleGrad.*){4}
; HAS: (?s)(call [^\n]*sampleCmp\.f32.*){2}
; LACKS: sampleBias|(?s:switch .*unary\.f32\(i32 8[34],)
source_filename = "sample-choice-bias.hlsl"
target datalayout = "e-m:e-ve-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxilv1.6-unknown-shadermodel6.6-compute"
%__cblayout_Settings = type <{ i32 }>
@Settings.cb = internal global target("dx.CBuffer", %__cblayout_Settings) poison
@mode = external hidden local_unnamed_addr addrspace(2) global i32, align 4
@Settings.str = private unnamed_addr constant [9 x i8] c"Settings\00", align 1
@.str = private unnamed_addr constant [5 x i8] c"near\00", align 1
@.str.2 = private unnamed_addr constant [4 x i8] c"far\00", align 1
@.str.4 = private unnamed_addr constant [4 x i8] c"sun\00", align 1
@.str.6 = private unnamed_addr constant [5 x i8] c"moon\00", align 1
@.str.8 = private unnamed_addr constant [6 x i8] c"sharp\00", align 1
@.str.10 = private unnamed_addr constant [5 x i8] c"soft\00", align 1
@.str.12 = private unnamed_addr constant [5 x i8] c"less\00", align 1
@.str.14 = private unnamed_addr constant [5 x i8] c"data\00", align 1
@llvm.compiler.used = appending global [1 x ptr] [ptr @Settings.cb], section "llvm.metadata"
declare target("dx.CBuffer", %__cblayout_Settings) @llvm.dx.resource.handlefrombinding.tdx.CBuffer_s___cblayout_Settingsst(i32, i32, i32, i32, ptr) #0
declare token @llvm.experimental.convergence.entry() #1
define void @main() local_unnamed_addr #2 {
  %1 = tail call token @llvm.experimental.convergence.entry()
  %2 = tail call target("dx.CBuffer", %__cblayout_Settings) @llvm.dx.resource.handlefrombinding.tdx.CBuffer_s___cblayout_Settingsst(i32 0, i32 0, i32 1, i32 0, ptr nonnull @Settings.str)
  store target("dx.CBuffer", %__cblayout_Settings) %2, ptr @Settings.cb, align 4
  %3 = tail call target("dx.Texture", <4 x float>, 0, 0, 0, 7) @llvm.dx.resource.handlefrombinding.tdx.Texture_v4f32_0_0_0_7t(i32 0, i32 0, i32 1, i32 0, ptr nonnull @.str)
  %4 = tail call target("dx.Texture", <4 x float>, 0, 0, 0, 7) @llvm.dx.resource.handlefrombinding.tdx.Texture_v4f32_0_0_0_7t(i32 0, i32 1, i32 1, i32 0, ptr nonnull @.str.2)
  %5 = tail call target("dx.Texture", float, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding.tdx.Texture_f32_0_0_0_2t(i32 0, i32 2, i32 1, i32 0, ptr nonnull @.str.4)
  %6 = tail call target("dx.Texture", float, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding.tdx.Texture_f32_0_0_0_2t(i32 0, i32 3, i32 1, i32 0, ptr nonnull @.str.6)
  %7 = tail call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding.tdx.Sampler_0t(i32 0, i32 0, i32 1, i32 0, ptr nonnull @.str.8)
  %8 = tail call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding.tdx.Sampler_0t(i32 0, i32 1, i32 1, i32 0, ptr nonnull @.str.10)
  %9 = tail call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding.tdx.Sampler_0t(i32 0, i32 2, i32 1, i32 0, ptr nonnull @.str.12)
  %10 = tail call target("dx.RawBuffer", <4 x float>, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_v4f32_1_0t(i32 0, i32 0, i32 1, i32 0, ptr nonnull @.str.14)
  %11 = tail call i32 @llvm.dx.thread.id(i32 0)
  %12 = insertelement <2 x i32> poison, i32 %11, i64 0
  %13 = tail call i32 @llvm.dx.thread.id(i32 1)
  %14 = insertelement <2 x i32> %12, i32 %13, i64 1
  %15 = tail call i32 @llvm.dx.thread.id(i32 2)
  %16 = and i32 %11, 1
  %17 = icmp eq i32 %16, 0
  %18 = select i1 %17, target("dx.Texture", <4 x float>, 0, 0, 0, 7) %3, target("dx.Texture", <4 x float>, 0, 0, 0, 7) %4
  %19 = and i32 %13, 1
  %20 = icmp eq i32 %19, 0
  %21 = select i1 %20, target("dx.Sampler", 0) %7, target("dx.Sampler", 0) %8
  %22 = load i32, ptr addrspace(2) @mode, align 4, !tbaa !9
  %23 = icmp eq i32 %22, 0
  %24 = select i1 %23, target("dx.Texture", float, 0, 0, 0, 2) %5, target("dx.Texture", float, 0, 0, 0, 2) %6
  %25 = uitofp reassoc nnan ninf nsz arcp afn <2 x i32> %14 to <2 x float>
  %26 = fmul reassoc nnan ninf nsz arcp afn <2 x float> %25, splat (float 2.500000e-01)
  %27 = shufflevector <2 x float> %26, <2 x float> poison, <3 x i32> <i32 0, i32 1, i32 poison>
  %28 = insertelement <3 x float> %27, float 1.000000e+00, i64 2
  %29 = uitofp reassoc nnan ninf nsz arcp afn i32 %15 to float
  %30 = tail call reassoc nnan ninf nsz arcp afn noundef nofpclass(nan inf) <4 x float> @llvm.dx.resource.samplebias.v4f32.tdx.Texture_v4f32_0_0_0_7t.tdx.Sampler_0t.v3f32.v2i32(target("dx.Texture", <4 x float>, 0, 0, 0, 7) %18, target("dx.Sampler", 0) %21, <3 x float> nofpclass(nan inf) %28, float nofpclass(nan inf) %29, <2 x i32> zeroinitializer)
  %31 = tail call reassoc nnan ninf nsz arcp afn noundef nofpclass(nan inf) float @llvm.dx.resource.samplecmp.f32.tdx.Texture_f32_0_0_0_2t.tdx.Sampler_0t.v2f32.v2i32(target("dx.Texture", float, 0, 0, 0, 2) %24, target("dx.Sampler", 0) %9, <2 x float> nofpclass(nan inf) %26, float 5.000000e-01, <2 x i32> zeroinitializer)
  %32 = insertelement <4 x float> poison, float %31, i64 0
  %33 = shufflevector <4 x float> %32, <4 x float> poison, <4 x i32> zeroinitializer
  %34 = fmul reassoc nnan ninf nsz arcp afn <4 x float> %33, %30
  %35 = shl i32 %13, 2
  %36 = add i32 %35, %11
  %37 = call noundef nonnull align 4 dereferenceable(16) ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_v4f32_1_0t.i32(target("dx.RawBuffer", <4 x float>, 1, 0) %10, i32 %36) [ "convergencectrl"(token %1) ]
  store <4 x float> %34, ptr %37, align 4, !tbaa !10
  ret void
}
declare i32 @llvm.dx.thread.id(i32) #3
declare target("dx.Texture", <4 x float>, 0, 0, 0, 7) @llvm.dx.resource.handlefrombinding.tdx.Texture_v4f32_0_0_0_7t(i32, i32, i32, i32, ptr) #0
declare target("dx.Texture", float, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding.tdx.Texture_f32_0_0_0_2t(i32, i32, i32, i32, ptr) #0
declare target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding.tdx.Sampler_0t(i32, i32, i32, i32, ptr) #0
declare target("dx.RawBuffer", <4 x float>, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_v4f32_1_0t(i32, i32, i32, i32, ptr) #0
declare ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_v4f32_1_0t.i32(target("dx.RawBuffer", <4 x float>, 1, 0), i32) #1
declare <4 x float> @llvm.dx.resource.samplebias.v4f32.tdx.Texture_v4f32_0_0_0_7t.tdx.Sampler_0t.v3f32.v2i32(target("dx.Texture", <4 x float>, 0, 0, 0, 7), target("dx.Sampler", 0), <3 x float>, float, <2 x i32>) #4
declare float @llvm.dx.resource.samplecmp.f32.tdx.Texture_f32_0_0_0_2t.tdx.Sampler_0t.v2f32.v2i32(target("dx.Texture", float, 0, 0, 0, 2), target("dx.Sampler", 0), <2 x float>, float, <2 x i32>) #4
attributes #0 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #1 = { convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #2 = { convergent mustprogress nofree noinline norecurse nosync nounwind willreturn memory(readwrite, inaccessiblemem: read, target_mem: read) "frame-pointer"="all" "hlsl.numthreads"="4,4,1" "hlsl.shader"="compute" "no-signed-zeros-fp-math"="false" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { mustprogress nofree nosync nounwind willreturn memory(none) }
attributes #4 = { mustprogress nocallback nofree nosync nounwind willreturn memory(read) }
!hlsl.cbs = !{!0}
!dx.valver = !{!1}
!llvm.module.flags = !{!2}
!llvm.ident = !{!3}
!llvm.errno.tbaa = !{!4}
!0 = !{ptr @Settings.cb, ptr addrspace(2) @mode}
!1 = !{i32 1, i32 8}
!2 = !{i32 7, !"frame-pointer", i32 2}
!3 = !{!"clang version 23.1.3 (https://github.com/conda-forge/clangdev-feedstock 846d5eb2556c29463558d2bae20a3ef40192f71e)"}
!4 = !{!5, !6, i64 0}
!5 = !{!"__libc_errno", !6, i64 0}
!6 = !{!"int", !7, i64 0}
!7 = !{!"omnipotent char", !8, i64 0}
!8 = !{!"Simple C++ TBAA"}
!9 = !{!6, !6, i64 0}
!10 = !{!7, !7, i64 0}
