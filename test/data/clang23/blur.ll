; ModuleID = 'blur.hlsl'
source_filename = "blur.hlsl"
target datalayout = "e-m:e-ve-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxilv1.0-unknown-shadermodel6.0-compute"

%__cblayout_Settings = type <{ <3 x float>, float, <2 x float> }>

@.str = private unnamed_addr constant [7 x i8] c"Source\00", align 1
@.str.2 = private unnamed_addr constant [8 x i8] c"Clamped\00", align 1
@.str.4 = private unnamed_addr constant [8 x i8] c"Blurred\00", align 1
@Settings.cb = internal global target("dx.CBuffer", %__cblayout_Settings) poison
@Weights = external hidden local_unnamed_addr addrspace(2) global <3 x float>, align 4
@Gain = external hidden local_unnamed_addr addrspace(2) global float, align 4
@Shift = external hidden local_unnamed_addr addrspace(2) global <2 x float>, align 4
@Settings.str = private unnamed_addr constant [9 x i8] c"Settings\00", align 1
@Tile = external hidden local_unnamed_addr addrspace(3) global [12 x [12 x <4 x float>]], align 4
@Rows = external hidden local_unnamed_addr addrspace(3) global [12 x [8 x <4 x float>]], align 4
@llvm.compiler.used = appending global [1 x ptr] [ptr @Settings.cb], section "llvm.metadata"

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare token @llvm.experimental.convergence.entry() #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.CBuffer", %__cblayout_Settings) @llvm.dx.resource.handlefrombinding.tdx.CBuffer_s___cblayout_Settingsst(i32, i32, i32, i32, ptr) #1

