target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%0 = type { i32, %"odd \22name\22" }
%"odd \22name\22" = type <{ i8, half }>
%hidden = type opaque
%pair = type { float, [2 x <3 x i16>] }
%empty = type {}

$shared = comdat any
$biggest = comdat largest

@0 = private unnamed_addr constant [6 x i8] c"a\22\5C\FF\0A\00"
@shared = linkonce_odr global i32 7, comdat, align 4
@other = weak_odr hidden global %pair { float 1.5, [2 x <3 x i16>] [<3 x i16> <i16 1, i16 -2, i16 3>, <3 x i16> zeroinitializer] }, section "data", comdat($biggest)
@"1st" = internal addrspace(3) global [4 x float] undef, align 16
@"a$b" = external externally_initialized constant %hidden
@local = thread_local(initialexec) global %0 { i32 -1, %"odd \22name\22" <{ i8 1, half 0xH3C00 }> }
@imported = external dllimport global %empty
@floats = constant [9 x float] [float 0.0, float -0.0, float 0.5, float 0x3FB99999A0000000, float 0x7FF0000000000000, float 0x7FF8000020000000, float 0x36A0000000000000, float 1.0e10, float 0x47EFFFFFE0000000]
@doubles = constant <4 x double> <double 0.1, double 1.0e300, double 0x1, double 0x400921FB54442D18>
@halves = constant [2 x half] [half 0xH7E00, half 0xH8001]
@bits = common global [2 x i1] zeroinitializer
@wide = constant { i65, i128, i128, i33, i64, i1, i100 } { i65 -2, i128 170141183460469231731687303715884105727, i128 -1000000000000000000000000000, i33 -4294967296, i64 -9223372036854775808, i1 true, i100 0 }
@pointers = global { i32*, i8*, void ()*, float addrspace(3)*, float* } { i32* null, i8* bitcast (i32* @shared to i8*), void ()* @main, float addrspace(3)* getelementptr inbounds ([4 x float], [4 x float] addrspace(3)* @"1st", i32 0, i32 2), float* addrspacecast (float addrspace(3)* getelementptr ([4 x float], [4 x float] addrspace(3)* @"1st", i32 1, i32 7) to float*) }
@sum = global i32 add nuw nsw (i32 ptrtoint (i32* @shared to i32), i32 3)
@quotient = global i32 sdiv exact (i32 ptrtoint (i32* @shared to i32), i32 4)
@product = global float fmul (float uitofp (i32 ptrtoint (i32* @shared to i32) to float), float 2.0)
@choice = global i32 select (i1 icmp ult (i32 ptrtoint (i32* @sum to i32), i32 9), i32 1, i32 2)
@lane = global i32 extractelement (<2 x i32> <i32 1, i32 2>, i32 ptrtoint (i32* @sum to i32))
@lanes = global <2 x i32> insertelement (<2 x i32> <i32 1, i32 2>, i32 5, i32 ptrtoint (i32* @sum to i32))
@missing = extern_weak global i32

define void @main() {
  ret void
}

declare void @many(i32* byval align 8, i32* noalias nocapture nonnull readonly dereferenceable(4), i8 signext inreg, i32* nest dereferenceable_or_null(8), i16 zeroext) #0
declare coldcc noalias i8* @variadic(i8* returned, ...) unnamed_addr #1
declare cc100 void @result(%pair* sret) #2
declare void @llvm.dbg.value(metadata, i64, metadata, metadata) #3
declare void @llvm.dbg.declare(metadata, metadata, metadata) #3

