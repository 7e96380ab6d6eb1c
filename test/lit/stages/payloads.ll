; Memory that another shader sees keeps its type, however the optimiser addressed it.

; RUN: dxil-lower %s | FileCheck %s
; RUN: dxil-lower %s --filetype=obj -o %t && dxil-info reflect %t | FileCheck %s --check-prefix=SIZES
; RUN: dxil-lower %s | dxil-pack - -o %t.packed && cmp %t %t.packed
; SIZES: miss payload_size=44
; SIZES: anyhit attribute_size=8 payload_size=44

; RUN: sed 's/^\(define void @miss(ptr\) byref(%%Payload)/\1/' %s | %fails dxil-lower - --filetype=obj -o %t.never \
; RUN:   | grep -F "miss shader 'miss' does not show the struct of its payload; make parameter 1 a ptr byref"
; RUN: sed 's/store i64 1/store i16 1/' %s | %fails dxil-lower - | grep 'i16 at byte 16 does not cover whole members'

target triple = "dxil-pc-shadermodel6.6-library"

%Step = type { float, [2 x i32] }
%Payload = type { <3 x float>, i32, i32, float, [1 x %Step], i32, i32 }
%Attributes = type { <2 x float> }

@llvm.global_ctors = appending global [0 x { i32, ptr, ptr }] zeroinitializer
; CHECK-NOT: global_ctors
; CHECK: = external constant %dx.types.Handle

; CHECK-LABEL: define void @miss(
; CHECK:      getelementptr %Payload, ptr %p, i32 0, i32 2
; CHECK:      getelementptr %Payload, ptr %p, i32 0, i32 3
; CHECK:      store i32 1,
; CHECK-NEXT: store float 0.0
; CHECK:      getelementptr %Payload, ptr %p, i32 0, i32 4, i32 0, i32 1, i32 %
define void @miss(ptr byref(%Payload) %p) "hlsl.shader"="miss" {
  %two = getelementptr i8, ptr %p, i32 16
  store i64 1, ptr %two, align 4
  %i = call i32 @dxil.RayFlags()
  %list = getelementptr i8, ptr %p, i32 28
  %item = getelementptr i32, ptr %list, i32 %i
  store i32 %i, ptr %item
  ret void
}

; CHECK-LABEL: define void @any(
; CHECK: getelementptr %Attributes, ptr %a, i32 0, i32 0, i32 1
; CHECK: @dx.op.createHandleForLib.dx.types.Handle(
; CHECK: @dx.op.annotateHandle(
define void @any(ptr byref(%Payload) %p, ptr %a) "hlsl.shader"="anyhit" {
  %second = getelementptr %Attributes, ptr %a, i32 0, i32 0, i32 1
  %v = load float, ptr %second
  %u0 = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 1, 0) %u0, i32 0)
  store float %v, ptr %out
  ret void
}

declare i32 @dxil.RayFlags()
