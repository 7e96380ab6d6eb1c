; Right: offsets from nested loops, a constant table and a local array are constants once the loops are unrolled (clang 23, -Od).
; EXPECT: valid
; RUNS: driver
; HAS: (?s)i32 0, i32 -1, i32 undef\).*i32 1, i32 -1, i32 undef\).*i32 0, i32 -2, i32 undef\).*i32 2, i32 1, i32 undef\).*i32 -1, i32 0, i32 undef\)
source_filename = "offset-from-table.hlsl"
target datalayout = "e-m:e-ve-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxilv1.0-unknown-shadermodel6.0-compute"
%"class.hlsl::Texture2D" = type { target("dx.Texture", float, 0, 0, 0, 2), %"struct.hlsl::Texture2D<float>::mips_type" }
%"struct.hlsl::Texture2D<float>::mips_type" = type { target("dx.Texture", float, 0, 0, 0, 2) }
%"class.hlsl::RWStructuredBuffer" = type { target("dx.RawBuffer", float, 1, 0), target("dx.RawBuffer", float, 1, 0) }
@_ZL5image = internal global %"class.hlsl::Texture2D" poison, align 4
@.str = private unnamed_addr constant [6 x i8] c"image\00", align 1
@_ZL6result = internal global %"class.hlsl::RWStructuredBuffer" poison, align 4
@.str.2 = private unnamed_addr constant [7 x i8] c"result\00", align 1
@_ZL4taps = internal constant [3 x <2 x i32>] [<2 x i32> <i32 -1, i32 0>, <2 x i32> <i32 2, i32 1>, <2 x i32> <i32 0, i32 -2>], align 4
declare token @llvm.experimental.convergence.entry() #0
define void @main() #1 {
  %1 = alloca ptr, align 4
  %2 = alloca ptr, align 4
  %3 = alloca ptr, align 4
  %4 = alloca ptr, align 4
  %5 = alloca ptr, align 4
  %6 = alloca ptr, align 4
  %7 = alloca ptr, align 4
  %8 = alloca ptr, align 4
  %9 = alloca ptr, align 4
  %10 = alloca ptr, align 4
  %11 = alloca ptr, align 4
  %12 = alloca i32, align 4
  %13 = alloca i32, align 4
  %14 = alloca i32, align 4
  %15 = alloca i32, align 4
  %16 = alloca ptr, align 4
  %17 = alloca i32, align 4
  %18 = alloca %"class.hlsl::RWStructuredBuffer", align 4
  %19 = alloca ptr, align 4
  %20 = alloca i32, align 4
  %21 = alloca i32, align 4
  %22 = alloca i32, align 4
  %23 = alloca i32, align 4
  %24 = alloca ptr, align 4
  %25 = alloca %"class.hlsl::Texture2D", align 4
  %26 = alloca ptr, align 4
  %27 = alloca i32, align 4
  %28 = alloca ptr, align 4
  %29 = alloca <3 x i32>, align 4
  %30 = alloca <2 x i32>, align 4
  %31 = alloca ptr, align 4
  %32 = alloca <3 x i32>, align 4
  %33 = alloca <2 x i32>, align 4
  %34 = alloca float, align 4
  %35 = alloca i32, align 4
  %36 = alloca i32, align 4
  %37 = alloca [3 x <2 x i32>], align 4
  %38 = alloca i32, align 4
  %39 = alloca i32, align 4
  %40 = call token @llvm.experimental.convergence.entry()
  call void @llvm.experimental.noalias.scope.decl(metadata !4)
  store ptr @_ZL5image, ptr %19, align 4, !noalias !4
  store i32 0, ptr %20, align 4, !noalias !4
  store i32 0, ptr %21, align 4, !noalias !4
  store i32 1, ptr %22, align 4, !noalias !4
  store i32 0, ptr %23, align 4, !noalias !4
  store ptr @.str, ptr %24, align 4, !noalias !4
  store ptr %25, ptr %10, align 4
  %41 = load ptr, ptr %10, align 4
  %42 = getelementptr inbounds nuw %"class.hlsl::Texture2D", ptr %41, i32 0, i32 1
  store ptr %42, ptr %6, align 4
  %43 = load ptr, ptr %6, align 4
  store target("dx.Texture", float, 0, 0, 0, 2) poison, ptr %43, align 4
  store target("dx.Texture", float, 0, 0, 0, 2) poison, ptr %41, align 4
  %44 = load i32, ptr %20, align 4, !noalias !4
  %45 = load i32, ptr %21, align 4, !noalias !4
  %46 = load i32, ptr %22, align 4, !noalias !4
  %47 = load i32, ptr %23, align 4, !noalias !4
  %48 = load ptr, ptr %24, align 4, !noalias !4
  %49 = call target("dx.Texture", float, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding.tdx.Texture_f32_0_0_0_2t(i32 %45, i32 %44, i32 %46, i32 %47, ptr %48)
  store target("dx.Texture", float, 0, 0, 0, 2) %49, ptr %25, align 4, !noalias !4
  %50 = load target("dx.Texture", float, 0, 0, 0, 2), ptr %25, align 4, !noalias !4
  %51 = getelementptr inbounds nuw %"class.hlsl::Texture2D", ptr %25, i32 0, i32 1
  store target("dx.Texture", float, 0, 0, 0, 2) %50, ptr %51, align 4, !noalias !4
  store ptr @_ZL5image, ptr %8, align 4
  store ptr %25, ptr %9, align 4
  %52 = load ptr, ptr %8, align 4
  %53 = getelementptr inbounds nuw %"class.hlsl::Texture2D", ptr %52, i32 0, i32 1
  store ptr %53, ptr %7, align 4
  %54 = load ptr, ptr %7, align 4
  store target("dx.Texture", float, 0, 0, 0, 2) poison, ptr %54, align 4
  %55 = load ptr, ptr %9, align 4, !nonnull !7, !align !8
  %56 = load target("dx.Texture", float, 0, 0, 0, 2), ptr %55, align 4
  store target("dx.Texture", float, 0, 0, 0, 2) %56, ptr %52, align 4
  %57 = load ptr, ptr %9, align 4, !nonnull !7, !align !8
  %58 = getelementptr inbounds nuw %"class.hlsl::Texture2D", ptr %57, i32 0, i32 1
  %59 = getelementptr inbounds nuw %"class.hlsl::Texture2D", ptr %52, i32 0, i32 1
  store ptr %59, ptr %4, align 4
  store ptr %58, ptr %5, align 4
  %60 = load ptr, ptr %4, align 4
  %61 = load ptr, ptr %5, align 4, !nonnull !7, !align !8
  %62 = load target("dx.Texture", float, 0, 0, 0, 2), ptr %61, align 4
  store target("dx.Texture", float, 0, 0, 0, 2) %62, ptr %60, align 4
  call void @llvm.experimental.noalias.scope.decl(metadata !9)
  store ptr @_ZL6result, ptr %11, align 4, !noalias !9
  store i32 0, ptr %12, align 4, !noalias !9
  store i32 0, ptr %13, align 4, !noalias !9
  store i32 1, ptr %14, align 4, !noalias !9
  store i32 0, ptr %15, align 4, !noalias !9
  store ptr @.str.2, ptr %16, align 4, !noalias !9
  store i32 0, ptr %17, align 4, !noalias !9
  store ptr %18, ptr %3, align 4
  %63 = load ptr, ptr %3, align 4
  store target("dx.RawBuffer", float, 1, 0) poison, ptr %63, align 4
  %64 = load i32, ptr %12, align 4, !noalias !9
  %65 = load i32, ptr %13, align 4, !noalias !9
  %66 = load i32, ptr %14, align 4, !noalias !9
  %67 = load i32, ptr %15, align 4, !noalias !9
  %68 = load ptr, ptr %16, align 4, !noalias !9
  %69 = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_f32_1_0t(i32 %65, i32 %64, i32 %66, i32 %67, ptr %68)
  store target("dx.RawBuffer", float, 1, 0) %69, ptr %18, align 4, !noalias !9
  %70 = load target("dx.RawBuffer", float, 1, 0), ptr %18, align 4, !noalias !9
  %71 = getelementptr inbounds nuw %"class.hlsl::RWStructuredBuffer", ptr %18, i32 0, i32 1
  store target("dx.RawBuffer", float, 1, 0) %70, ptr %71, align 4, !noalias !9
  store ptr @_ZL6result, ptr %1, align 4
  store ptr %18, ptr %2, align 4
  %72 = load ptr, ptr %1, align 4
  %73 = load ptr, ptr %2, align 4, !nonnull !7, !align !8
  %74 = load target("dx.RawBuffer", float, 1, 0), ptr %73, align 4
  store target("dx.RawBuffer", float, 1, 0) %74, ptr %72, align 4
  %75 = load ptr, ptr %2, align 4, !nonnull !7, !align !8
  %76 = getelementptr inbounds nuw %"class.hlsl::RWStructuredBuffer", ptr %75, i32 0, i32 1
  %77 = load target("dx.RawBuffer", float, 1, 0), ptr %76, align 4
  %78 = getelementptr inbounds nuw %"class.hlsl::RWStructuredBuffer", ptr %72, i32 0, i32 1
  store target("dx.RawBuffer", float, 1, 0) %77, ptr %78, align 4
  store float 0.000000e+00, ptr %34, align 4
  store i32 0, ptr %35, align 4
  br label %79
79:                                               ; preds = %106, %0
  %80 = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %40) ]
  %81 = load i32, ptr %35, align 4
  %82 = icmp slt i32 %81, 2
  br i1 %82, label %83, label %109
