; Every kind of instruction and constant comes back from LLVM's reader as it went in.

; RUN: %finish %s > %t.ll
; RUN: container-driver bitcode %t.ll %t.bc
; RUN: opt -S -data-layout=e-p:32:32 < %t.ll | grep -v '^source_filename' > %t.before
; RUN: opt -S -data-layout=e-p:32:32 < %t.bc | grep -v '^source_filename' > %t.after
; RUN: diff %t.before %t.after

%packed = type <{ i16, double }>

@halves = internal constant [2 x half] [half 0xH3C00, half 0xHFC00], align 2
@bools = internal unnamed_addr constant [2 x i1] [i1 true, i1 false]
@doubles = internal global [2 x double] [double -0.0, double 0x7FF8000000000001], align 8
@longs = internal global [2 x i64] [i64 -9223372036854775808, i64 1]
@mixed = internal global { %packed, <2 x float>, [0 x i32] } { %packed <{ i16 -2, double 0.5 }>, <2 x float> <float 1.0, float undef>, [0 x i32] zeroinitializer }
@shared = addrspace(3) global i64 undef, align 8
@"\01?a name@@3" = external constant %dx.types.Handle

define void @main() nounwind "fp32-denorm-mode"="ftz" "waveops-include-helper-lanes" {
  ret void
}

define internal i32 @integers(i32 %0, i64 %1) noinline {
  %3 = add nuw nsw i32 %0, -2147483648
  %4 = sub nsw i32 %3, 1
  %5 = mul nuw i32 %4, %0
  %6 = udiv exact i32 %5, %0
  %7 = sdiv i32 %6, %0
  %8 = urem i32 %7, %0
  %9 = srem i32 %8, %0
  %10 = shl i32 %9, %0
  %11 = lshr exact i32 %10, %0
  %12 = ashr i32 %11, %0
  %13 = and i32 %12, %0
  %14 = or i32 %13, %0
  %15 = xor i64 %1, -9223372036854775808
  %16 = trunc i64 %15 to i16
  %17 = zext i16 %16 to i32
  %18 = sext i16 %16 to i32
  %19 = icmp sle i32 %17, %18
  %20 = select i1 %19, i32 %14, i32 undef
  ret i32 %20
}

define float @floats(float %0) {
  %2 = fadd fast float %0, 1.5
  %3 = fsub nnan float %2, %0
  %4 = fmul ninf nsz float %3, %0
  %5 = fdiv arcp float %4, %0
  %6 = frem float %5, %0, !dx.precise !0
  %7 = fcmp fast uno float %6, %0
  %8 = fpext float %6 to double
  %9 = fptrunc double %8 to half
  %10 = fptoui half %9 to i32
  %11 = fptosi half %9 to i32
  %12 = uitofp i32 %10 to float
  %13 = sitofp i32 %11 to float
  %14 = bitcast float %13 to i32
  %15 = call i32 @integers(i32 %14, i64 4294967296)
  ret float %12
}

define { i32, float } @aggregates(<4 x float> %0, i32 %1) {
  %3 = extractelement <4 x float> %0, i32 %1
  %4 = insertelement <4 x float> splat (float 2.0), float %3, i32 3
  %5 = shufflevector <4 x float> %4, <4 x float> %0, <2 x i32> <i32 7, i32 0>
  %6 = fcmp olt <2 x float> %5, zeroinitializer
  %7 = select <2 x i1> %6, <2 x float> %5, <2 x float> undef
  %8 = insertvalue { i32, float } undef, float %3, 1
  %9 = extractvalue { i32, float } %8, 1
  ret { i32, float } %8
}

; Unreachable code may use a value before, or in, its definition.
define i32 @unusual(i32 %0) {
  ret i32 %0
2:
  %3 = add i32 %4, 1
  %4 = add i32 %4, %3
  %5 = call i32 @unusual(i32 %6)
  %6 = add i32 %5, 1
  ret i32 %6
}

define void @memory(i64 %0) {
  %2 = alloca [2 x i32], i32 3, align 16
  %3 = getelementptr inbounds [2 x i32], ptr %2, i32 1, i32 1, !dx.nonuniform !0
  store volatile i32 1, ptr %3, align 4
  %4 = load volatile i32, ptr %3, align 2
  store atomic i64 %0, ptr addrspace(3) @shared release, align 8
  %5 = load atomic i64, ptr addrspace(3) @shared syncscope("singlethread") acquire, align 8
  %6 = atomicrmw volatile min ptr addrspace(3) @shared, i64 %5 monotonic, align 8
  %7 = cmpxchg weak ptr addrspace(3) @shared, i64 %5, i64 %6 seq_cst acquire, align 8
  fence acq_rel
  ret void
}

define i32 @control(i32 %0) {
  switch i32 %0, label %8 [
    i32 -1, label %4
    i32 7, label %4
  ], !dx.controlflow.hints !1
2:
  %3 = add i32 %6, %5
  ret i32 %3
4:
  %5 = phi i32 [ 0, %1 ], [ 0, %1 ], [ %6, %4 ]
  %6 = add i32 %5, 1
  %7 = icmp ult i32 %6, %0
  br i1 %7, label %4, label %2, !llvm.loop !2
8:
  unreachable
}

!0 = !{i32 1}
!1 = distinct !{!1, !"dx.controlflow.hints", i32 2}
!2 = distinct !{!2, !3}
!3 = !{!"llvm.loop.unroll.disable"}
