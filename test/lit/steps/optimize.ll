; RUN: dxil-lower %s --stop-after=optimize | FileCheck %s
target triple = "dxil-pc-shadermodel6.3-library"

; Reads of what cannot change are joined across a write, and neighbouring writes are joined.
; CHECK-LABEL: define void @joined
; CHECK:      [[ROW:%.*]] = call {{.*}}rawBufferLoad.i32(i32 139, {{.*}}, i32 %i, i32 4, i8 7, i32 4)
; CHECK-DAG:  [[LOW:%.*]] = extractvalue {{.*}} [[ROW]], 0
; CHECK-DAG:  [[HIGH:%.*]] = extractvalue {{.*}} [[ROW]], 2
; CHECK-NEXT: rawBufferStore.i32(i32 140, {{.*}}, i32 %i, i32 0, i32 [[LOW]], i32 [[HIGH]], i32 undef, i32 undef, i8 3,
; CHECK-NEXT: ret
define void @joined(i32 %i) {
  %in = call ptr @fixed(i32 %i)
  %out = call ptr @changing(i32 %i)
  %in3 = getelementptr i32, ptr %in, i32 3
  %in1 = getelementptr i32, ptr %in, i32 1
  %out1 = getelementptr i32, ptr %out, i32 1
  %high = load i32, ptr %in3
  store i32 %high, ptr %out1
  %low = load i32, ptr %in1
  store i32 %low, ptr %out
  ret void
}

; Another index may name the same element.
; CHECK-LABEL: define void @aliased
; CHECK: rawBufferLoad.i32({{.*}}, i32 %i, i32 0, i8 1,
; CHECK: rawBufferStore.i32({{.*}}, i32 %j, i32 0, {{.*}}, i8 1,
; CHECK: rawBufferLoad.i32({{.*}}, i32 %i, i32 0, i8 1,
; CHECK: rawBufferStore.i32({{.*}}, i32 %j, i32 4, {{.*}}, i8 1,
define void @aliased(i32 %i, i32 %j) {
  %a = call ptr @changing(i32 %i)
  %b = call ptr @changing(i32 %j)
  %b1 = getelementptr i32, ptr %b, i32 1
  %before = load i32, ptr %a
  %next = add i32 %before, 1
  store i32 %next, ptr %b
  %after = load i32, ptr %a
  store i32 %after, ptr %b1
  ret void
}

; A value is shared where it dominates, with the licences that both have. A wave is asked again.
; CHECK-LABEL: define float @shared
; CHECK:     [[SUM:%.*]] = fadd nnan float %x, %x
; CHECK:     waveActiveOp.f32(i32 119, float [[SUM]]
; CHECK-NOT: fadd
; CHECK:     waveActiveOp.f32(i32 119, float [[SUM]]
; CHECK:     fmul float %x, %x
; CHECK:     fmul float %x, %x
define float @shared(float %x, i1 %c) {
  %a = fadd fast float %x, %x
  %all = call float @llvm.dx.wave.reduce.sum(float %a)
  br i1 %c, label %yes, label %no
yes:
  %b = fadd nnan float %x, %x
  %some = call float @llvm.dx.wave.reduce.sum(float %b)
  %p = fmul float %x, %x
  %r = fsub float %some, %p
  ret float %r
no:
  %q = fmul float %x, %x
  %s = fsub float %all, %q
  ret float %s
}

; The second sum goes, which gives the first more users than are searched one by one.
; CHECK-LABEL: define i32 @crowded
; CHECK:     [[SUM:%.*]] = add i32 %x, 1
; CHECK:     [[PRODUCT:%.*]] = mul i32 [[SUM]], 3
; CHECK-NOT: {{add|mul}}
; CHECK:     sub i32 {{.*}}, [[PRODUCT]]
define i32 @crowded(i32 %x) {
  %a = add i32 %x, 1
  %first = mul i32 %a, 3
  %b = add i32 %x, 1
  %second = mul i32 %b, 3
  %1 = udiv i32 %first, %b
  %2 = udiv i32 %1, %b
  %3 = udiv i32 %2, %b
  %4 = udiv i32 %3, %b
  %5 = udiv i32 %4, %b
  %6 = sub i32 %5, %second
  ret i32 %6
}

; Two loads of an index become one, and so do the loads that use them.
; CHECK-LABEL: define i32 @indirect
; CHECK:     rawBufferLoad.i32({{.*}}, i32 %i, i32 0, i8 1,
; CHECK:     rawBufferLoad.i32({{.*}}, i32 0, i8 3,
; CHECK-NOT: rawBufferLoad
; CHECK:     ret
define i32 @indirect(i32 %i) {
  %in = call ptr @changing(i32 %i)
  %j = load i32, ptr %in
  %a = call ptr @fixed(i32 %j)
  %low = load i32, ptr %a
  %k = load i32, ptr %in
  %b = call ptr @fixed(i32 %k)
  %b1 = getelementptr i32, ptr %b, i32 1
  %high = load i32, ptr %b1
  %sum = add i32 %low, %high
  ret i32 %sum
}

; CHECK-LABEL: define i1 @converted
; CHECK-NEXT: ret i1 %c
define i1 @converted(i1 %c) {
  %wide = zext i1 %c to i32
  %again = icmp ne i32 %wide, 0
  ret i1 %again
}

define internal ptr @fixed(i32 %i) {
  %h = call target("dx.RawBuffer", <4 x i32>, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", <4 x i32>, 0, 0) %h, i32 %i)
  ret ptr %p
}

define internal ptr @changing(i32 %i) {
  %h = call target("dx.RawBuffer", <4 x i32>, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", <4 x i32>, 1, 0) %h, i32 %i)
  ret ptr %p
}

; A lane that is the same on every path needs no phi. One constant keeps its phi, or the validator would see a division by zero.
; CHECK-LABEL: define i32 @lanes
; CHECK:      {{^}}join:
; CHECK-DAG:  [[CHANGED:%.*]] = phi i32 [ %x, {{.*}} [ %y,
; CHECK-DAG:  [[ZERO:%.*]] = phi i32 [ 0, {{.*}} [ 0,
; CHECK-NEXT: [[SUM:%.*]] = add i32 [[CHANGED]], %x
; CHECK-NEXT: udiv i32 [[SUM]], [[ZERO]]
define i32 @lanes(i32 %x, i32 %y, i1 %c) {
start:
  %one = insertelement <3 x i32> zeroinitializer, i32 %x, i32 0
  %two = insertelement <3 x i32> %one, i32 %x, i32 1
  br i1 %c, label %change, label %join
change:
  %out = call ptr @changing(i32 %x)
  store i32 %y, ptr %out
  %other = insertelement <3 x i32> %two, i32 %y, i32 0
  br label %join
join:
  %v = phi <3 x i32> [ %two, %start ], [ %other, %change ]
  %a = extractelement <3 x i32> %v, i32 0
  %b = extractelement <3 x i32> %v, i32 1
  %z = extractelement <3 x i32> %v, i32 2
  %sum = add i32 %a, %b
  %quotient = udiv i32 %sum, %z
  ret i32 %quotient
}
