; Right: DispatchMesh gets the member that byref names, though it is in shared memory and holds vectors.
; EXPECT: valid
; HAS: dx\.op\.dispatchMesh\.Job
; LACKS: dx\.op\.dispatchMesh\.Group
target triple = "dxil-pc-shadermodel6.5-amplification"
%Job = type { [2 x [3 x <2 x float>]], i32 }
%Group = type { i32, [2 x %Job] }
@group = addrspace(3) global %Group undef
declare void @dxil.DispatchMesh(i32, i32, i32, ptr addrspace(3))
define void @main() "hlsl.shader"="amplification" "hlsl.numthreads"="3,1,1" {
  %i = call i32 @llvm.dx.flattened.thread.id.in.group()
  %shift = getelementptr %Group, ptr addrspace(3) @group, i32 0, i32 1, i32 1, i32 0, i32 1, i32 %i
  store <2 x float> <float 1.0, float 2.0>, ptr addrspace(3) %shift
  call void @dxil.DispatchMesh(i32 4, i32 1, i32 1,
      ptr addrspace(3) byref(%Job) getelementptr (%Group, ptr addrspace(3) @group, i32 0, i32 1, i32 1))
  ret void
}
