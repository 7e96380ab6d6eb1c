; Right: a member at an offset, an element at a run-time index and a member of the shader's own payload are each passed in
; a variable of their own, as DXC passes them, and copied back.
; EXPECT: valid
; HAS: (?s)(callShader\.Hit\(.*){4}
; LACKS: callShader\.Path
target triple = "dxil-pc-shadermodel6.6-library"
%dx.types.Handle = type { ptr }
%Hit = type { float, i32 }
%Path = type { i32, %Hit, [3 x %Hit] }
declare void @dxil.CallShader(i32, ptr)
declare i32 @dxil.DispatchRaysIndex(i8)
define void @probe(ptr byref(%Path) %own) "hlsl.shader"="miss" {
  %path = alloca %Path
  store %Path zeroinitializer, ptr %path
  %first = getelementptr i8, ptr %path, i32 4
  call void @dxil.CallShader(i32 0, ptr %first)
  %i = call i32 @dxil.DispatchRaysIndex(i8 0)
  %each = getelementptr %Path, ptr %path, i32 0, i32 2, i32 %i
  call void @dxil.CallShader(i32 1, ptr %each)
  %all = load %Path, ptr %path
  store %Path %all, ptr %own
  %last = getelementptr i8, ptr %own, i32 12
  call void @dxil.CallShader(i32 2, ptr byref(%Hit) %last)
  ret void
}
