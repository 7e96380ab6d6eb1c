; Lines and variables survive lowering. The input has the forms that clang 22 gives them.
;
; RUN: dxil-lower %s -o %t.ll 2>&1 | count 0
; RUN: FileCheck %s < %t.ll
; RUN: opt -disable-output %t.ll 2>&1 | not grep -i debug
; RUN: dxil-lower %s --filetype=obj -o %t.dxil && dxil-pack %t.ll | cmp - %t.dxil
; RUN: dxil-info disassemble %t.dxil | FileCheck %s --check-prefix=OLD
; RUN: dxil-info disassemble %t.dxil | grep 'call.*@dx.op' | not grep -v 'line [1-9]'
; RUN: dxil-info sources %t.dxil | FileCheck %s --check-prefix=SOURCES
;
; RUN: opt -S -strip-debug %s | dxil-lower - --filetype=obj -o %t.plain
; RUN: dxil-lower %s --filetype=obj --strip-debug | cmp - %t.plain
; RUN: dxil-lower %s --strip-debug | not grep -E 'dbg|!DI|Version'
; RUN: dxil-lower %s --filetype=obj --debug-output %t.pdb | dxil-edit - --strip=debug | cmp - %t.plain
; RUN: dxil-info disassemble %t.pdb | FileCheck %s --check-prefix=OLD

