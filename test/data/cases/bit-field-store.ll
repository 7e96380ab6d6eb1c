; Must lower and change only the named bit-field (clang stores an i8 or i16; the element is one right-sized word).
; EXPECT: valid
; RUNS: cpu driver
; LACKS: needs (16-bit types|minimum precision)
source_filename = "bit-field-store.hlsl"
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v48:16:16-v96:32:32-v192:64:64"
target triple = "dxilv1.0-unknown-shadermodel6.0-compute"

%struct.Texel = type { i8, i8, i16 }

@.str = private unnamed_addr constant [3 x i8] c"px\00", align 1

define void @main() local_unnamed_addr #0 {
  %1 = tail call target("dx.RawBuffer", %struct.Texel, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_s_struct.Texels_1_0t(i32 0, i32 0, i32 1, i32 0, ptr nonnull @.str)
  %2 = tail call i32 @llvm.dx.flattened.thread.id.in.group()
  %3 = tail call noundef nonnull align 1 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_s_struct.Texels_1_0t(target("dx.RawBuffer", %struct.Texel, 1, 0) %1, i32 %2)
  %4 = getelementptr inbounds nuw i8, ptr %3, i32 1
  %5 = trunc i32 %2 to i8
  %6 = add i8 %5, 2
  store i8 %6, ptr %4, align 1
  ret void
}

declare i32 @llvm.dx.flattened.thread.id.in.group() #1

declare target("dx.RawBuffer", %struct.Texel, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_s_struct.Texels_1_0t(i32, i32, i32, i32, ptr) #2

declare ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_s_struct.Texels_1_0t(target("dx.RawBuffer", %struct.Texel, 1, 0), i32) #2

attributes #0 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(write, inaccessiblemem: none, target_mem0: none, target_mem1: none) "frame-pointer"="all" "hlsl.numthreads"="2,1,1" "hlsl.shader"="compute" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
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
