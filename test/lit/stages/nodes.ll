; A node's records and a library's subobjects come from metadata. The manual's example follows this text.

; RUN: %doc-example %root/docs/reference/stages.md nodes | cat %s - > %t.ll
; RUN: dxil-lower %t.ll --filetype=obj -o %t && dxil-info reflect %t | FileCheck %s
; RUN: dxil-lower %t.ll > %t.lowered && not grep dx.nodes %t.lowered && dxil-pack %t.lowered -o %t.packed && cmp %t %t.packed
; CHECK: Leaf: node {{.*}}launch=Thread {{.*}}node_inputs=(flags=33 record_size=4)
; CHECK: Idle: node dispatch_grid=2,1,1
; CHECK-NOT: node_inputs
; CHECK: Global
; CHECK: Sizes {{.*}}20

; RUN: sed 's/UAV(u0)/UAV(t0)/' %t.ll | %fails dxil-lower - | grep -F "!dx.subobjects: in 'Global':"
; RUN: sed 's/!"Global", i32 1, ![0-9]*/!"Global", i32 1, null/' %t.lowered | %fails dxil-pack - -o %t.never \
; RUN:   | grep -F "the subobject 'Global' has only the text"
; RUN: sed 's/i32 20, !{/i32 99, !{/' %t.ll | %fails dxil-lower - | grep "dx.nodes.*one of a node's"
; RUN: sed 's/"node" "hlsl.nodelaunch"="thread"/"raygeneration"/' %t.ll | %fails dxil-lower - \
; RUN:   | grep -F 'it has a record in !dx.nodes, but is a raygeneration shader'

target triple = "dxil-pc-shadermodel6.8-library"

%dx.types.NodeRecordHandle = type { ptr }
%dx.types.NodeRecordInfo = type { i32, i32 }
%Record = type { i32 }

define void @Leaf() "hlsl.shader"="node" "hlsl.nodelaunch"="thread" {
  %plain = call %dx.types.NodeRecordHandle @dx.op.createNodeInputRecordHandle(i32 250, i32 0)
  %input = call %dx.types.NodeRecordHandle @dx.op.annotateNodeRecordHandle(i32 251, %dx.types.NodeRecordHandle %plain, %dx.types.NodeRecordInfo { i32 33, i32 4 })
  %record = call ptr addrspace(6) @dx.op.getNodeRecordPtr.Record(i32 239, %dx.types.NodeRecordHandle %input, i32 0)
  %place = getelementptr %Record, ptr addrspace(6) %record, i32 0, i32 0
  %given = load i32, ptr addrspace(6) %place
  %out = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i8, 1, 0) %out, i32 8, i32 poison, i32 %given)
  ret void
}

define void @Idle() "hlsl.shader"="node" "hlsl.nodedispatchgrid"="2,1,1" {
  ret void
}

declare %dx.types.NodeRecordHandle @dx.op.createNodeInputRecordHandle(i32, i32)
declare %dx.types.NodeRecordHandle @dx.op.annotateNodeRecordHandle(i32, %dx.types.NodeRecordHandle, %dx.types.NodeRecordInfo)
declare ptr addrspace(6) @dx.op.getNodeRecordPtr.Record(i32, %dx.types.NodeRecordHandle, i32)