83:                                               ; preds = %79
  store i32 0, ptr %36, align 4
  br label %84
84:                                               ; preds = %89, %83
  %85 = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %80) ]
  %86 = load i32, ptr %36, align 4
  %87 = load i32, ptr %35, align 4
  %88 = icmp sle i32 %86, %87
  br i1 %88, label %89, label %106
89:                                               ; preds = %84
  %90 = load float, ptr %34, align 4
  %91 = load i32, ptr %36, align 4
  %92 = insertelement <2 x i32> poison, i32 %91, i32 0
  %93 = load i32, ptr %35, align 4
  %94 = sub nsw i32 0, %93
  %95 = insertelement <2 x i32> %92, i32 %94, i32 1
  store ptr @_ZL5image, ptr %31, align 4
  store <3 x i32> <i32 1, i32 2, i32 0>, ptr %32, align 4
  store <2 x i32> %95, ptr %33, align 4
  %96 = load ptr, ptr %31, align 4
  %97 = load target("dx.Texture", float, 0, 0, 0, 2), ptr %96, align 4
  %98 = load <3 x i32>, ptr %32, align 4
  %99 = shufflevector <3 x i32> %98, <3 x i32> poison, <2 x i32> <i32 0, i32 1>
  %100 = extractelement <3 x i32> %98, i64 2
  %101 = load <2 x i32>, ptr %33, align 4
  %102 = call reassoc nnan ninf nsz arcp afn noundef nofpclass(nan inf) float @llvm.dx.resource.load.level.f32.tdx.Texture_f32_0_0_0_2t.v2i32.i32.v2i32(target("dx.Texture", float, 0, 0, 0, 2) %97, <2 x i32> %99, i32 %100, <2 x i32> %101)
  %103 = call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float 3.000000e+00, float %90, float %102)
  store float %103, ptr %34, align 4
  %104 = load i32, ptr %36, align 4
  %105 = add nsw i32 %104, 1
  store i32 %105, ptr %36, align 4
  br label %84, !llvm.loop !12
