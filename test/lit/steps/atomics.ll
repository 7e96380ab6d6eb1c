; RUN: dxil-lower %s --stop-after=atomics | FileCheck %s
target triple = "dxil-pc-shadermodel6.3-library"
@own = internal global i32 0
@shared = internal addrspace(3) global i32 undef

; CHECK-LABEL: define void @f
; CHECK-NEXT: load i32, ptr @own
; CHECK-NEXT: xor
; CHECK-NEXT: store
; CHECK-NEXT: [[MINUS:%.*]] = sub i32 0, %x
; CHECK-NEXT: atomicrmw add ptr addrspace(3) @shared, i32 [[MINUS]]
; CHECK:      [[GUESS:%.*]] = phi i32
; CHECK:      cmpxchg ptr addrspace(3) @shared, i32 [[GUESS]]
; CHECK-NOT:  nand
define void @f(i32 %x) {
  atomicrmw xor ptr @own, i32 %x monotonic
  atomicrmw sub ptr addrspace(3) @shared, i32 %x monotonic
  atomicrmw nand ptr addrspace(3) @shared, i32 %x monotonic
  ret void
}
