; Right: clang 22 leaves only byte offsets of an inout struct. Memory that is exported, or passed to another library, has none.
; EXPECT: valid
; LACKS: getelementptr (inbounds )?(nuw )?i8
source_filename = "export-mixed-members.hlsl"
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v48:16:16-v96:32:32-v192:64:64"
target triple = "dxilv1.6-unknown-shadermodel6.6-library"
%struct.Body = type { float, i32, <3 x float>, [4 x i8], [4 x i32] }
define void @_Z4stepR4Bodyi(ptr noalias noundef nonnull align 1 captures(none) dereferenceable(40) %0, i32 noundef %1) local_unnamed_addr #0 {
  %3 = load float, ptr %0, align 1, !tbaa !8
  %4 = getelementptr inbounds nuw i8, ptr %0, i32 12
  %5 = load float, ptr %4, align 1
  %6 = fadd reassoc nnan ninf nsz arcp afn float %5, %3
  %7 = getelementptr inbounds nuw i8, ptr %0, i32 12
  store float %6, ptr %7, align 4
  %8 = getelementptr inbounds nuw i8, ptr %0, i32 4
  %9 = load i32, ptr %8, align 4, !tbaa !11
  %10 = getelementptr inbounds nuw i8, ptr %0, i32 24
  %11 = getelementptr inbounds i32, ptr %10, i32 %1
  %12 = load i32, ptr %11, align 1, !tbaa !4
  %13 = add nsw i32 %12, %9
  store i32 %13, ptr %11, align 1, !tbaa !4
  ret void
}
define noundef nofpclass(nan inf) float @_Z4calli(i32 noundef %0) local_unnamed_addr #1 {
  %2 = alloca %struct.Body, align 1
  %3 = alloca [4 x float], align 4
  %4 = getelementptr inbounds nuw i8, ptr %2, i32 8
  call void @llvm.lifetime.start.p0(ptr nonnull %2) #4
  call void @llvm.lifetime.start.p0(ptr nonnull %3) #4
  call void @_Z9elsewhereR4BodyA4_f(ptr noalias noundef nonnull align 1 dereferenceable(40) %2, ptr noalias noundef nonnull align 4 %3) #5
  %5 = load <3 x float>, ptr %4, align 1
  call void @llvm.lifetime.end.p0(ptr nonnull %2) #4
  %6 = getelementptr inbounds nuw i8, ptr %3, i32 8
  %7 = load float, ptr %6, align 4
  call void @llvm.lifetime.end.p0(ptr nonnull %3) #4
  %8 = extractelement <3 x float> %5, i64 2
  %9 = fadd reassoc nnan ninf nsz arcp afn float %7, %8
  ret float %9
}
declare void @llvm.lifetime.start.p0(ptr captures(none)) #2
declare hidden void @_Z9elsewhereR4BodyA4_f(ptr noalias noundef nonnull align 1 dereferenceable(40), ptr noalias noundef align 4) local_unnamed_addr #3
declare void @llvm.lifetime.end.p0(ptr captures(none)) #2
attributes #0 = { alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) "frame-pointer"="all" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #1 = { alwaysinline convergent mustprogress norecurse nounwind "frame-pointer"="all" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { convergent "frame-pointer"="all" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #4 = { nounwind }
attributes #5 = { convergent nounwind }
!llvm.module.flags = !{!0, !1}
!dx.valver = !{!2}
!llvm.ident = !{!3}
!llvm.errno.tbaa = !{!4}
!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 1, i32 8}
!3 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!4 = !{!5, !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C++ TBAA"}
!8 = !{!9, !10, i64 0}
!9 = !{!"_ZTS4Body", !10, i64 0, !5, i64 4, !6, i64 8, !6, i64 24}
!10 = !{!"float", !6, i64 0}
!11 = !{!9, !5, i64 4}
