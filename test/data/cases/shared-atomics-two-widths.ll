; Must lower: one shared struct may have a 64-bit and a 32-bit atomic member, as DXC allows.
; EXPECT: valid
; RUNS: cpu driver
target triple = "dxil-pc-shadermodel6.6-compute"

%Stats = type { i64, i32 }
@stats = addrspace(3) global %Stats undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %o = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %hits = getelementptr %Stats, ptr addrspace(3) @stats, i32 0, i32 1
  store i64 1, ptr addrspace(3) @stats
  store i32 5, ptr addrspace(3) %hits
  %a = atomicrmw umax ptr addrspace(3) @stats, i64 8589934592 monotonic
  %b = atomicrmw add ptr addrspace(3) %hits, i32 2 monotonic
  %n = load i32, ptr addrspace(3) %hits
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %o, i32 0, i32 0, i32 %n)
  ret void
}
