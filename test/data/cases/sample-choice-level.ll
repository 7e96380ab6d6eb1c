; Right: neighbours choose different textures, and still read the level that their coordinates and the bias call for.
; EXPECT: valid
; RUNS: driver
source_filename = "sample-choice-level.hlsl"
target datalayout = "e-m:e-ve-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxilv1.6-unknown-shadermodel6.6-compute"
@.str = private unnamed_addr constant [4 x i8] c"day\00", align 1
@.str.2 = private unnamed_addr constant [6 x i8] c"night\00", align 1
@.str.4 = private unnamed_addr constant [7 x i8] c"smooth\00", align 1
@.str.6 = private unnamed_addr constant [5 x i8] c"data\00", align 1
declare token @llvm.experimental.convergence.entry() #0
define void @main() local_unnamed_addr #1 {
  %1 = tail call token @llvm.experimental.convergence.entry()
  %2 = tail call target("dx.Texture", float, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding.tdx.Texture_f32_0_0_0_2t(i32 0, i32 0, i32 1, i32 0, ptr nonnull @.str)
  %3 = tail call target("dx.Texture", float, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding.tdx.Texture_f32_0_0_0_2t(i32 0, i32 1, i32 1, i32 0, ptr nonnull @.str.2)
  %4 = tail call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding.tdx.Sampler_0t(i32 0, i32 0, i32 1, i32 0, ptr nonnull @.str.4)
  %5 = tail call target("dx.RawBuffer", <2 x float>, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_v2f32_1_0t(i32 0, i32 0, i32 1, i32 0, ptr nonnull @.str.6)
  %6 = tail call i32 @llvm.dx.thread.id(i32 0)
  %7 = insertelement <2 x i32> poison, i32 %6, i64 0
  %8 = tail call i32 @llvm.dx.thread.id(i32 1)
  %9 = insertelement <2 x i32> %7, i32 %8, i64 1
  %10 = icmp eq i32 %6, 0
  %11 = select i1 %10, target("dx.Texture", float, 0, 0, 0, 2) %2, target("dx.Texture", float, 0, 0, 0, 2) %3
  %12 = uitofp reassoc nnan ninf nsz arcp afn <2 x i32> %9 to <2 x float>
  %13 = fmul reassoc nnan ninf nsz arcp afn <2 x float> %12, splat (float 5.000000e-01)
  %14 = tail call reassoc nnan ninf nsz arcp afn noundef nofpclass(nan inf) float @llvm.dx.resource.sample.f32.tdx.Texture_f32_0_0_0_2t.tdx.Sampler_0t.v2f32.v2i32(target("dx.Texture", float, 0, 0, 0, 2) %11, target("dx.Sampler", 0) %4, <2 x float> nofpclass(nan inf) %13, <2 x i32> zeroinitializer)
  %15 = tail call reassoc nnan ninf nsz arcp afn noundef nofpclass(nan inf) float @llvm.dx.resource.samplebias.f32.tdx.Texture_f32_0_0_0_2t.tdx.Sampler_0t.v2f32.v2i32(target("dx.Texture", float, 0, 0, 0, 2) %11, target("dx.Sampler", 0) %4, <2 x float> nofpclass(nan inf) %13, float 1.000000e+00, <2 x i32> zeroinitializer)
  %16 = insertelement <2 x float> poison, float %14, i64 0
  %17 = insertelement <2 x float> %16, float %15, i64 1
  %18 = shl i32 %8, 1
  %19 = add i32 %18, %6
  %20 = call noundef nonnull align 4 dereferenceable(8) ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_v2f32_1_0t.i32(target("dx.RawBuffer", <2 x float>, 1, 0) %5, i32 %19) [ "convergencectrl"(token %1) ]
  store <2 x float> %17, ptr %20, align 4, !tbaa !8
  ret void
}
declare i32 @llvm.dx.thread.id(i32) #2
declare target("dx.Texture", float, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding.tdx.Texture_f32_0_0_0_2t(i32, i32, i32, i32, ptr) #3
declare target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding.tdx.Sampler_0t(i32, i32, i32, i32, ptr) #3
declare target("dx.RawBuffer", <2 x float>, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_v2f32_1_0t(i32, i32, i32, i32, ptr) #3
declare ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_v2f32_1_0t.i32(target("dx.RawBuffer", <2 x float>, 1, 0), i32) #0
declare float @llvm.dx.resource.sample.f32.tdx.Texture_f32_0_0_0_2t.tdx.Sampler_0t.v2f32.v2i32(target("dx.Texture", float, 0, 0, 0, 2), target("dx.Sampler", 0), <2 x float>, <2 x i32>) #4
declare float @llvm.dx.resource.samplebias.f32.tdx.Texture_f32_0_0_0_2t.tdx.Sampler_0t.v2f32.v2i32(target("dx.Texture", float, 0, 0, 0, 2), target("dx.Sampler", 0), <2 x float>, float, <2 x i32>) #4
attributes #0 = { convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #1 = { convergent mustprogress nofree noinline norecurse nosync nounwind willreturn memory(readwrite, inaccessiblemem: read, target_mem: read) "frame-pointer"="all" "hlsl.numthreads"="2,2,1" "hlsl.shader"="compute" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { mustprogress nofree nosync nounwind willreturn memory(none) }
attributes #3 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #4 = { mustprogress nocallback nofree nosync nounwind willreturn memory(read) }
!dx.valver = !{!0}
!llvm.module.flags = !{!1}
!llvm.ident = !{!2}
!llvm.errno.tbaa = !{!3}
!0 = !{i32 1, i32 8}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!"clang version 23.1.3 (https://github.com/conda-forge/clangdev-feedstock 846d5eb2556c29463558d2bae20a3ef40192f71e)"}
!3 = !{!4, !5, i64 0}
!4 = !{!"__libc_errno", !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C++ TBAA"}
!8 = !{!6, !6, i64 0}