; The wrapper takes the subprogram of what it wrapped.
; CHECK: @shared = {{.*}}, !dbg
; CHECK: define void @main() !dbg ![[MAIN:[0-9]+]]
; An array that stays in memory is declared there.
; CHECK: [[TABLE:%[0-9]+]] = alloca [6 x float]
; CHECK: #dbg_declare(ptr [[TABLE]], ![[VTABLE:[0-9]+]], !DIExpression(),
; A struct's members and a vector's lanes are pieces.
; CHECK: [[ID:%[a-z0-9.]+]] = call i32 @dx.op.threadId
; CHECK: [[X:%[a-z0-9.]+]] = uitofp
; CHECK-DAG: #dbg_value(float [[X]], ![[LIGHT:[0-9]+]], !DIExpression(DW_OP_LLVM_fragment, 0, 32),
; CHECK-DAG: #dbg_value(float 2.0{{.*}}, ![[LIGHT]], !DIExpression(DW_OP_LLVM_fragment, 64, 32),
; CHECK-DAG: #dbg_value(i32 [[ID]], ![[LIGHT]], !DIExpression(DW_OP_LLVM_fragment, 128, 32),
; A variable that has become values has one for each store and each phi.
; CHECK-DAG: #dbg_value(i32 0, ![[I:[0-9]+]], !DIExpression(),
; CHECK: [[PHI:%[0-9]+]] = phi i32
; CHECK-NEXT: #dbg_value(i32 [[PHI]], ![[I]], !DIExpression(),
; CHECK: [[NEXT:%[a-z0-9.]+]] = add i32 [[PHI]], 1
; CHECK-NEXT: #dbg_value(i32 [[NEXT]], ![[I]], !DIExpression(),
; Nothing computes its last value.
; CHECK: #dbg_value(i32 poison, ![[I]], !DIExpression(),
; CHECK: #dbg_value(float [[X]], ![[PARAMETER:[0-9]+]], !DIExpression(),
; CHECK: call float @dx.op.unary.f32(i32 13, float [[X]]), !dbg ![[SINE:[0-9]+]]
; CHECK-DAG: ![[MAIN]] = distinct !DISubprogram(name: "main"
; CHECK-DAG: ![[VTABLE]] = !DILocalVariable(name: "table"
; CHECK-DAG: ![[LIGHT]] = !DILocalVariable(name: "light"
; CHECK-DAG: ![[PARAMETER]] = !DILocalVariable(name: "x", arg: 1
; CHECK-DAG: ![[SINE]] = !DILocation(line: 2, column: 9, scope: !{{[0-9]+}}, inlinedAt: ![[CALL:[0-9]+]])
; CHECK-DAG: ![[CALL]] = distinct !DILocation(line: 9, column: 3, scope: ![[MAIN]])

; The types are DXC's, with the sizes that the code gives them.
; OLD-DAG: !DICompositeType(tag: DW_TAG_class_type, name: "vector<float, 3>", size: 96, align: 32
; OLD-DAG: !DICompositeType(tag: DW_TAG_array_type, baseType: !{{[0-9]+}}, size: 192
; OLD-DAG: !DIDerivedType(tag: DW_TAG_member, name: "count", {{.*}}, size: 32, offset: 128)
; OLD-DAG: !DIGlobalVariable(name: "shared", {{.*}}, variable: [4 x float] addrspace(3)* @shared)
; OLD-DAG: !DIGlobalVariable(name: "Half", {{.*}}, variable: float 5.000000e-01)
; OLD-DAG: !DISubprogram(name: "main", {{.*}}, function: void ()* @main
; OLD-DAG: !DIExpression(DW_OP_bit_piece, 128, 32)

; SOURCES: main file: a.hlsl
; SOURCES-NEXT: arguments: -D "A B"
; SOURCES: 8 bytes a.hlsl

target triple = "dxil-pc-shadermodel6.6-compute"

%Light = type { <3 x float>, [4 x i8], i32 }

@shared = internal addrspace(3) global [2 x <2 x float>] undef, !dbg !40

define internal float @wave(float %x) !dbg !5 {
    #dbg_value(float %x, !30, !DIExpression(), !20)
  %sine = call float @llvm.sin.f32(float %x), !dbg !20
  ret float %sine, !dbg !20
}

define internal void @body(i32 %id) !dbg !4 {
entry:
  %table = alloca [2 x <3 x float>], !DIAssignID !45
    #dbg_assign(i1 poison, !31, !DIExpression(DW_OP_LLVM_fragment, 0, 192), !45, ptr %table, !DIExpression(), !21)
  %light = alloca %Light
    #dbg_declare(ptr %light, !32, !DIExpression(), !21)
  %i = alloca i32
    #dbg_declare(ptr %i, !33, !DIExpression(), !21)
  %x = uitofp i32 %id to float, !dbg !21
  %color = insertelement <3 x float> <float 0.0, float 1.0, float 2.0>, float %x, i32 0, !dbg !21
  store <3 x float> %color, ptr %light, !dbg !21
  %count = getelementptr %Light, ptr %light, i32 0, i32 2, !dbg !21
  store i32 %id, ptr %count, !dbg !21
  store i32 0, ptr %i, !dbg !21
  br label %loop, !dbg !21
loop:
  %at = load i32, ptr %i, !dbg !22
  %item = getelementptr <3 x float>, ptr %table, i32 %at, !dbg !22
  %copy = load <3 x float>, ptr %light, !dbg !22
  store <3 x float> %copy, ptr %item, !dbg !22
  %next = add i32 %at, 1, !dbg !22
  store i32 %next, ptr %i, !dbg !22
  %limit = load i32, ptr %count, !dbg !22
  %again = icmp ult i32 %next, %limit, !dbg !22
  br i1 %again, label %loop, label %done, !dbg !22, !llvm.loop !46
done:
  %unused = mul i32 %next, %id, !dbg !23
  store i32 %unused, ptr %i, !dbg !23
  %sine = call float @wave(float %x), !dbg !23
  %first = load float, ptr %table, !dbg !23
  %other = load float, ptr addrspace(3) @shared, !dbg !23
  %some = fadd float %first, %other, !dbg !23
  %sum = fadd float %some, %sine, !dbg !23
  %out = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null), !dbg !24
  %place = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 1, 0) %out, i32 %id), !dbg !24
  store float %sum, ptr %place, !dbg !23
  ret void, !dbg !23
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  call void @body(i32 %id)
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_HLSL, file: !1, flags: "clang -D A\\ B", emissionKind: FullDebug, globals: !{!40, !42})
!1 = !DIFile(filename: "a.hlsl", directory: "", source: "the text")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{null})
!4 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 5, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DISubprogram(name: "wave", scope: !1, file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!10 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!11 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!12 = !DICompositeType(tag: DW_TAG_array_type, baseType: !10, size: 128, flags: DIFlagVector, elements: !{!DISubrange(count: 3)})
!13 = !DICompositeType(tag: DW_TAG_array_type, baseType: !12, size: 256, elements: !{!DISubrange(count: 2)})
!14 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Light", size: 160, elements: !{!15, !16})
!15 = !DIDerivedType(tag: DW_TAG_member, name: "color", scope: !14, baseType: !12, size: 128)
!16 = !DIDerivedType(tag: DW_TAG_member, name: "count", scope: !14, baseType: !11, size: 32, offset: 128)
!17 = !DICompositeType(tag: DW_TAG_array_type, baseType: !10, size: 128, elements: !{!DISubrange(count: 4)})
!20 = !DILocation(line: 2, column: 9, scope: !5)
!21 = !DILocation(line: 6, column: 3, scope: !4)
!22 = !DILocation(line: 7, column: 3, scope: !4)
!23 = !DILocation(line: 9, column: 3, scope: !4)
!24 = !DILocation(line: 0, scope: !4)
!30 = !DILocalVariable(name: "x", arg: 1, scope: !5, file: !1, line: 1, type: !10)
!31 = !DILocalVariable(name: "table", scope: !4, file: !1, line: 6, type: !13)
!32 = !DILocalVariable(name: "light", scope: !4, file: !1, line: 6, type: !14)
!33 = !DILocalVariable(name: "i", scope: !4, file: !1, line: 7, type: !11)
!40 = !DIGlobalVariableExpression(var: !41, expr: !DIExpression())
!41 = distinct !DIGlobalVariable(name: "shared", scope: !0, file: !1, line: 3, type: !17, isDefinition: true)
!42 = !DIGlobalVariableExpression(var: !43, expr: !DIExpression(DW_OP_constu, 1056964608, DW_OP_stack_value))
!43 = distinct !DIGlobalVariable(name: "Half", scope: !0, file: !1, line: 4, type: !10, isDefinition: true)
!45 = distinct !DIAssignID()
!46 = distinct !{!46, !22, !23}
