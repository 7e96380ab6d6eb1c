; RUN: dxil-lower %s --stop-after=copies | FileCheck %s
target triple = "dxil-pc-shadermodel6.3-library"
@a = internal global { float, i32 } zeroinitializer
@b = internal global [100 x i32] zeroinitializer

; A short copy moves the declared scalars at once.
; CHECK-LABEL: define void @short
; CHECK-NEXT: [[V:%.*]] = load <{ float, i32 }>, ptr @b
; CHECK-NEXT: store <{ float, i32 }> [[V]], ptr @a
define void @short() {
  call void @llvm.memcpy(ptr @a, ptr @b, i32 8, i1 false)
  ret void
}

; A move that may overlap is a loop that can run backwards.
; CHECK-LABEL: define void @overlapping
; CHECK:      [[BACK:%.*]] = icmp ugt ptr %to, @b
; CHECK:      select i1 [[BACK]]
; CHECK:      load i32
; CHECK:      icmp ult i32 %{{.*}}, 90
define void @overlapping(i32 %i) {
  %to = getelementptr i32, ptr @b, i32 %i
  call void @llvm.memmove(ptr %to, ptr @b, i32 360, i1 false)
  ret void
}
