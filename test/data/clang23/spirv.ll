source_filename = "spirv.hlsl"
target datalayout = "e-ve-i64:64-n8:16:32:64-G10"
target triple = "spirv1.6-unknown-vulkan1.3-compute"
%__cblayout_Scene = type <{ float, <2 x float>, target("spirv.Padding", 4), <{ [1 x <{ %Light, target("spirv.Padding", 8) }>], %Light }>, target("spirv.Padding", 8), <{ [1 x <{ <3 x float>, target("spirv.Padding", 4) }>], <3 x float> }>, target("spirv.Padding", 4), <{ [1 x <{ <3 x float>, target("spirv.Padding", 4) }>], <3 x float> }> }>
%Light = type <{ <3 x float>, target("spirv.Padding", 4), <4 x float>, <2 x float> }>
%struct.Light = type { <3 x float>, <4 x float>, <2 x float> }
@Scene.cb = internal global target("spirv.VulkanBuffer", %__cblayout_Scene, 2, 0) poison
@gain = external hidden local_unnamed_addr addrspace(12) global float, align 4
@shift = external hidden local_unnamed_addr addrspace(12) global <2 x float>, align 4
@lights = external hidden local_unnamed_addr addrspace(12) global <{ [1 x <{ %Light, target("spirv.Padding", 8) }>], %Light }>, align 1
@tints = external hidden local_unnamed_addr addrspace(12) global <{ [1 x <{ <3 x float>, target("spirv.Padding", 4) }>], <3 x float> }>, align 4
@warp = external hidden local_unnamed_addr addrspace(12) global <{ [1 x <{ <3 x float>, target("spirv.Padding", 4) }>], <3 x float> }>, align 4
@Scene.str = private unnamed_addr constant [6 x i8] c"Scene\00", align 1
@.str = private unnamed_addr constant [7 x i8] c"copies\00", align 1
@.str.2 = private unnamed_addr constant [7 x i8] c"tinted\00", align 1
@.str.4 = private unnamed_addr constant [5 x i8] c"rows\00", align 1
@staged = external hidden local_unnamed_addr addrspace(3) global [2 x %struct.Light], align 1
@llvm.compiler.used = appending addrspace(10) global [1 x ptr] [ptr @Scene.cb], section "llvm.metadata"
declare target("spirv.VulkanBuffer", %__cblayout_Scene, 2, 0) @llvm.spv.resource.handlefrombinding.tspirv.VulkanBuffer_s___cblayout_Scenes_2_0t(i32, i32, i32, i32, ptr) #0
declare token @llvm.experimental.convergence.entry() #1
define hidden spir_func noundef nofpclass(nan inf) <2 x float> @_Z3rowu11matrix_typeILj3ELj2EfEj(<6 x float> noundef nofpclass(nan inf) %0, i32 noundef %1) local_unnamed_addr #2 {
  %3 = zext nneg i32 %1 to i64
  %4 = icmp ult i32 %1, 3
  tail call void @llvm.assume(i1 %4)
  %5 = extractelement <6 x float> %0, i64 %3
  %6 = insertelement <2 x float> poison, float %5, i64 0
  %7 = add nuw nsw i64 %3, 3
  %8 = extractelement <6 x float> %0, i64 %7
  %9 = insertelement <2 x float> %6, float %8, i64 1
  ret <2 x float> %9
}
declare void @llvm.assume(i1 noundef) #3
define void @main() local_unnamed_addr #4 {
  %1 = tail call token @llvm.experimental.convergence.entry()
  %2 = tail call target("spirv.VulkanBuffer", %__cblayout_Scene, 2, 0) @llvm.spv.resource.handlefrombinding.tspirv.VulkanBuffer_s___cblayout_Scenes_2_0t(i32 0, i32 0, i32 1, i32 0, ptr nonnull @Scene.str)
  store target("spirv.VulkanBuffer", %__cblayout_Scene, 2, 0) %2, ptr @Scene.cb, align 8
  %3 = tail call target("spirv.VulkanBuffer", [0 x %struct.Light], 12, 1) @llvm.spv.resource.handlefrombinding.tspirv.VulkanBuffer_a0s_struct.Lights_12_1t(i32 0, i32 1, i32 1, i32 0, ptr nonnull @.str)
  %4 = tail call target("spirv.VulkanBuffer", [0 x <3 x float>], 12, 1) @llvm.spv.resource.handlefrombinding.tspirv.VulkanBuffer_a0v3f32_12_1t(i32 0, i32 2, i32 1, i32 0, ptr nonnull @.str.2)
  %5 = tail call target("spirv.Image", float, 5, 2, 0, 0, 2, 6) @llvm.spv.resource.handlefrombinding.tspirv.Image_f32_5_2_0_0_2_6t(i32 0, i32 3, i32 1, i32 0, ptr nonnull @.str.4)
  %6 = tail call i32 @llvm.spv.flattened.thread.id.in.group()
  %7 = zext i32 %6 to i64
  %8 = getelementptr [48 x i8], ptr addrspace(12) @lights, i64 %7
  %9 = getelementptr inbounds nuw i8, ptr addrspace(12) %8, i64 16
  %10 = load <4 x float>, ptr addrspace(12) %9, align 4, !tbaa !8
  %11 = getelementptr inbounds nuw [36 x i8], ptr addrspace(3) @staged, i64 %7
  %12 = getelementptr inbounds nuw i8, ptr addrspace(3) %11, i64 12
  store <4 x float> %10, ptr addrspace(3) %12, align 1, !tbaa !8
  call void @llvm.spv.group.memory.barrier.with.group.sync() [ "convergencectrl"(token %1) ]
  %13 = load <3 x float>, ptr addrspace(12) %8, align 4, !tbaa !8
  %14 = call noundef align 1 dereferenceable(36) ptr addrspace(11) @llvm.spv.resource.getpointer.p11.tspirv.VulkanBuffer_a0s_struct.Lights_12_1t.i32(target("spirv.VulkanBuffer", [0 x %struct.Light], 12, 1) %3, i32 %6) [ "convergencectrl"(token %1) ]
  store <3 x float> %13, ptr addrspace(11) %14, align 1, !tbaa !8
  %15 = sub i32 1, %6
  %16 = zext i32 %15 to i64
  %17 = getelementptr inbounds nuw [36 x i8], ptr addrspace(3) @staged, i64 %16
  %18 = getelementptr inbounds nuw i8, ptr addrspace(3) %17, i64 12
  %19 = load <4 x float>, ptr addrspace(3) %18, align 1, !tbaa !8
  %20 = getelementptr inbounds nuw i8, ptr addrspace(11) %14, i64 12
  store <4 x float> %19, ptr addrspace(11) %20, align 1, !tbaa !8
  %21 = getelementptr inbounds nuw i8, ptr addrspace(12) %8, i64 32
  %22 = load <2 x float>, ptr addrspace(12) %21, align 4, !tbaa !8
  %23 = load <2 x float>, ptr addrspace(12) @shift, align 4, !tbaa !8
  %24 = fadd reassoc nnan ninf nsz arcp afn <2 x float> %23, %22
  %25 = getelementptr inbounds nuw i8, ptr addrspace(11) %14, i64 28
  store <2 x float> %24, ptr addrspace(11) %25, align 1, !tbaa !8
  %26 = load float, ptr addrspace(12) @gain, align 4, !tbaa !9
  %27 = insertelement <3 x float> poison, float %26, i64 0
  %28 = shufflevector <3 x float> %27, <3 x float> poison, <3 x i32> zeroinitializer
  %29 = getelementptr [16 x i8], ptr addrspace(12) @tints, i64 %7
  %30 = load <3 x float>, ptr addrspace(12) %29, align 16, !tbaa !8
  %31 = fmul reassoc nnan ninf nsz arcp afn <3 x float> %28, %30
  %32 = call noundef align 4 dereferenceable(12) ptr addrspace(11) @llvm.spv.resource.getpointer.p11.tspirv.VulkanBuffer_a0v3f32_12_1t.i32(target("spirv.VulkanBuffer", [0 x <3 x float>], 12, 1) %4, i32 %6) [ "convergencectrl"(token %1) ]
  store <3 x float> %31, ptr addrspace(11) %32, align 4, !tbaa !8
  %33 = load <3 x float>, ptr addrspace(12) @warp, align 4
  %34 = load <3 x float>, ptr addrspace(12) getelementptr inbounds nuw (i8, ptr addrspace(12) @warp, i64 16), align 4
  %35 = shufflevector <3 x float> %33, <3 x float> %34, <6 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5>
  %36 = icmp ult i32 %6, 3
  tail call void @llvm.assume(i1 %36)
  %37 = extractelement <6 x float> %35, i64 %7
  %38 = insertelement <2 x float> poison, float %37, i64 0
  %39 = add nuw nsw i64 %7, 3
  %40 = extractelement <6 x float> %35, i64 %39
  %41 = insertelement <2 x float> %38, float %40, i64 1
  %42 = call noundef align 4 dereferenceable(8) ptr addrspace(11) @llvm.spv.resource.getpointer.p11.tspirv.Image_f32_5_2_0_0_2_6t.i32(target("spirv.Image", float, 5, 2, 0, 0, 2, 6) %5, i32 %6) [ "convergencectrl"(token %1) ]
  store <2 x float> %41, ptr addrspace(11) %42, align 4, !tbaa !8
  ret void
}
declare i32 @llvm.spv.flattened.thread.id.in.group() #5
declare void @llvm.spv.group.memory.barrier.with.group.sync() #6
declare target("spirv.VulkanBuffer", [0 x %struct.Light], 12, 1) @llvm.spv.resource.handlefrombinding.tspirv.VulkanBuffer_a0s_struct.Lights_12_1t(i32, i32, i32, i32, ptr) #0
declare target("spirv.VulkanBuffer", [0 x <3 x float>], 12, 1) @llvm.spv.resource.handlefrombinding.tspirv.VulkanBuffer_a0v3f32_12_1t(i32, i32, i32, i32, ptr) #0
declare target("spirv.Image", float, 5, 2, 0, 0, 2, 6) @llvm.spv.resource.handlefrombinding.tspirv.Image_f32_5_2_0_0_2_6t(i32, i32, i32, i32, ptr) #0
declare ptr addrspace(11) @llvm.spv.resource.getpointer.p11.tspirv.VulkanBuffer_a0s_struct.Lights_12_1t.i32(target("spirv.VulkanBuffer", [0 x %struct.Light], 12, 1), i32) #1
declare ptr addrspace(11) @llvm.spv.resource.getpointer.p11.tspirv.VulkanBuffer_a0v3f32_12_1t.i32(target("spirv.VulkanBuffer", [0 x <3 x float>], 12, 1), i32) #1
declare ptr addrspace(11) @llvm.spv.resource.getpointer.p11.tspirv.Image_f32_5_2_0_0_2_6t.i32(target("spirv.Image", float, 5, 2, 0, 0, 2, 6), i32) #1
attributes #0 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #1 = { convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #2 = { alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(inaccessiblemem: write) "frame-pointer"="all" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
attributes #4 = { convergent mustprogress nofree noinline norecurse nosync nounwind willreturn "frame-pointer"="all" "hlsl.numthreads"="2,1,1" "hlsl.shader"="compute" "no-signed-zeros-fp-math"="false" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #5 = { mustprogress nofree nosync nounwind willreturn memory(none) }
attributes #6 = { convergent mustprogress nocallback nofree nosync nounwind willreturn }
!hlsl.cbs = !{!0}
!llvm.module.flags = !{!1}
!llvm.ident = !{!2}
!llvm.errno.tbaa = !{!3}
!0 = !{ptr @Scene.cb, ptr addrspace(12) @gain, ptr addrspace(12) @shift, ptr addrspace(12) @lights, ptr addrspace(12) @tints, ptr addrspace(12) @warp}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!"clang version 23.1.3 (https://github.com/conda-forge/clangdev-feedstock 846d5eb2556c29463558d2bae20a3ef40192f71e)"}
!3 = !{!4, !5, i64 0}
!4 = !{!"__libc_errno", !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C++ TBAA"}
!8 = !{!6, !6, i64 0}
!9 = !{!10, !10, i64 0}
!10 = !{!"float", !6, i64 0}
