; RUN: dxil-lower %s --stop-after=simplify | FileCheck %s
target triple = "dxil-pc-shadermodel6.3-library"

; Only the element that a branch changes gets a phi.
; CHECK-LABEL: define i32 @elements
; CHECK-NOT:   alloca
; CHECK:       [[SECOND:%.*]] = phi i32 [ {{9, %yes \], \[ 0, %start|0, %start \], \[ 9, %yes}} ]
; CHECK-NEXT:  add i32 %x, [[SECOND]]
define i32 @elements(i32 %x, i1 %c) {
start:
  %a = alloca [2 x i32]
  %second = getelementptr i32, ptr %a, i32 1
  store i32 %x, ptr %a
  store i32 0, ptr %second
  br i1 %c, label %yes, label %no
yes:
  store i32 9, ptr %second
  br label %no
no:
  %u = load i32, ptr %a
  %v = load i32, ptr %second
  %sum = add i32 %u, %v
  ret i32 %sum
}

; Accesses that overlap are cut where any of them begins or ends.
; CHECK-LABEL: define i32 @overlap
; CHECK-NEXT:  ret i32 1122816068
define i32 @overlap() {
  %a = alloca [8 x i8]
  %at1 = getelementptr i8, ptr %a, i32 1
  %at2 = getelementptr i8, ptr %a, i32 2
  store i64 u0x1122334455667788, ptr %a
  store i16 u0xECD0, ptr %at2
  store i8 u0x44, ptr %at1
  %at4 = getelementptr i8, ptr %a, i32 4
  store i8 u0x42, ptr %at4
  %v = load i32, ptr %at1
  ret i32 %v
}

; A lane stays a float.
; CHECK-LABEL: define float @lane
; CHECK-NOT:   {{alloca|bitcast}}
; CHECK:       ret float %y
define float @lane(<3 x float> %v, float %y) {
  %a = alloca { <3 x float>, i32 }
  %second = getelementptr float, ptr %a, i32 1
  store <3 x float> %v, ptr %a
  store float %y, ptr %second
  %back = load float, ptr %second
  ret float %back
}

; A value that one turn of a loop leaves for the next needs a phi at its head.
; CHECK-LABEL: define i32 @carried
; CHECK:       head:
; CHECK-NEXT:  phi i32
define i32 @carried(i32 %x, i1 %c) {
start:
  %a = alloca [1 x i32]
  br label %head
head:
  br i1 %c, label %set, label %get
set:
  store i32 %x, ptr %a
  br label %head
get:
  %v = load i32, ptr %a
  ret i32 %v
}

; CHECK-LABEL: define i32 @indexed
; CHECK-NEXT:  alloca [2 x i32]
define i32 @indexed(i32 %i) {
  %a = alloca [2 x i32]
  store [2 x i32] [i32 1, i32 2], ptr %a
  %at = getelementptr i32, ptr %a, i32 %i
  %v = load i32, ptr %at
  ret i32 %v
}

; Folding takes the buffer out of a choice that still has two variables.
; CHECK-LABEL: define i32 @lost
; CHECK-NOT:   getpointer{{.*}} poison
@first = internal global i32 1
@second = internal global i32 2
define i32 @lost(i1 %c) {
start:
  %never = alloca i1
  store i1 false, ptr %never
  %taken = load i1, ptr %never
  %either = select i1 %c, ptr @first, ptr @second
  br i1 %taken, label %buffer, label %join
buffer:
  %h = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %element = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %h, i32 0)
  br label %join
join:
  %p = phi ptr [ %either, %start ], [ %element, %buffer ]
  %v = load i32, ptr %p
  ret i32 %v
}
