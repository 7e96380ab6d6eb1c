; LLVM's i16 has exactly 16 bits, so without native 16-bit types it must not become minimum precision.
; EXPECT: valid
; RUNS: cpu driver
; LACKS: needs (16-bit types|minimum precision)
target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %h = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %h, i32 0)
  %q = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %h, i32 16)
  %a = load i32, ptr %p
  %b = load i32, ptr %q
  %x = trunc i32 %a to i16
  %y = trunc i32 %b to i16
  %m = call i16 @llvm.smax.i16(i16 %x, i16 %y)
  %r = call i16 @llvm.bitreverse.i16(i16 %x)
  %z = sext i16 %m to i32
  %w = zext i16 %r to i32
  store i32 %z, ptr %p
  store i32 %w, ptr %q
  ret void
}