define internal fastcc float @arithmetic(i32 %a, i32, float %x, <4 x float> %"v w") #4 section "code" align 8 {
  %2 = add nuw i32 %a, %0
  %3 = sub nsw i32 %2, 1
  %4 = mul nuw nsw i32 %3, %3
  %5 = udiv exact i32 %4, %a
  %6 = sdiv i32 %5, %a
  %7 = urem i32 %6, %a
  %8 = srem i32 %7, %a
  %9 = shl nsw i32 %8, 2
  %10 = lshr exact i32 %9, 2
  %11 = ashr i32 %10, 2
  %12 = and i32 %11, 255
  %13 = or i32 %12, 256
  %14 = xor i32 %13, -1
  %f1 = fadd fast float %x, 1.0, !dx.precise !0
  %f2 = fsub nnan ninf float %f1, %x, !own.kind !1, !fpmath !2
  %f3 = fmul nsz arcp float %f2, %x
  %f4 = fdiv float %f3, %x
  %f5 = frem float %f4, %x
  %c1 = trunc i32 %14 to i16
  %c2 = zext i16 %c1 to i64
  %c3 = sext i16 %c1 to i32
  %c4 = fptoui float %f5 to i32
  %c5 = fptosi float %f5 to i32
  %c6 = uitofp i32 %c4 to double
  %c7 = sitofp i32 %c5 to half
  %c8 = fptrunc double %c6 to float
  %c9 = fpext half %c7 to float
  %c10 = inttoptr i32 %c3 to i32*
  %c11 = ptrtoint i32* %c10 to i64
  %c12 = bitcast i64 %c11 to <2 x float>
  %c13 = addrspacecast i32* %c10 to i32 addrspace(3)*
  %t1 = icmp sle i32 %a, 4
  %t2 = fcmp fast une <4 x float> %"v w", zeroinitializer
  %t3 = icmp eq i32* %c10, null
  %s1 = select i1 %t1, float %c8, float %c9
  %s2 = select <4 x i1> %t2, <4 x float> %"v w", <4 x float> undef
  %e1 = extractelement <4 x float> %s2, i64 3
  %e2 = insertelement <4 x float> %s2, float %s1, i32 %a
  %e3 = shufflevector <4 x float> %e2, <4 x float> undef, <3 x i32> <i32 0, i32 undef, i32 5>
  %g1 = insertvalue %pair undef, <3 x i16> zeroinitializer, 1, 1
  %g2 = extractvalue %pair %g1, 0
  ret float %g2
}

define void @memory(i32 %n) !own.kind !0 {
  %one = alloca %pair, align 4
  %several = alloca i32, i32 %n
  %two = alloca i8, i64 2, align 1
  %at = getelementptr inbounds %pair, %pair* %one, i32 0, i32 1, i32 %n, i64 2
  %same = getelementptr i32, i32* %several
  %v = load volatile i16, i16* %at, align 2, !range !3, !dx.nonuniform !0
  store i16 %v, i16* %at
  %w = load atomic i32, i32* @shared singlethread acquire, align 4
  store atomic volatile i32 %w, i32* %same release, align 4
  %old = atomicrmw volatile umax i32* @shared, i32 %n seq_cst
  %both = cmpxchg weak volatile i32* @shared, i32 %old, i32 0 singlethread acq_rel monotonic
  fence acquire
  %text = tail call coldcc noalias i8* (i8*, ...) @variadic(i8* nonnull %two, i32 1, float 2.0) #5
  call cc100 void @result(%pair* sret %one)
  %callee = bitcast i8* %text to void ()*
  call void %callee()
  ret void
}

define i32 @flow(i32 %n) {
entry:
  %slot = alloca i32
  call void @llvm.dbg.declare(metadata i32* %slot, metadata !20, metadata !22), !dbg !25
  br label %"the head", !dbg !25

exit:
  %result = add i32 %later, %later, !dbg !26
  call void @llvm.dbg.value(metadata i32 %later, i64 0, metadata !21, metadata !23), !dbg !26
  call void @llvm.dbg.value(metadata i32 5, i64 0, metadata !21, metadata !24), !dbg !25
  ret i32 %result

"the head":
  %count = phi i32 [ 0, %entry ], [ %later, %0 ], [ %later, %"the head" ]
  %later = add i32 %count, 1
  switch i32 %later, label %0 [
    i32 1, label %exit
    i32 -7, label %"the head"
    i32 9, label %1
  ]

  %again = icmp ult i32 %later, %n
  br i1 %again, label %"the head", label %exit, !llvm.loop !4

  unreachable

dead:
  unreachable
}

