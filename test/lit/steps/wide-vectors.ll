; A vector of 64-bit integers in a buffer's struct moves in one access, as with DXC.
; RUN: dxil-lower %s | FileCheck %s
; CHECK: rawBufferLoad.i64({{.*}}, i32 0, i32 8, i8 7, i32 8)
; CHECK: rawBufferStore.i64({{.*}}, i32 1, i32 8, {{.*}}, i8 7, i32 8)

; The optimiser's copy of the two words before it asks for no such hardware.
; RUN: sed -e '/load\|store/s/<3 x i64>/i64/' -e 's/i32 8$/i32 0/' %s | dxil-lower - > %t
; RUN: grep -q rawBufferStore.i32 %t && not grep 'call.*i64' %t

target triple = "dxil-pc-shadermodel6.5-compute"

%Element = type <{ i32, i32, <3 x i64> }>

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %h = call target("dx.RawBuffer", %Element, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %first = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %Element, 1, 0) %h, i32 0)
  %second = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %Element, 1, 0) %h, i32 1)
  %from = getelementptr i8, ptr %first, i32 8
  %to = getelementptr i8, ptr %second, i32 8
  %v = load <3 x i64>, ptr %from, align 8
  store <3 x i64> %v, ptr %to, align 8
  ret void
}