; Function Attrs: convergent nofree noinline norecurse nosync nounwind
define void @main() local_unnamed_addr #2 {
  %1 = tail call token @llvm.experimental.convergence.entry()
  %2 = tail call target("dx.Texture", <4 x float>, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding.tdx.Texture_v4f32_0_0_0_2t(i32 0, i32 0, i32 1, i32 0, ptr nonnull @.str)
  %3 = tail call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding.tdx.Sampler_0t(i32 0, i32 0, i32 1, i32 0, ptr nonnull @.str.2)
  %4 = tail call target("dx.Texture", <4 x float>, 1, 0, 0, 2) @llvm.dx.resource.handlefrombinding.tdx.Texture_v4f32_1_0_0_2t(i32 0, i32 0, i32 1, i32 0, ptr nonnull @.str.4)
  %5 = tail call target("dx.CBuffer", %__cblayout_Settings) @llvm.dx.resource.handlefrombinding.tdx.CBuffer_s___cblayout_Settingsst(i32 0, i32 0, i32 1, i32 0, ptr nonnull @Settings.str)
  store target("dx.CBuffer", %__cblayout_Settings) %5, ptr @Settings.cb, align 4
  %6 = tail call i32 @llvm.dx.thread.id(i32 0)
  %7 = insertelement <2 x i32> poison, i32 %6, i64 0
  %8 = tail call i32 @llvm.dx.thread.id(i32 1)
  %9 = insertelement <2 x i32> %7, i32 %8, i64 1
  %10 = tail call i32 @llvm.dx.thread.id.in.group(i32 0)
  %11 = insertelement <2 x i32> poison, i32 %10, i64 0
  %12 = tail call i32 @llvm.dx.thread.id.in.group(i32 1)
  %13 = insertelement <2 x i32> %11, i32 %12, i64 1
  %14 = tail call i32 @llvm.dx.flattened.thread.id.in.group()
  %15 = tail call <2 x i32> @llvm.dx.resource.getdimensions.xy.tdx.Texture_v4f32_0_0_0_2t(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %2), !noalias !9
  %16 = extractelement <2 x i32> %15, i64 0
  %17 = extractelement <2 x i32> %15, i64 1
  %18 = sub <2 x i32> %9, %13
  %19 = uitofp reassoc nnan ninf nsz arcp afn <2 x i32> %18 to <2 x float>
  %20 = fadd reassoc nnan ninf nsz arcp afn <2 x float> %19, splat (float -1.500000e+00)
  %21 = load <2 x float>, ptr addrspace(2) @Shift, align 4, !tbaa !13
  %22 = fadd reassoc nnan ninf nsz arcp afn <2 x float> %20, %21
  %23 = icmp ult i32 %14, 144
  br i1 %23, label %24, label %27

24:                                               ; preds = %0
  %25 = uitofp reassoc nnan ninf nsz arcp afn <2 x i32> %15 to <2 x float>
  %26 = fdiv reassoc nnan ninf nsz arcp afn <2 x float> splat (float 1.000000e+00), %25
  br label %36

27:                                               ; preds = %36, %0
  call void @llvm.dx.group.memory.barrier.with.group.sync() [ "convergencectrl"(token %1) ]
  %28 = getelementptr [16 x i8], ptr addrspace(3) @Tile, i32 %10
  %29 = getelementptr [16 x i8], ptr addrspace(3) @Rows, i32 %10
  %30 = icmp ult i32 %12, 12
  br i1 %30, label %31, label %75

31:                                               ; preds = %27
  %32 = load <3 x float>, ptr addrspace(2) @Weights, align 4, !tbaa !13
  %33 = shufflevector <3 x float> %32, <3 x float> poison, <4 x i32> <i32 2, i32 2, i32 2, i32 2>
  %34 = shufflevector <3 x float> %32, <3 x float> poison, <4 x i32> <i32 1, i32 1, i32 1, i32 1>
  %35 = shufflevector <3 x float> %32, <3 x float> poison, <4 x i32> zeroinitializer
  br label %55

36:                                               ; preds = %24, %36
  %37 = phi i32 [ %14, %24 ], [ %53, %36 ]
  %38 = trunc nuw i32 %37 to i8
  %39 = freeze i8 %38
  %40 = udiv i8 %39, 12
  %41 = mul i8 %40, 12
  %42 = sub i8 %39, %41
  %43 = zext nneg i8 %42 to i32
  %44 = insertelement <2 x i32> poison, i32 %43, i64 0
  %45 = zext nneg i8 %40 to i32
  %46 = insertelement <2 x i32> %44, i32 %45, i64 1
  %47 = uitofp reassoc nnan ninf nsz arcp afn nneg <2 x i32> %46 to <2 x float>
  %48 = fadd reassoc nnan ninf nsz arcp afn <2 x float> %22, %47
  %49 = fmul reassoc nnan ninf nsz arcp afn <2 x float> %48, %26
  %50 = tail call reassoc nnan ninf nsz arcp afn noundef nofpclass(nan inf) <4 x float> @llvm.dx.resource.samplelevel.v4f32.tdx.Texture_v4f32_0_0_0_2t.tdx.Sampler_0t.v2f32.v2i32(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %2, target("dx.Sampler", 0) %3, <2 x float> nofpclass(nan inf) %49, float 0.000000e+00, <2 x i32> zeroinitializer)
  %51 = getelementptr inbounds nuw [192 x i8], ptr addrspace(3) @Tile, i32 %45
  %52 = getelementptr inbounds nuw [16 x i8], ptr addrspace(3) %51, i32 %43
  store <4 x float> %50, ptr addrspace(3) %52, align 4, !tbaa !13
  %53 = add nuw nsw i32 %37, 64
  %54 = icmp samesign ult i32 %37, 80
  br i1 %54, label %36, label %27, !llvm.loop !14

55:                                               ; preds = %31, %55
  %56 = phi i32 [ %12, %31 ], [ %73, %55 ]
  %57 = getelementptr [192 x i8], ptr addrspace(3) %28, i32 %56
  %58 = load <4 x float>, ptr addrspace(3) %57, align 4, !tbaa !13
  %59 = fmul reassoc nnan ninf nsz arcp afn <4 x float> %33, %58
  %60 = getelementptr i8, ptr addrspace(3) %57, i32 16
  %61 = load <4 x float>, ptr addrspace(3) %60, align 4, !tbaa !13
  %62 = tail call reassoc nnan ninf nsz arcp afn <4 x float> @llvm.fmuladd.v4f32(<4 x float> %34, <4 x float> %61, <4 x float> %59)
  %63 = getelementptr i8, ptr addrspace(3) %57, i32 32
  %64 = load <4 x float>, ptr addrspace(3) %63, align 4, !tbaa !13
  %65 = tail call reassoc nnan ninf nsz arcp afn <4 x float> @llvm.fmuladd.v4f32(<4 x float> %35, <4 x float> %64, <4 x float> %62)
  %66 = getelementptr i8, ptr addrspace(3) %57, i32 48
  %67 = load <4 x float>, ptr addrspace(3) %66, align 4, !tbaa !13
  %68 = tail call reassoc nnan ninf nsz arcp afn <4 x float> @llvm.fmuladd.v4f32(<4 x float> %34, <4 x float> %67, <4 x float> %65)
  %69 = getelementptr i8, ptr addrspace(3) %57, i32 64
  %70 = load <4 x float>, ptr addrspace(3) %69, align 4, !tbaa !13
  %71 = tail call reassoc nnan ninf nsz arcp afn <4 x float> @llvm.fmuladd.v4f32(<4 x float> %33, <4 x float> %70, <4 x float> %68)
  %72 = getelementptr [128 x i8], ptr addrspace(3) %29, i32 %56
  store <4 x float> %71, ptr addrspace(3) %72, align 4, !tbaa !13
  %73 = add nuw nsw i32 %56, 8
  %74 = icmp samesign ult i32 %56, 4
  br i1 %74, label %55, label %75, !llvm.loop !16

75:                                               ; preds = %55, %27
  call void @llvm.dx.group.memory.barrier.with.group.sync() [ "convergencectrl"(token %1) ]
  %76 = icmp ult i32 %6, %16
  %77 = icmp ult i32 %8, %17
  %78 = select i1 %76, i1 %77, i1 false
  br i1 %78, label %79, label %109

79:                                               ; preds = %75
  %80 = load <3 x float>, ptr addrspace(2) @Weights, align 4, !tbaa !13
  %81 = shufflevector <3 x float> %80, <3 x float> poison, <4 x i32> <i32 2, i32 2, i32 2, i32 2>
  %82 = getelementptr [128 x i8], ptr addrspace(3) @Rows, i32 %12
  %83 = getelementptr i8, ptr addrspace(3) %82, i32 512
  %84 = getelementptr inbounds nuw [16 x i8], ptr addrspace(3) %83, i32 %10
  %85 = load <4 x float>, ptr addrspace(3) %84, align 4, !tbaa !13
  %86 = shufflevector <3 x float> %80, <3 x float> poison, <4 x i32> <i32 1, i32 1, i32 1, i32 1>
  %87 = getelementptr i8, ptr addrspace(3) %82, i32 384
  %88 = getelementptr inbounds nuw [16 x i8], ptr addrspace(3) %87, i32 %10
  %89 = load <4 x float>, ptr addrspace(3) %88, align 4, !tbaa !13
  %90 = shufflevector <3 x float> %80, <3 x float> poison, <4 x i32> zeroinitializer
  %91 = getelementptr i8, ptr addrspace(3) %82, i32 256
  %92 = getelementptr inbounds nuw [16 x i8], ptr addrspace(3) %91, i32 %10
  %93 = load <4 x float>, ptr addrspace(3) %92, align 4, !tbaa !13
  %94 = getelementptr i8, ptr addrspace(3) %82, i32 128
  %95 = getelementptr inbounds nuw [16 x i8], ptr addrspace(3) %94, i32 %10
  %96 = load <4 x float>, ptr addrspace(3) %95, align 4, !tbaa !13
  %97 = getelementptr inbounds nuw [16 x i8], ptr addrspace(3) %82, i32 %10
  %98 = load <4 x float>, ptr addrspace(3) %97, align 4, !tbaa !13
  %99 = fmul reassoc nnan ninf nsz arcp afn <4 x float> %81, %98
  %100 = tail call reassoc nnan ninf nsz arcp afn <4 x float> @llvm.fmuladd.v4f32(<4 x float> %86, <4 x float> %96, <4 x float> %99)
  %101 = tail call reassoc nnan ninf nsz arcp afn <4 x float> @llvm.fmuladd.v4f32(<4 x float> %90, <4 x float> %93, <4 x float> %100)
  %102 = tail call reassoc nnan ninf nsz arcp afn <4 x float> @llvm.fmuladd.v4f32(<4 x float> %86, <4 x float> %89, <4 x float> %101)
  %103 = tail call reassoc nnan ninf nsz arcp afn <4 x float> @llvm.fmuladd.v4f32(<4 x float> %81, <4 x float> %85, <4 x float> %102)
  %104 = load float, ptr addrspace(2) @Gain, align 4, !tbaa !17
  %105 = insertelement <4 x float> poison, float %104, i64 0
  %106 = shufflevector <4 x float> %105, <4 x float> poison, <4 x i32> zeroinitializer
  %107 = fmul reassoc nnan ninf nsz arcp afn <4 x float> %106, %103
  %108 = call noundef nonnull align 4 dereferenceable(16) ptr @llvm.dx.resource.getpointer.p0.tdx.Texture_v4f32_1_0_0_2t.v2i32(target("dx.Texture", <4 x float>, 1, 0, 0, 2) %4, <2 x i32> %9) [ "convergencectrl"(token %1) ]
  store <4 x float> %107, ptr %108, align 4, !tbaa !13
  br label %109

109:                                              ; preds = %75, %79
  ret void
}

