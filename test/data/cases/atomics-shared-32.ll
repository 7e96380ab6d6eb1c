; Runs right on a driver.
; EXPECT: valid
; RUNS: cpu driver
target triple = "dxil-pc-shadermodel6.0-compute"

@cells = internal addrspace(3) global [16 x i32] undef, align 8

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="32,1,1" {
  %id = call i32 @llvm.dx.flattened.thread.id.in.group()
  %u0 = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %n = or i32 %id, 0
  %m = add i32 %n, 1
  %v = mul i32 %m, -1640531527
  %half = lshr i32 %n, 1
  %bit = mul i32 %half, 2
  %or = shl i32 1, %bit
  %and = xor i32 %or, -1
  %slot = urem i32 %id, 13
  %mine = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %u0, i32 %slot)
  %copy = getelementptr i32, ptr addrspace(3) @cells, i32 %slot
  %in = load i32, ptr %mine
  store i32 %in, ptr addrspace(3) %copy
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  %p0 = getelementptr i32, ptr addrspace(3) @cells, i32 0
  %p1 = getelementptr i32, ptr addrspace(3) @cells, i32 1
  %p2 = getelementptr i32, ptr addrspace(3) @cells, i32 2
  %p3 = getelementptr i32, ptr addrspace(3) @cells, i32 3
  %p4 = getelementptr i32, ptr addrspace(3) @cells, i32 4
  %p5 = getelementptr i32, ptr addrspace(3) @cells, i32 5
  %p6 = getelementptr i32, ptr addrspace(3) @cells, i32 6
  %p7 = getelementptr i32, ptr addrspace(3) @cells, i32 7
  %p8 = getelementptr i32, ptr addrspace(3) @cells, i32 8
  %p9 = getelementptr i32, ptr addrspace(3) @cells, i32 9
  %p10 = getelementptr i32, ptr addrspace(3) @cells, i32 10
  %p11 = getelementptr i32, ptr addrspace(3) @cells, i32 11
  %p12 = getelementptr i32, ptr addrspace(3) @cells, i32 12
  atomicrmw add ptr addrspace(3) %p0, i32 %v monotonic
  atomicrmw sub ptr addrspace(3) %p1, i32 %v monotonic
  atomicrmw xor ptr addrspace(3) %p2, i32 %v monotonic
  atomicrmw min ptr addrspace(3) %p3, i32 %v monotonic
  atomicrmw max ptr addrspace(3) %p4, i32 %v monotonic
  atomicrmw umin ptr addrspace(3) %p5, i32 %v monotonic
  atomicrmw umax ptr addrspace(3) %p6, i32 %v monotonic
  atomicrmw and ptr addrspace(3) %p7, i32 %and monotonic
  atomicrmw or ptr addrspace(3) %p8, i32 %or monotonic
  %pair = cmpxchg ptr addrspace(3) %p9, i32 7, i32 9 monotonic monotonic
  %won = extractvalue {i32, i1} %pair, 1
  %count = zext i1 %won to i32
  atomicrmw add ptr addrspace(3) %p11, i32 %count monotonic
  %old = atomicrmw xchg ptr addrspace(3) %p10, i32 11 monotonic
  atomicrmw add ptr addrspace(3) %p12, i32 %old monotonic
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  %out = load i32, ptr addrspace(3) %copy
  store i32 %out, ptr %mine
  ret void
}
