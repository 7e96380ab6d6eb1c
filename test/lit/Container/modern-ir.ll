; What LLVM 3.7 lacks is dropped if it is a hint, and refused if it has a meaning.

; RUN: split-file %s %t
; RUN: %finish %t/hints.ll | container-driver bitcode - %t/hints.bc
; RUN: opt -S -data-layout=e-p:32:32 < %t/hints.bc | FileCheck %s --implicit-check-not=llvm. --implicit-check-not=poison
; RUN: llvm-bcanalyzer -dump %t/hints.bc | FileCheck %s --check-prefix=RECORDS --implicit-check-not=IDENTIFICATION --implicit-check-not=STRTAB

; CHECK:      @table = internal constant [2 x float] [float undef, float 1.000000e+00]
; CHECK:      define void @main() #0 {
; CHECK-NEXT:   %1 = alloca float
; CHECK-NEXT:   %2 = call float @pure(float undef){{$}}
; CHECK-NEXT:   %3 = fadd fast float %2, %2
; CHECK-NEXT:   %4 = fadd nnan float %2, %2
; CHECK-NEXT:   %5 = or i32 1, 2
; CHECK-NEXT:   %6 = zext i32 %5 to i64
; CHECK-NEXT:   %7 = trunc i64 %6 to i32
; CHECK-NEXT:   %8 = icmp ult i32 %7, 1
; CHECK-NEXT:   %9 = select i1 %8, float %3, float %4
; CHECK-NEXT:   %10 = getelementptr inbounds [2 x float], ptr @table, i32 0, i32 %7
; CHECK-NEXT:   %11 = load float, ptr %10, align 4{{$}}
; CHECK-NEXT:   ret void
; CHECK:      attributes #0 = { nounwind }
; CHECK-NEXT: attributes #1 = { nounwind memory(none) }
; CHECK-NEXT: attributes #2 = { memory(read) }
; CHECK-NEXT: attributes #3 = { noduplicate memory(argmem: readwrite) }

; The codes are nounwind 18, readnone 20, readonly 21, noduplicate 12 and argmemonly 45.
; RECORDS:      <PARAMATTR_GROUP_BLOCK_ID
; RECORDS-NEXT: op0=1 op1=4294967295 op2=0 op3=18/>
; RECORDS-NEXT: op0=2 op1=4294967295 op2=0 op3=18 op4=0 op5=20/>
; RECORDS-NEXT: op0=3 op1=4294967295 op2=0 op3=21/>
; RECORDS-NEXT: op0=4 op1=4294967295 op2=0 op3=12 op4=0 op5=45/>
; RECORDS-NEXT: </PARAMATTR_GROUP_BLOCK_ID>

; The data layout follows the precision mode.
; RUN: %finish %t/hints.ll cs_6_6 9 0x800000 | container-driver bitcode - %t/native.bc
; RUN: llvm-dis %t/native.bc -o - | FileCheck %s --check-prefix=NATIVE
; NATIVE: "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
; RUN: not llvm-dis %t/hints.bc -o - 2>&1 | FileCheck %s --check-prefix=MINIMUM
; MINIMUM: i8 must be 8-bit aligned

; DEFINE: %{refuse} = sh %t/refuse.sh %t %S/Inputs/finish.sh
; RUN: %{refuse} '' '%%x = freeze i32 1'                         | grep "in function 'main': DXIL's bitcode cannot express '%%x = freeze i32 1'"
; RUN: %{refuse} '' '%%x = fneg float 1.0'                       | grep "cannot express '%%x = fneg"
; RUN: %{refuse} '' '%%x = fadd bfloat 1.0, 1.0'                 | grep "cannot express 'bfloat'"
; RUN: %{refuse} '' '%%x = add i128 1, 1'                        | grep "cannot express 'i128'"
; RUN: %{refuse} '' '%%x = alloca <vscale x 2 x i32>'            | grep "cannot express '<vscale x 2 x i32>'"
; RUN: %{refuse} '' '%%x = alloca i32, align 1073741824'         | grep "cannot express 'align 1073741824'"
; RUN: %{refuse} '' '%%x = call i32 @llvm.smax.i32(i32 1, i32 2)' | grep "cannot express '%%x = call i32 @llvm.smax"
; RUN: %{refuse} '' '%%x = atomicrmw fadd ptr null, float 1.0 seq_cst'   | grep "cannot express '%%x = atomicrmw fadd"
; RUN: %{refuse} '' '%%x = atomicrmw uinc_wrap ptr null, i32 1 seq_cst'  | grep "cannot express '%%x = atomicrmw uinc_wrap"
; RUN: %{refuse} '' 'call void null()'                           | grep "cannot express 'call void null()'"
; RUN: %{refuse} '' 'call void @main() ["tag"()]'                | grep "cannot express 'call void @main()"
; RUN: %{refuse} 'declare void @f(target("any"))' ''   | grep "cannot express 'target("
; RUN: %{refuse} 'declare void @f(ptr byval(i32))' ''            | grep "no byval parameters"
; RUN: %{refuse} '@g = weak global i32 0' ''                     | grep "'g' must be plainly internal or external"
; RUN: %{refuse} '@a = alias void (), ptr @main' ''              | grep "no aliases"
; RUN: %python -c "print('@g = external global', '[1 x ' * 600, 'i32', ']' * 600)" > %t/deep
; RUN: %{refuse} "$(cat %t/deep)" ''                             | grep "nested more than 512 deep"

;--- refuse.sh
# Prints the error for a module with a global and an instruction. There must be no output.
printf '%s\ndefine void @main() {\n%s\nret void\n}\n' "$3" "$4" > "$1/refused.ll"
sh "$2" "$1/refused.ll" | container-driver container - "$1/refused.dxil" 2>&1
[ $? -eq 1 ] && [ ! -e "$1/refused.dxil" ]

;--- hints.ll
@table = private constant [2 x float] [float poison, float 1.0]

define hidden void @main() convergent mustprogress nounwind willreturn "hlsl.shader"="compute" {
  %a = alloca float
  call void @llvm.lifetime.start.p0(ptr %a)
  %x = tail call fast noundef float @pure(float poison) convergent
  %all = fadd reassoc nnan ninf nsz arcp afn float %x, %x
  %some = fadd reassoc nnan contract float %x, %x
  %or = or disjoint i32 1, 2
  %wide = zext nneg i32 %or to i64
  %narrow = trunc nuw i64 %wide to i32
  %less = icmp samesign ult i32 %narrow, 1
  %choice = select fast i1 %less, float %all, float %some
  %p = getelementptr inbounds nuw [2 x float], ptr @table, i32 0, i32 %narrow
  %v = load float, ptr %p, !noundef !{}, !invariant.load !{}
  ret void
}

declare float @pure(float nofpclass(nan)) convergent nosync nounwind memory(none)
declare void @reads() memory(read)
declare void @arguments() noduplicate memory(argmem: readwrite)

!llvm.module.flags = !{!0}
!0 = !{i32 7, !"frame-pointer", i32 2}