; Function Attrs: mustprogress nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.dx.thread.id(i32) #3

; Function Attrs: mustprogress nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.dx.thread.id.in.group(i32) #3

; Function Attrs: mustprogress nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.dx.flattened.thread.id.in.group() #3

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.dx.group.memory.barrier.with.group.sync() #4

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x float> @llvm.fmuladd.v4f32(<4 x float>, <4 x float>, <4 x float>) #5

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.Texture", <4 x float>, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding.tdx.Texture_v4f32_0_0_0_2t(i32, i32, i32, i32, ptr) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding.tdx.Sampler_0t(i32, i32, i32, i32, ptr) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.Texture", <4 x float>, 1, 0, 0, 2) @llvm.dx.resource.handlefrombinding.tdx.Texture_v4f32_1_0_0_2t(i32, i32, i32, i32, ptr) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(read)
declare <2 x i32> @llvm.dx.resource.getdimensions.xy.tdx.Texture_v4f32_0_0_0_2t(target("dx.Texture", <4 x float>, 0, 0, 0, 2)) #6

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(read)
declare <4 x float> @llvm.dx.resource.samplelevel.v4f32.tdx.Texture_v4f32_0_0_0_2t.tdx.Sampler_0t.v2f32.v2i32(target("dx.Texture", <4 x float>, 0, 0, 0, 2), target("dx.Sampler", 0), <2 x float>, float, <2 x i32>) #6

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.Texture_v4f32_1_0_0_2t.v2i32(target("dx.Texture", <4 x float>, 1, 0, 0, 2), <2 x i32>) #0

