; load.cbufferrow.2, .4 and .8 keep their element type, unless the block has
; fetched the row already.
; RUN: %frame %s | dxil-lower - -o %t.ll
; RUN: %columns %t.ll | FileCheck %s --match-full-lines
; RUN: FileCheck %s --check-prefix=IR --implicit-check-not='call %dx.types.CBufRet' < %t.ll

; CHECK: results: b0.c0.w b0.c1.z b0.c1.w b0.c2.z.hi b0.c0.z b0.c0.w

; IR: call %dx.types.CBufRet.{{.*}} @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %{{.*}}, i32 0)
; IR: call %dx.types.CBufRet.{{.*}} @dx.op.cbufferLoadLegacy.i64(i32 59, %dx.types.Handle %{{.*}}, i32 %{{.*}})
; IR: call %dx.types.CBufRet.{{.*}} @dx.op.cbufferLoadLegacy.i16(i32 59, %dx.types.Handle %{{.*}}, i32 2)

%CB = type <{ [3 x <4 x i32>] }>

define internal void @test(i32 %one) {
  %h = call target("dx.CBuffer", %CB) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %four = call { float, float, float, float } @llvm.dx.resource.load.cbufferrow.4(target("dx.CBuffer", %CB) %h, i32 0)
  %a = extractvalue { float, float, float, float } %four, 3
  call void @putf(i32 0, float %a)
  %two = call { i64, i64 } @llvm.dx.resource.load.cbufferrow.2(target("dx.CBuffer", %CB) %h, i32 %one)
  %b = extractvalue { i64, i64 } %two, 1
  call void @put64(i32 1, i64 %b)
  %eight = call { i16, i16, i16, i16, i16, i16, i16, i16 } @llvm.dx.resource.load.cbufferrow.8(target("dx.CBuffer", %CB) %h, i32 2)
  %c = extractvalue { i16, i16, i16, i16, i16, i16, i16, i16 } %eight, 5
  call void @put16(i32 3, i16 %c)
  %again = call { i64, i64 } @llvm.dx.resource.load.cbufferrow.2(target("dx.CBuffer", %CB) %h, i32 0)
  %d = extractvalue { i64, i64 } %again, 1
  call void @put64(i32 4, i64 %d)
  ret void
}
