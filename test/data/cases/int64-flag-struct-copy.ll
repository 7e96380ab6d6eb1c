; The source has no 64-bit type, so no i64 may remain and the Int64Ops flag (0x100000) must be clear.
; EXPECT: valid
; RUNS: cpu driver
; LACKS: needs 64-bit integers
source_filename = "int64-flag-struct-copy.hlsl"
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v48:16:16-v96:32:32-v192:64:64"
target triple = "dxilv1.0-unknown-shadermodel6.0-compute"

%struct.Key = type { i32, float }

@.str = private unnamed_addr constant [5 x i8] c"from\00", align 1
@.str.2 = private unnamed_addr constant [3 x i8] c"to\00", align 1

define void @main() local_unnamed_addr #0 {
  %1 = tail call target("dx.RawBuffer", %struct.Key, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_s_struct.Keys_0_0t(i32 0, i32 0, i32 1, i32 0, ptr nonnull @.str)
  %2 = tail call target("dx.RawBuffer", %struct.Key, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_s_struct.Keys_1_0t(i32 0, i32 0, i32 1, i32 0, ptr nonnull @.str.2)
  %3 = tail call i32 @llvm.dx.flattened.thread.id.in.group()
  %4 = sub i32 1, %3
  %5 = tail call noundef nonnull align 1 dereferenceable(8) ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_s_struct.Keys_0_0t(target("dx.RawBuffer", %struct.Key, 0, 0) %1, i32 %4)
  %6 = tail call noundef nonnull align 1 dereferenceable(8) ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_s_struct.Keys_1_0t(target("dx.RawBuffer", %struct.Key, 1, 0) %2, i32 %3)
  %7 = load i64, ptr %5, align 1
  store i64 %7, ptr %6, align 1
  ret void
}

declare i32 @llvm.dx.flattened.thread.id.in.group() #1

declare target("dx.RawBuffer", %struct.Key, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_s_struct.Keys_0_0t(i32, i32, i32, i32, ptr) #2

declare target("dx.RawBuffer", %struct.Key, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_s_struct.Keys_1_0t(i32, i32, i32, i32, ptr) #2

declare ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_s_struct.Keys_1_0t(target("dx.RawBuffer", %struct.Key, 1, 0), i32) #2

declare ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_s_struct.Keys_0_0t(target("dx.RawBuffer", %struct.Key, 0, 0), i32) #2

attributes #0 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) "frame-pointer"="all" "hlsl.numthreads"="2,1,1" "hlsl.shader"="compute" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #1 = { mustprogress nofree nosync nounwind willreturn memory(none) }
attributes #2 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }

!llvm.module.flags = !{!0, !1}
!dx.valver = !{!2}
!llvm.ident = !{!3}
!llvm.errno.tbaa = !{!4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 1, i32 8}
!3 = !{!"Debian clang version 22.1.8"}
!4 = !{!5, !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C++ TBAA"}