106:                                              ; preds = %84
  %107 = load i32, ptr %35, align 4
  %108 = add nsw i32 %107, 1
  store i32 %108, ptr %35, align 4
  br label %79, !llvm.loop !15
109:                                              ; preds = %79
  store i32 0, ptr %38, align 4
  br label %110
110:                                              ; preds = %114, %109
  %111 = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %40) ]
  %112 = load i32, ptr %38, align 4
  %113 = icmp slt i32 %112, 3
  br i1 %113, label %114, label %123
114:                                              ; preds = %110
  %115 = load i32, ptr %38, align 4
  %116 = sub nsw i32 2, %115
  %117 = getelementptr inbounds [3 x <2 x i32>], ptr @_ZL4taps, i32 0, i32 %116
  %118 = load <2 x i32>, ptr %117, align 4
  %119 = load i32, ptr %38, align 4
  %120 = getelementptr inbounds [3 x <2 x i32>], ptr %37, i32 0, i32 %119
  store <2 x i32> %118, ptr %120, align 4
  %121 = load i32, ptr %38, align 4
  %122 = add nsw i32 %121, 1
  store i32 %122, ptr %38, align 4
  br label %110, !llvm.loop !16
123:                                              ; preds = %110
  store i32 0, ptr %39, align 4
  br label %124
124:                                              ; preds = %132, %123
  %125 = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %40) ]
  %126 = load i32, ptr %39, align 4
  %127 = icmp slt i32 %126, 3
  br i1 %127, label %128, label %147
128:                                              ; preds = %124
  %129 = load float, ptr %34, align 4
  %130 = fcmp reassoc nnan ninf nsz arcp afn olt float %129, 0.000000e+00
  br i1 %130, label %131, label %132
131:                                              ; preds = %128
  br label %147
