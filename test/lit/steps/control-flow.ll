; RUN: dxil-lower %s --stop-after=control-flow | FileCheck %s
target triple = "dxil-pc-shadermodel6.3-library"

; Both entries of a loop are reached through one block, which has their phis.
; CHECK-LABEL: define i32 @two_entries
; CHECK:      [[WHICH:%.*]] = phi i32 [ 0, {{.*}} [ 1,
; CHECK-NEXT: phi i32
; CHECK-NEXT: phi i32
; CHECK-NEXT: [[FIRST:%.*]] = icmp eq i32 [[WHICH]], 0
; CHECK-NEXT: br i1 [[FIRST]], label %{{left|right}}, label %{{left|right}}
; CHECK-NOT:  phi
define i32 @two_entries(i1 %side, i32 %x) {
entry:
  br i1 %side, label %left, label %right
left:
  %a = phi i32 [ %x, %entry ], [ %b2, %right ]
  %a2 = add i32 %a, 1
  br label %right
right:
  %b = phi i32 [ 0, %entry ], [ %a2, %left ]
  %b2 = mul i32 %b, 3
  %more = icmp ult i32 %b2, 100
  br i1 %more, label %left, label %end
end:
  ret i32 %b2
}

; CHECK-LABEL: define void @dead_end
; CHECK-NEXT: ret void
define void @dead_end() {
  unreachable
}
