; Opaque pointers get types. LLVM's reader keeps each conversion that we add, but hides the types themselves, so the
; records are checked too.

; RUN: %finish %s | container-driver bitcode - %t.bc
; RUN: opt -S -data-layout=e-p:32:32 %t.bc | FileCheck %s --implicit-check-not=bitcast
; RUN: llvm-bcanalyzer -dump %t.bc | FileCheck %s --check-prefix=RECORDS --implicit-check-not=OPAQUE_POINTER

%struct.Payload = type { [2 x float], i32 }

@shared = external addrspace(3) global [8 x i32], align 4
@other = external addrspace(3) global [4 x i32], align 4
@table = internal constant [3 x float] [float 1.0, float 2.0, float 3.0]

; First come the types of @shared: i32, [8 x i32] and a pointer to that in address space 3.
; RECORDS:      <INTEGER op0=32/>
; RECORDS-NEXT: <ARRAY {{.*}}op0=8 op1=0/>
; RECORDS-NEXT: <POINTER op0=1 op1=3/>
; A constant that points to an array is narrowed by a GEP, not by a cast.
; RECORDS:      <CE_INBOUNDS_GEP
; RECORDS-NOT:  CE_CAST

define void @main() {
  ret void
}

; CHECK-LABEL: define float @first_element(
; CHECK-NEXT: [[A:%.*]] = alloca [4 x float]
; CHECK-NEXT: [[P:%.*]] = getelementptr inbounds [4 x float], ptr [[A]], i32 0, i32 0
; CHECK-NEXT: store float 1.000000e+00, ptr [[P]]
; CHECK-NEXT: load float, ptr @table
define float @first_element() {
  %a = alloca [4 x float]
  store float 1.0, ptr %a
  %v = load float, ptr @table
  ret float %v
}

; CHECK-LABEL: define i32 @step_from_first(
; CHECK-NEXT: [[P:%.*]] = getelementptr [8 x i32], ptr addrspace(3) @shared, i32 0, i32 %0
; CHECK-NEXT: atomicrmw umax ptr addrspace(3) [[P]], i32 1 seq_cst
; CHECK-NEXT: cmpxchg ptr addrspace(3) getelementptr inbounds ([8 x i32], ptr addrspace(3) @shared, i32 0, i32 5), i32 1, i32 %0 acq_rel monotonic
define i32 @step_from_first(i32 %i) {
  %p = getelementptr i32, ptr addrspace(3) @shared, i32 %i
  %old = atomicrmw umax ptr addrspace(3) %p, i32 1 seq_cst
  %pair = cmpxchg ptr addrspace(3) getelementptr inbounds (i32, ptr addrspace(3) @shared, i32 5), i32 1, i32 %i acq_rel monotonic
  ret i32 %old
}

; CHECK-LABEL: define i32 @choose(
; CHECK-NEXT: [[P:%.*]] = select i1 %0, ptr addrspace(3) @shared, ptr addrspace(3) @other
; CHECK-NEXT: load i32, ptr addrspace(3) [[P]]
define i32 @choose(i1 %c) {
  %p = select i1 %c, ptr addrspace(3) @shared, ptr addrspace(3) @other
  %v = load i32, ptr addrspace(3) %p
  ret i32 %v
}

; The array is narrowed once, before the loop.
; CHECK-LABEL: define void @walk(
; CHECK-NEXT: [[A:%.*]] = alloca [4 x float]
; CHECK-NEXT: [[FIRST:%.*]] = getelementptr inbounds [4 x float], ptr [[A]], i32 0, i32 0
; CHECK:      [[P:%.*]] = phi ptr [ [[FIRST]], {{.*}} ], [ [[NEXT:%[0-9]+]],
; CHECK-NEXT: store float 0.000000e+00, ptr [[P]]
; CHECK-NEXT: [[NEXT]] = getelementptr float, ptr [[P]], i32 1
; CHECK-NEXT: icmp eq ptr [[NEXT]], null
define void @walk() {
entry:
  %a = alloca [4 x float]
  br label %loop
loop:
  %p = phi ptr [ %a, %entry ], [ %next, %loop ]
  store float 0.0, ptr %p
  %next = getelementptr float, ptr %p, i32 1
  %done = icmp eq ptr %next, null
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: define float @used_above_its_definition(
; CHECK:      [[P:%.*]] = getelementptr inbounds %struct.Payload, ptr [[A:%[0-9]+]], i32 0, i32 0, i32 0
; CHECK-NEXT: load float, ptr [[P]]
; CHECK:      [[A]] = alloca %struct.Payload
define float @used_above_its_definition() {
  br label %define
use:
  %v = load float, ptr %same
  ret float %v
define:
  %a = alloca %struct.Payload
  %same = bitcast ptr %a to ptr
  br label %use
}

; CHECK-LABEL: define void @operation(
; CHECK-NEXT: [[A:%.*]] = alloca %struct.Payload
; CHECK-NEXT: call void @dx.op.dispatchMesh.struct.Payload(i32 173, i32 1, i32 1, i32 1, ptr [[A]])
define void @operation() {
  %a = alloca %struct.Payload
  call void @dx.op.dispatchMesh.struct.Payload(i32 173, i32 1, i32 1, i32 1, ptr %a)
  ret void
}
declare void @dx.op.dispatchMesh.struct.Payload(i32, i32, i32, i32, ptr)

; CHECK-LABEL: define i32 @pun(
; CHECK-NEXT: [[A:%.*]] = alloca float
; CHECK-NEXT: [[P:%.*]] = bitcast ptr [[A]] to ptr
; CHECK-NEXT: load i32, ptr [[P]]
define i32 @pun() {
  %a = alloca float
  %v = load i32, ptr %a
  ret i32 %v
}
