; RUN: dxil-lower %s --stop-after=pointer-choices | FileCheck %s
target triple = "dxil-pc-shadermodel6.3-library"
@a = internal global [4 x i32] zeroinitializer
@b = internal global [4 x i32] zeroinitializer

; Within one variable, only the offset is chosen.
; CHECK-LABEL: define i32 @one
; CHECK-NEXT: [[BYTES:%.*]] = select i1 %c, i32 0, i32 8
; CHECK-NEXT: [[P:%.*]] = getelementptr i8, ptr @a, i32 [[BYTES]]
; CHECK-NEXT: load i32, ptr [[P]]
define i32 @one(i1 %c) {
  %p = select i1 %c, ptr @a, ptr getelementptr (i32, ptr @a, i32 2)
  %x = load i32, ptr %p
  ret i32 %x
}

; Between two, each gets its own copy of the access.
; CHECK-LABEL: define i32 @two
; CHECK:      switch i32
; CHECK:      [[A:%.*]] = load i32, ptr @a
; CHECK:      [[B:%.*]] = load i32, ptr @b
; CHECK:      phi i32 [ [[A]], {{.*}} [ [[B]],
define i32 @two(i1 %c) {
  %p = select i1 %c, ptr @a, ptr @b
  %x = load i32, ptr %p
  ret i32 %x
}
