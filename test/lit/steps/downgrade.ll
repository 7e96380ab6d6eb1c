; RUN: dxil-lower %s --stop-after=downgrade | FileCheck %s
target triple = "dxil-pc-shadermodel6.3-library"

; dxil-spirv would take 1 - x for x - 1 in a coordinate, but not in a value.
; CHECK:      %back = sub i32 1, %x
; CHECK-NEXT: [[SHIELD:%.*]] = add i32 %back, 0
; CHECK:      rawBufferStore.i32(i32 140, %dx.types.Handle %{{.*}}, i32 [[SHIELD]], i32 0, i32 %back,
define void @coordinate(i32 %x) {
  %u0 = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %back = sub i32 1, %x
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %u0, i32 %back, i32 0, i32 %back)
  ret void
}

; CHECK: @dx.op.unary.f32(i32 13, float %x), !dx.precise
; CHECK: @dx.op.unary.f32(i32 12, float %exact){{$}}
define float @licence(float %x) {
  %exact = call float @llvm.sin(float %x)
  %loose = call fast float @llvm.cos(float %exact)
  ret float %loose
}
