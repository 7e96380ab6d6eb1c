; RUN: dxil-lower %s --print-after=halves --stop-after=conditions 2> %t.before | FileCheck %s
; RUN: grep -q 'trunc i32 %x to i1' %t.before
target triple = "dxil-pc-shadermodel6.3-library"

; CHECK-LABEL: define i1 @f
; CHECK-NEXT: [[BIT:%.*]] = and i32 %x, 1
; CHECK-NEXT: [[ODD:%.*]] = icmp ne i32 [[BIT]], 0
; CHECK-NEXT: [[SUM:%.*]] = xor i1 [[ODD]], %c
; CHECK-NEXT: ret i1 [[SUM]]
define i1 @f(i32 %x, i1 %c) {
  %odd = trunc i32 %x to i1
  %sum = add i1 %odd, %c
  ret i1 %sum
}
