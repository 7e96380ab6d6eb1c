; The search for a set lane that the optimiser makes of a loop.
; EXPECT: valid
; RUNS: cpu driver
target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
entry:
  %id = call i32 @llvm.dx.flattened.thread.id.in.group()
  %u0 = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %u0, i32 %id)
  %x = load i32, ptr %p
  %bits = trunc i32 %x to i4
  %lanes = bitcast i4 %bits to <4 x i1>
  %first = call i64 @llvm.experimental.cttz.elts.i64.v4i1(<4 x i1> %lanes, i1 false)
  %r = trunc i64 %first to i32
  store i32 %r, ptr %p
  ret void
}