132:                                              ; preds = %128
  %133 = load float, ptr %34, align 4
  %134 = load i32, ptr %39, align 4
  %135 = getelementptr inbounds [3 x <2 x i32>], ptr %37, i32 0, i32 %134
  %136 = load <2 x i32>, ptr %135, align 4
  store ptr @_ZL5image, ptr %28, align 4
  store <3 x i32> <i32 1, i32 2, i32 0>, ptr %29, align 4
  store <2 x i32> %136, ptr %30, align 4
  %137 = load ptr, ptr %28, align 4
  %138 = load target("dx.Texture", float, 0, 0, 0, 2), ptr %137, align 4
  %139 = load <3 x i32>, ptr %29, align 4
  %140 = shufflevector <3 x i32> %139, <3 x i32> poison, <2 x i32> <i32 0, i32 1>
  %141 = extractelement <3 x i32> %139, i64 2
  %142 = load <2 x i32>, ptr %30, align 4
  %143 = call reassoc nnan ninf nsz arcp afn noundef nofpclass(nan inf) float @llvm.dx.resource.load.level.f32.tdx.Texture_f32_0_0_0_2t.v2i32.i32.v2i32(target("dx.Texture", float, 0, 0, 0, 2) %138, <2 x i32> %140, i32 %141, <2 x i32> %142)
  %144 = call reassoc nnan ninf nsz arcp afn float @llvm.fmuladd.f32(float 3.000000e+00, float %133, float %143)
  store float %144, ptr %34, align 4
  %145 = load i32, ptr %39, align 4
  %146 = add nsw i32 %145, 1
  store i32 %146, ptr %39, align 4
  br label %124, !llvm.loop !17
147:                                              ; preds = %124, %131
  %148 = load float, ptr %34, align 4
  store ptr @_ZL6result, ptr %26, align 4
  store i32 0, ptr %27, align 4
  %149 = load ptr, ptr %26, align 4
  %150 = load target("dx.RawBuffer", float, 1, 0), ptr %149, align 4
  %151 = load i32, ptr %27, align 4
  %152 = call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_f32_1_0t.i32(target("dx.RawBuffer", float, 1, 0) %150, i32 %151) [ "convergencectrl"(token %40) ]
  store float %148, ptr %152, align 4
  ret void
}
declare token @llvm.experimental.convergence.loop() #0
declare float @llvm.fmuladd.f32(float, float, float) #2
declare target("dx.Texture", float, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding.tdx.Texture_f32_0_0_0_2t(i32, i32, i32, i32, ptr) #3
declare target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_f32_1_0t(i32, i32, i32, i32, ptr) #3
declare float @llvm.dx.resource.load.level.f32.tdx.Texture_f32_0_0_0_2t.v2i32.i32.v2i32(target("dx.Texture", float, 0, 0, 0, 2), <2 x i32>, i32, <2 x i32>) #4
declare ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_f32_1_0t.i32(target("dx.RawBuffer", float, 1, 0), i32) #0
declare void @llvm.experimental.noalias.scope.decl(metadata) #5
attributes #0 = { convergent nocallback nofree nosync nounwind willreturn memory(none) }
attributes #1 = { convergent noinline norecurse "frame-pointer"="all" "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nocallback nofree nosync nounwind willreturn memory(none) }
attributes #4 = { nocallback nofree nosync nounwind willreturn memory(read) }
attributes #5 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
!dx.valver = !{!0}
!llvm.module.flags = !{!1, !2}
!llvm.ident = !{!3}
!0 = !{i32 1, i32 8}
!1 = !{i32 4, !"dx.disable_optimizations", i32 1}
!2 = !{i32 7, !"frame-pointer", i32 2}
!3 = !{!"clang version 23.1.3 (https://github.com/conda-forge/clangdev-feedstock 846d5eb2556c29463558d2bae20a3ef40192f71e)"}
!4 = !{!5}
!5 = distinct !{!5, !6, !"_ZN4hlsl9Texture2DIfE19__createFromBindingEjjijPKc: argument 0"}
!6 = distinct !{!6, !"_ZN4hlsl9Texture2DIfE19__createFromBindingEjjijPKc"}
!7 = !{}
!8 = !{i64 4}
!9 = !{!10}
!10 = distinct !{!10, !11, !"_ZN4hlsl18RWStructuredBufferIfE38__createFromBindingWithImplicitCounterEjjijPKcj: argument 0"}
!11 = distinct !{!11, !"_ZN4hlsl18RWStructuredBufferIfE38__createFromBindingWithImplicitCounterEjjijPKcj"}
!12 = distinct !{!12, !13, !14}
!13 = !{!"llvm.loop.mustprogress"}
!14 = !{!"llvm.loop.unroll.disable"}
!15 = distinct !{!15, !13, !14}
!16 = distinct !{!16, !13, !14}
!17 = distinct !{!17, !13, !14}
