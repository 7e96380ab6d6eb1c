; Runs right on a driver.
; EXPECT: valid
; RUNS: cpu driver
target triple = "dxil-pc-shadermodel6.0-compute"


define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="32,1,1" {
  %id = call i32 @llvm.dx.flattened.thread.id.in.group()
  %u0 = call target("dx.RawBuffer", {i32, i32}, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %n = or i32 %id, 0
  %m = add i32 %n, 1
  %v = mul i32 %m, -1640531527
  %half = lshr i32 %n, 1
  %bit = mul i32 %half, 2
  %or = shl i32 1, %bit
  %and = xor i32 %or, -1
  %e0 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", {i32, i32}, 1, 0) %u0, i32 0)
  %p0 = getelementptr i32, ptr %e0, i32 0
  %e1 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", {i32, i32}, 1, 0) %u0, i32 0)
  %p1 = getelementptr i32, ptr %e1, i32 1
  %e2 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", {i32, i32}, 1, 0) %u0, i32 1)
  %p2 = getelementptr i32, ptr %e2, i32 0
  %e3 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", {i32, i32}, 1, 0) %u0, i32 1)
  %p3 = getelementptr i32, ptr %e3, i32 1
  %e4 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", {i32, i32}, 1, 0) %u0, i32 2)
  %p4 = getelementptr i32, ptr %e4, i32 0
  %e5 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", {i32, i32}, 1, 0) %u0, i32 2)
  %p5 = getelementptr i32, ptr %e5, i32 1
  %e6 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", {i32, i32}, 1, 0) %u0, i32 3)
  %p6 = getelementptr i32, ptr %e6, i32 0
  %e7 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", {i32, i32}, 1, 0) %u0, i32 3)
  %p7 = getelementptr i32, ptr %e7, i32 1
  %e8 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", {i32, i32}, 1, 0) %u0, i32 4)
  %p8 = getelementptr i32, ptr %e8, i32 0
  %e9 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", {i32, i32}, 1, 0) %u0, i32 4)
  %p9 = getelementptr i32, ptr %e9, i32 1
  %e10 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", {i32, i32}, 1, 0) %u0, i32 5)
  %p10 = getelementptr i32, ptr %e10, i32 0
  %e11 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", {i32, i32}, 1, 0) %u0, i32 5)
  %p11 = getelementptr i32, ptr %e11, i32 1
  %e12 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", {i32, i32}, 1, 0) %u0, i32 6)
  %p12 = getelementptr i32, ptr %e12, i32 0
  atomicrmw add ptr %p0, i32 %v monotonic
  atomicrmw sub ptr %p1, i32 %v monotonic
  atomicrmw xor ptr %p2, i32 %v monotonic
  atomicrmw min ptr %p3, i32 %v monotonic
  atomicrmw max ptr %p4, i32 %v monotonic
  atomicrmw umin ptr %p5, i32 %v monotonic
  atomicrmw umax ptr %p6, i32 %v monotonic
  atomicrmw and ptr %p7, i32 %and monotonic
  atomicrmw or ptr %p8, i32 %or monotonic
  %pair = cmpxchg ptr %p9, i32 7, i32 9 monotonic monotonic
  %won = extractvalue {i32, i1} %pair, 1
  %count = zext i1 %won to i32
  atomicrmw add ptr %p11, i32 %count monotonic
  %old = atomicrmw xchg ptr %p10, i32 11 monotonic
  atomicrmw add ptr %p12, i32 %old monotonic
  ret void
}