attributes #0 = { convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #2 = { convergent nofree noinline norecurse nosync nounwind "frame-pointer"="all" "hlsl.numthreads"="8,8,1" "hlsl.shader"="compute" "no-signed-zeros-fp-math"="false" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { mustprogress nofree nosync nounwind willreturn memory(none) }
attributes #4 = { convergent mustprogress nocallback nofree nosync nounwind willreturn }
attributes #5 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #6 = { mustprogress nocallback nofree nosync nounwind willreturn memory(read) }

!hlsl.cbs = !{!0}
!dx.valver = !{!1}
!llvm.module.flags = !{!2}
!llvm.ident = !{!3}
!llvm.errno.tbaa = !{!4}

!0 = !{ptr @Settings.cb, ptr addrspace(2) @Weights, ptr addrspace(2) @Gain, ptr addrspace(2) @Shift}
!1 = !{i32 1, i32 8}
!2 = !{i32 7, !"frame-pointer", i32 2}
!3 = !{!"clang version 23.1.3 (https://github.com/conda-forge/clangdev-feedstock 846d5eb2556c29463558d2bae20a3ef40192f71e)"}
!4 = !{!5, !6, i64 0}
!5 = !{!"__libc_errno", !6, i64 0}
!6 = !{!"int", !7, i64 0}
!7 = !{!"omnipotent char", !8, i64 0}
!8 = !{!"Simple C++ TBAA"}
!9 = !{!10, !12}
!10 = distinct !{!10, !11, !"_ZN4hlsl9Texture2DIDv4_fE13GetDimensionsERjS3_: argument 0"}
!11 = distinct !{!11, !"_ZN4hlsl9Texture2DIDv4_fE13GetDimensionsERjS3_"}
!12 = distinct !{!12, !11, !"_ZN4hlsl9Texture2DIDv4_fE13GetDimensionsERjS3_: argument 1"}
!13 = !{!7, !7, i64 0}
!14 = distinct !{!14, !15}
!15 = !{!"llvm.loop.mustprogress"}
!16 = distinct !{!16, !15}
!17 = !{!18, !18, i64 0}
!18 = !{!"float", !7, i64 0}
