; An atomic nand, which Direct3D lacks, runs on a driver.
; EXPECT: valid
; RUNS: cpu driver
target triple = "dxil-pc-shadermodel6.0-compute"
@g = internal addrspace(3) global [4 x i32] undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
entry:
  %id = call i32 @llvm.dx.flattened.thread.id.in.group()
  %u0 = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %u0, i32 %id)
  %x = load i32, ptr %p
  %q = getelementptr i32, ptr addrspace(3) @g, i32 %id
  store i32 %x, ptr addrspace(3) %q
  atomicrmw nand ptr addrspace(3) %q, i32 1 monotonic
  %v = load i32, ptr addrspace(3) %q
  %r = and i32 %v, 3
  store i32 %r, ptr %p
  ret void
}