attributes #0 = { argmemonly nounwind readonly noduplicate convergent cold alignstack=16 "key" "fp32-denorm-mode"="ftz" }
attributes #1 = { alwaysinline inlinehint minsize naked nobuiltin noimplicitfloat nonlazybind noredzone optsize returns_twice uwtable }
attributes #2 = { noinline optnone noreturn ssp safestack sanitize_address sanitize_memory sanitize_thread }
attributes #3 = { nounwind readnone }
attributes #4 = { "only"="strings" }
attributes #5 = { builtin nounwind }

!llvm.dbg.cu = !{!10}
!llvm.module.flags = !{!5}
!dx.shaderModel = !{!6}
!odd\20name = !{!1, !4, !7}
!nothing = !{}

!0 = !{i32 1}
!1 = !{!"a \22string\22\00\FF", null, !{}, i32* @shared, %pair* undef, float 2.5}
!2 = !{float 2.5}
!3 = !{i16 0, i16 9}
!4 = distinct !{!4, !0}
!5 = !{i32 2, !"Debug Info Version", i32 3}
!6 = !{!"lib", i32 6, i32 3}
!7 = !{!8}
!8 = !{!7, i32 2}
!10 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !11, producer: "by hand", isOptimized: true, flags: "-O", runtimeVersion: 0, emissionKind: 1, enums: !{!30}, retainedTypes: !{!33, !40}, subprograms: !{!12}, globals: !{!41}, imports: !{!43})
!11 = !DIFile(filename: "C:\5Cshaders\5Ca.hlsl", directory: "")
!12 = !DISubprogram(name: "flow", linkageName: "\01?flow", scope: !42, file: !11, line: 3, type: !13, isLocal: false, isDefinition: true, scopeLine: 4, flags: DIFlagPrototyped | DIFlagArtificial, isOptimized: false, function: i32 (i32)* @flow, templateParams: !{!36, !37}, variables: !{!20, !21})
!13 = !DISubroutineType(types: !{null, !14})
!14 = !DIBasicType(name: "int", size: 32, align: 32, encoding: DW_ATE_signed)
!15 = distinct !DILexicalBlock(scope: !12, file: !11, line: 5, column: 2)
!16 = !DILexicalBlockFile(scope: !15, file: !11, discriminator: 0)
!20 = !DILocalVariable(tag: DW_TAG_arg_variable, name: "n", arg: 1, scope: !12, file: !11, line: 3, type: !14)
!21 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "later", scope: !15, file: !11, line: 6, type: !14, flags: DIFlagObjectPointer)
!22 = !DIExpression()
!23 = !DIExpression(DW_OP_deref, DW_OP_plus, 4, DW_OP_bit_piece, 0, 16)
!24 = !DIExpression(DW_OP_bit_piece, 16, 16)
!25 = !DILocation(line: 4, column: 7, scope: !12)
!26 = !DILocation(line: 0, scope: !16, inlinedAt: !27)
!27 = distinct !DILocation(line: 9, column: 1, scope: !12)
!30 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "E", file: !11, line: 1, size: 32, align: 32, elements: !{!31, !32})
!31 = !DIEnumerator(name: "Least", value: -9223372036854775808)
!32 = !DIEnumerator(name: "Less", value: -3)
!33 = !DICompositeType(tag: DW_TAG_class_type, name: "S", scope: !42, file: !11, line: 2, size: 8589934592, flags: DIFlagFwdDecl, elements: !{!34, !35}, templateParams: !{!36})
!34 = !DIDerivedType(tag: DW_TAG_member, name: "m", scope: !33, file: !11, line: 2, baseType: !40, size: 64, align: 32, offset: 32, flags: DIFlagPublic | DIFlagStaticMember, extraData: i32 4)
!35 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, flags: DIFlagProtected)
!36 = !DITemplateTypeParameter(name: "T", type: !14)
!37 = !DITemplateValueParameter(name: "N", type: !14, value: i32 4)
!40 = !DICompositeType(tag: DW_TAG_array_type, baseType: !14, size: 64, align: 32, elements: !{!DISubrange(count: -1), !DISubrange(count: 2, lowerBound: -5)})
!41 = !DIGlobalVariable(name: "shared", linkageName: "s", scope: !10, file: !11, line: 1, type: !14, isLocal: true, isDefinition: true, variable: i32* @shared)
!42 = !DINamespace(name: "space", scope: null, file: !11, line: 1)
!43 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !10, entity: !42, line: 8)
