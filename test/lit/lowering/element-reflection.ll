; A structured buffer's members are reflected, unless it has bytes, which HLSL lacks.

; RUN: dxil-lower %s --trust-offsets --filetype=obj | dxil-info reflect - | FileCheck %s
; CHECK:      Variables of Lights:
; CHECK:      0  40 h       Light
; CHECK-NEXT: 0  12 member0 float3
; CHECK-NEXT: 12 16 member1 Range[2]
; CHECK-NEXT: 12 4  member0 int
; CHECK-NEXT: 16 4  member1 float
; CHECK-NEXT: 32 8  member2 double
; CHECK:      0  12 h       Packed
; CHECK:      4  8  member1 double
; CHECK-NOT:  member

target triple = "dxil-pc-shadermodel6.2-compute"

%struct.Range = type { i32, float }
%struct.Light = type { <3 x float>, [2 x %struct.Range], double }
%struct.Packed = type <{ float, double }>
%struct.Bytes = type { [4 x i8], float }
@lights = private constant [7 x i8] c"Lights\00"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %u0 = call target("dx.RawBuffer", %struct.Light, 1, 0)
      @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @lights)
  %u1 = call target("dx.RawBuffer", %struct.Packed, 1, 0)
      @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %u2 = call target("dx.RawBuffer", %struct.Bytes, 1, 0)
      @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
  %light = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %struct.Light, 1, 0) %u0, i32 0)
  %packed = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %struct.Packed, 1, 0) %u1, i32 0)
  %bytes = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %struct.Bytes, 1, 0) %u2, i32 0)
  store float 1.0, ptr %light
  store float 1.0, ptr %packed
  store i32 1, ptr %bytes
  ret void
}
