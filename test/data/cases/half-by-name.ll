; 16-bit data in a raw buffer means native 16-bit types, by name as by intrinsic.
; EXPECT: valid
; HAS: needs 16-bit types
target triple = "dxil-pc-shadermodel6.6-compute"
%dx.types.Handle = type { ptr }
%H4 = type { half, half, half, half, i32 }
declare %H4 @dxil.RawBufferLoad(%dx.types.Handle, i32, i32, i8, i32)
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %t0 = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %u0 = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %t = call %dx.types.Handle @llvm.dx.resource.casthandle(target("dx.RawBuffer", i8, 0, 0) %t0)
  %x = call %H4 @dxil.RawBufferLoad(%dx.types.Handle %t, i32 2, i32 poison, i8 1, i32 2)
  %h = extractvalue %H4 %x, 0
  %r = fpext half %h to float
  %q = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 1, 0) %u0, i32 0)
  store float %r, ptr %q
  ret void
}
