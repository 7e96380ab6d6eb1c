; The optimiser copies a small struct as an integer, even if it holds a handle.
; RUN: %dispatch %s | FileCheck %s
; CHECK: u3: 0 0 7 0 |
target triple = "dxil-pc-shadermodel6.0-compute"

%View = type { i32, target("dx.RawBuffer", i32, 1, 0) }
@first = internal global %View poison
@second = internal global %View poison

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %bound = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 1, i32 0, ptr null)
  store i32 2, ptr @first
  store target("dx.RawBuffer", i32, 1, 0) %bound, ptr getelementptr (i8, ptr @first, i32 4)
  %bits = load i64, ptr @first, align 4
  store i64 %bits, ptr @second, align 4
  %index = load i32, ptr @second
  %handle = load target("dx.RawBuffer", i32, 1, 0), ptr getelementptr (i8, ptr @second, i32 4)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %handle, i32 %index)
  store i32 7, ptr %p
  ret void
}
