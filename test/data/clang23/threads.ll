; ModuleID = 'threads.hlsl'
source_filename = "threads.hlsl"
target datalayout = "e-m:e-ve-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxilv1.6-unknown-shadermodel6.6-compute"

@.str = private unnamed_addr constant [4 x i8] c"Out\00", align 1
@.str.2 = private unnamed_addr constant [7 x i8] c"Counts\00", align 1
@Seen = external hidden addrspace(3) global i32, align 4

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare token @llvm.experimental.convergence.entry() #0

; Function Attrs: convergent mustprogress nofree noinline norecurse nosync nounwind willreturn
define void @main() local_unnamed_addr #1 {
  %1 = tail call token @llvm.experimental.convergence.entry()
  %2 = tail call target("dx.Texture", i32, 1, 0, 0, 2) @llvm.dx.resource.handlefrombinding.tdx.Texture_i32_1_0_0_2t(i32 0, i32 1, i32 1, i32 0, ptr nonnull @.str.2)
  %3 = tail call i32 @llvm.dx.thread.id.in.group(i32 0)
  %4 = insertelement <2 x i32> poison, i32 %3, i64 0
  %5 = tail call i32 @llvm.dx.thread.id.in.group(i32 1)
  %6 = insertelement <2 x i32> %4, i32 %5, i64 1
  call void @llvm.dx.group.memory.barrier() [ "convergencectrl"(token %1) ]
  call void @llvm.dx.device.memory.barrier() [ "convergencectrl"(token %1) ]
  call void @llvm.dx.device.memory.barrier.with.group.sync() [ "convergencectrl"(token %1) ]
  call void @llvm.dx.all.memory.barrier() [ "convergencectrl"(token %1) ]
  call void @llvm.dx.all.memory.barrier.with.group.sync() [ "convergencectrl"(token %1) ]
  %7 = call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.Texture_i32_1_0_0_2t.v2i32(target("dx.Texture", i32, 1, 0, 0, 2) %2, <2 x i32> %6) [ "convergencectrl"(token %1) ]
  %8 = tail call i32 @llvm.dx.interlocked.add.i32.p0(ptr nonnull %7, i32 1)
  %9 = tail call i32 @llvm.dx.interlocked.or.i32.p3(ptr addrspace(3) @Seen, i32 %8)
  %10 = call i32 @llvm.dx.quad.read.across.x.i32(i32 %9) [ "convergencectrl"(token %1) ]
  %11 = call i32 @llvm.dx.quad.read.across.y.i32(i32 %10) [ "convergencectrl"(token %1) ]
  %12 = call i32 @llvm.dx.quad.read.across.diagonal.i32(i32 %11) [ "convergencectrl"(token %1) ]
  %13 = call i32 @llvm.dx.wave.prefix.usum.i32(i32 %12) [ "convergencectrl"(token %1) ]
  %14 = call i32 @llvm.dx.wave.prefix.uproduct.i32(i32 %13) [ "convergencectrl"(token %1) ]
  %15 = call i32 @llvm.dx.wave.prefix.sum.i32(i32 %14) [ "convergencectrl"(token %1) ]
  %16 = call i32 @llvm.dx.wave.uproduct.i32(i32 %15) [ "convergencectrl"(token %1) ]
  %17 = call i32 @llvm.dx.wave.reduce.and.i32(i32 %16) [ "convergencectrl"(token %1) ]
  %18 = call i32 @llvm.dx.wave.reduce.xor.i32(i32 %17) [ "convergencectrl"(token %1) ]
  %19 = call i1 @llvm.dx.wave.all.equal.i32(i32 %18) [ "convergencectrl"(token %1) ]
  %20 = call i32 @llvm.dx.wave.prefix.bit.count(i1 %19) [ "convergencectrl"(token %1) ]
  br label %21

21:                                               ; preds = %0
  %22 = tail call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_i32_1_0t(i32 0, i32 0, i32 1, i32 0, ptr nonnull @.str)
  %23 = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %1) ]
  %24 = call i32 @llvm.dx.wave.reduce.or.i32(i32 %20) [ "convergencectrl"(token %23) ]
  %25 = call i32 @llvm.dx.wave.reduce.or.i32(i32 %24) [ "convergencectrl"(token %23) ]
  %26 = tail call i32 @llvm.dx.flattened.thread.id.in.group()
  %27 = uitofp reassoc nnan ninf nsz arcp afn i32 %25 to float
  %28 = tail call i32 @llvm.dx.legacyf32tof16.f32(float %27)
  %29 = call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_i32_1_0t.i32(target("dx.RawBuffer", i32, 1, 0) %22, i32 %26) [ "convergencectrl"(token %1) ]
  store i32 %28, ptr %29, align 4, !tbaa !8
  ret void
}

; Function Attrs: mustprogress nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.dx.thread.id.in.group(i32) #2

; Function Attrs: mustprogress nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.dx.flattened.thread.id.in.group() #2

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.dx.group.memory.barrier() #3

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.dx.device.memory.barrier() #3

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.dx.device.memory.barrier.with.group.sync() #3

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.dx.all.memory.barrier() #3

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.dx.all.memory.barrier.with.group.sync() #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare i32 @llvm.dx.interlocked.add.i32.p0(ptr, i32) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare i32 @llvm.dx.interlocked.or.i32.p3(ptr addrspace(3), i32) #4

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.dx.quad.read.across.x.i32(i32) #0

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.dx.quad.read.across.y.i32(i32) #0

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.dx.quad.read.across.diagonal.i32(i32) #0

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.dx.wave.prefix.usum.i32(i32) #0

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.dx.wave.prefix.uproduct.i32(i32) #0

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.dx.wave.prefix.sum.i32(i32) #0

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.dx.wave.uproduct.i32(i32) #0

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.dx.wave.reduce.and.i32(i32) #0

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.dx.wave.reduce.xor.i32(i32) #0

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare i1 @llvm.dx.wave.all.equal.i32(i32) #0

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.dx.wave.prefix.bit.count(i1) #0

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare token @llvm.experimental.convergence.loop() #0

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.dx.wave.reduce.or.i32(i32) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.dx.legacyf32tof16.f32(float) #5

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_i32_1_0t(i32, i32, i32, i32, ptr) #5

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.Texture", i32, 1, 0, 0, 2) @llvm.dx.resource.handlefrombinding.tdx.Texture_i32_1_0_0_2t(i32, i32, i32, i32, ptr) #5

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.Texture_i32_1_0_0_2t.v2i32(target("dx.Texture", i32, 1, 0, 0, 2), <2 x i32>) #0

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_i32_1_0t.i32(target("dx.RawBuffer", i32, 1, 0), i32) #0

attributes #0 = { convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #1 = { convergent mustprogress nofree noinline norecurse nosync nounwind willreturn "frame-pointer"="all" "hlsl.numthreads"="2,2,1" "hlsl.shader"="compute" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { mustprogress nofree nosync nounwind willreturn memory(none) }
attributes #3 = { convergent mustprogress nocallback nofree nosync nounwind willreturn }
attributes #4 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #5 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }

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
!8 = !{!5, !5, i64 0}
