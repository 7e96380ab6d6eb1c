; With `ve`, a vector is aligned as its element. half4 and float2 have one width, and so have double2 and float4.
; DXC puts the members of S at 0, 4, 12, 14, 24, 32, 48 and 52, with a stride of 72.
; RUN: dxil-lower %s -o %t.ll --print-resources=json | FileCheck %s --check-prefix STRIDE
; RUN: FileCheck %s < %t.ll
; RUN: %dispatch %s 8 | FileCheck %s --check-prefix WORDS

; STRIDE: "stride": 72
target datalayout = "e-m:e-ve-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxilv1.3-unknown-shadermodel6.3-compute"

%S = type { half, <2 x float>, half, <4 x half>, float, <2 x double>, float, <4 x i32> }
%Pair = type { i16, <2 x i32> }
%Holder = type { target("dx.RawBuffer", %S, 0, 0) }

@held = internal global %Holder poison
@table = internal constant [2 x %Pair] [%Pair { i16 1, <2 x i32> <i32 2, i32 3> }, %Pair { i16 4, <2 x i32> <i32 5, i32 6> }]

define internal %S @fetch(target("dx.RawBuffer", %S, 0, 0) %from, i32 %index) {
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %S, 0, 0) %from, i32 %index)
  %whole = load %S, ptr %p, align 8
  ret %S %whole
}

define internal void @put(i32 %index, i32 %value) {
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %index)
  store i32 %value, ptr %p
  ret void
}

; CHECK-DAG: rawBufferLoad.f32(i32 139, {{.*}}, i32 1, i32 4, i8 3, i32 4)
; CHECK-DAG: rawBufferLoad.f16(i32 139, {{.*}}, i32 1, i32 14, i8 15, i32 2)
; CHECK-DAG: rawBufferLoad.f64(i32 139, {{.*}}, i32 1, i32 32, i8 3, i32 8)
; CHECK-DAG: rawBufferLoad.i32(i32 139, {{.*}}, i32 1, i32 52, i8 15, i32 4)
; Word N of the input is 1000 + N, and element 1 starts at word 18.
; WORDS: u0: 1019 1022 1026 1031 5 6 12 1034 |
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %local = alloca [2 x %S]
  %in = call target("dx.RawBuffer", %S, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.RawBuffer", %S, 0, 0) %in, ptr @held
  %again = load target("dx.RawBuffer", %S, 0, 0), ptr @held
  %s = call %S @fetch(target("dx.RawBuffer", %S, 0, 0) %again, i32 1)
  %b = extractvalue %S %s, 1
  %b.words = bitcast <2 x float> %b to <2 x i32>
  %b.x = extractelement <2 x i32> %b.words, i32 0
  call void @put(i32 0, i32 %b.x)
  %d = extractvalue %S %s, 3
  %d.yz = shufflevector <4 x half> %d, <4 x half> poison, <2 x i32> <i32 1, i32 2>
  %d.word = bitcast <2 x half> %d.yz to i32
  call void @put(i32 1, i32 %d.word)
  %f = extractvalue %S %s, 5
  %f.words = bitcast <2 x double> %f to <4 x i32>
  %f.low = extractelement <4 x i32> %f.words, i32 0
  call void @put(i32 2, i32 %f.low)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %S, 0, 0) %in, i32 1)
  %h = getelementptr %S, ptr %p, i32 0, i32 7
  %h.x = load i32, ptr %h
  call void @put(i32 3, i32 %h.x)

  ; The optimiser's byte offsets and typed steps must agree.
  %by.bytes = load i32, ptr getelementptr (i8, ptr @table, i32 16)
  call void @put(i32 4, i32 %by.bytes)
  %by.type = load i32, ptr getelementptr ([2 x %Pair], ptr @table, i32 0, i32 1, i32 1, i32 1)
  call void @put(i32 5, i32 %by.type)
  call void @put(i32 6, i32 ptrtoint (ptr getelementptr (%Pair, ptr null, i32 1) to i32))
  %zero = call i32 @llvm.dx.thread.id(i32 0)
  %one = add i32 %zero, 1
  %slot = getelementptr %S, ptr %local, i32 %one
  store %S %s, ptr %slot
  %end = getelementptr i8, ptr %local, i32 136
  %h.w = load i32, ptr %end
  call void @put(i32 7, i32 %h.w)
  ret void
}
