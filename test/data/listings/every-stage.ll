;
; Note: shader requires additional functionality:
;       Double-precision floating point
;       Double-precision extensions for 11.1
;       Typed UAV Load Additional Formats
;       Wave level operations
;
; shader hash: 9b456410a72711b26c6c04305f335c1c
;
; Buffer Definitions:
;
; cbuffer Settings
; {
;
;   struct Settings
;   {
;
;       float Scale;                                  ; Offset:    0
;   
;   } Settings;                                       ; Offset:    0 Size:     4
;
; }
;
; Resource bind info for Sums
; {
;
;   double $Element;                                  ; Offset:    0 Size:     8
;
; }
;
;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind  Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ------
; Settings                          cbuffer      NA          NA     CB0cb4294967295,space4294967295     1
; Linear                            sampler      NA          NA      S0s4294967295,space4294967295     1
; Picture                           texture     f32          2d      T0t4294967295,space4294967295     1
; Sky                               texture     f32        cube      T1t4294967295,space4294967295     1
; Scene                             texture     i32         ras      T2t4294967295,space4294967295     1
; Sums                                  UAV  struct     r/w+cnt      U0u4294967295,space4294967295     1
; Canvas                                UAV     f32          2d      U1u4294967295,space4294967295     1
;
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResourceProperties = type { i32, i32 }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%struct.Ray = type { float }
%struct.Job = type { i32 }
%dx.types.CBufRet.f32 = type { float, float, float, float }
%"class.Texture2D<vector<float, 4> >" = type { <4 x float>, %"class.Texture2D<vector<float, 4> >::mips_type" }
%"class.Texture2D<vector<float, 4> >::mips_type" = type { i32 }
%"class.TextureCube<vector<float, 4> >" = type { <4 x float> }
%struct.RaytracingAccelerationStructure = type { i32 }
%"class.RWStructuredBuffer<double>" = type { double }
%"class.RWTexture2D<vector<float, 4> >" = type { <4 x float> }
%Settings = type { float }
%struct.SamplerState = type { i32 }

@"\01?Picture@@3V?$Texture2D@V?$vector@M$03@@@@A" = external constant %dx.types.Handle, align 4
@"\01?Sky@@3V?$TextureCube@V?$vector@M$03@@@@A" = external constant %dx.types.Handle, align 4
@"\01?Scene@@3URaytracingAccelerationStructure@@A" = external constant %dx.types.Handle, align 4
@"\01?Sums@@3V?$RWStructuredBuffer@N@@A" = external constant %dx.types.Handle, align 8
@"\01?Canvas@@3V?$RWTexture2D@V?$vector@M$03@@@@A" = external constant %dx.types.Handle, align 4
@"\01?Linear@@3USamplerState@@A" = external constant %dx.types.Handle, align 4
@Settings = external constant %dx.types.Handle

; Function Attrs: nounwind
define void @cs() #0 {
  %1 = load %dx.types.Handle, %dx.types.Handle* @"\01?Canvas@@3V?$RWTexture2D@V?$vector@M$03@@@@A", align 4
  %2 = load %dx.types.Handle, %dx.types.Handle* @"\01?Sums@@3V?$RWStructuredBuffer@N@@A", align 8
  %3 = call i32 @dx.op.waveGetLaneIndex(i32 111)  ; WaveGetLaneIndex()
  %4 = uitofp i32 %3 to double
  %5 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %2)  ; CreateHandleForLib(Resource)
  %6 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %5, %dx.types.ResourceProperties { i32 36876, i32 8 })  ; AnnotateHandle(res,props)  resource: RWStructuredBuffer<stride=8, counter>
  %7 = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %6, i8 1)  ; BufferUpdateCounter(uav,inc)
  %8 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %2)  ; CreateHandleForLib(Resource)
  %9 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %8, %dx.types.ResourceProperties { i32 4108, i32 8 })  ; AnnotateHandle(res,props)  resource: RWStructuredBuffer<stride=8>
  call void @dx.op.rawBufferStore.f64(i32 140, %dx.types.Handle %9, i32 %7, i32 0, double %4, double undef, double undef, double undef, i8 1, i32 8)  ; RawBufferStore(uav,index,elementOffset,value0,value1,value2,value3,mask,alignment)
  %10 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %1)  ; CreateHandleForLib(Resource)
  %11 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %10, %dx.types.ResourceProperties { i32 4098, i32 1033 })  ; AnnotateHandle(res,props)  resource: RWTexture2D<4xF32>
  %12 = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %11, i32 undef, i32 1, i32 1, i32 undef, i32 undef, i32 undef, i32 undef)  ; TextureLoad(srv,mipLevelOrSampleCount,coord0,coord1,coord2,offset0,offset1,offset2)
  %13 = extractvalue %dx.types.ResRet.f32 %12, 0
  %14 = extractvalue %dx.types.ResRet.f32 %12, 1
  %15 = extractvalue %dx.types.ResRet.f32 %12, 2
  %16 = extractvalue %dx.types.ResRet.f32 %12, 3
  call void @dx.op.textureStore.f32(i32 67, %dx.types.Handle %11, i32 0, i32 0, i32 undef, float %13, float %14, float %15, float %16, i8 15)  ; TextureStore(srv,coord0,coord1,coord2,value0,value1,value2,value3,mask)
  ret void
}

; Function Attrs: nounwind
define void @"\01?rays@@YAXXZ"() #0 {
  %1 = load %dx.types.Handle, %dx.types.Handle* @"\01?Scene@@3URaytracingAccelerationStructure@@A", align 4
  %2 = load %dx.types.Handle, %dx.types.Handle* @"\01?Canvas@@3V?$RWTexture2D@V?$vector@M$03@@@@A", align 4
  %3 = alloca %struct.Ray, align 8
  %4 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %1)  ; CreateHandleForLib(Resource)
  %5 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %4, %dx.types.ResourceProperties { i32 16, i32 0 })  ; AnnotateHandle(res,props)  resource: RTAccelerationStructure
  %6 = getelementptr inbounds %struct.Ray, %struct.Ray* %3, i32 0, i32 0
  store float 0.000000e+00, float* %6, align 8
  call void @dx.op.traceRay.struct.Ray(i32 157, %dx.types.Handle %5, i32 0, i32 1, i32 0, i32 0, i32 0, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, %struct.Ray* nonnull %3)  ; TraceRay(AccelerationStructure,RayFlags,InstanceInclusionMask,RayContributionToHitGroupIndex,MultiplierForGeometryContributionToShaderIndex,MissShaderIndex,Origin_X,Origin_Y,Origin_Z,TMin,Direction_X,Direction_Y,Direction_Z,TMax,payload)
  %7 = load float, float* %6, align 8
  %8 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %2)  ; CreateHandleForLib(Resource)
  %9 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %8, %dx.types.ResourceProperties { i32 4098, i32 1033 })  ; AnnotateHandle(res,props)  resource: RWTexture2D<4xF32>
  call void @dx.op.textureStore.f32(i32 67, %dx.types.Handle %9, i32 0, i32 0, i32 undef, float %7, float %7, float %7, float %7, i8 15)  ; TextureStore(srv,coord0,coord1,coord2,value0,value1,value2,value3,mask)
  ret void
}

; Function Attrs: nounwind
define void @"\01?cross_@@YAXXZ"() #0 {
  %1 = alloca %struct.Job, align 8
  %2 = getelementptr inbounds %struct.Job, %struct.Job* %1, i32 0, i32 0
  store i32 0, i32* %2, align 8
  %3 = call i1 @dx.op.reportHit.struct.Job(i32 158, float 0.000000e+00, i32 0, %struct.Job* nonnull %1)  ; ReportHit(THit,HitKind,Attributes)
  ret void
}

; Function Attrs: nounwind
define void @"\01?any_@@YAXURay@@UJob@@@Z"(%struct.Ray* noalias nocapture %R, %struct.Job* nocapture readnone %A) #0 {
  %1 = getelementptr inbounds %struct.Ray, %struct.Ray* %R, i32 0, i32 0
  store float 1.000000e+00, float* %1, align 4
  ret void
}

; Function Attrs: nounwind
define void @"\01?closest@@YAXURay@@UJob@@@Z"(%struct.Ray* noalias nocapture %R, %struct.Job* nocapture readnone %A) #0 {
  %1 = getelementptr inbounds %struct.Ray, %struct.Ray* %R, i32 0, i32 0
  store float 2.000000e+00, float* %1, align 4
  ret void
}

; Function Attrs: nounwind
define void @"\01?miss@@YAXURay@@@Z"(%struct.Ray* noalias nocapture %R) #0 {
  %1 = getelementptr inbounds %struct.Ray, %struct.Ray* %R, i32 0, i32 0
  store float 3.000000e+00, float* %1, align 4
  ret void
}

; Function Attrs: nounwind
define void @"\01?callable@@YAXUJob@@@Z"(%struct.Job* noalias nocapture %J) #0 {
  %1 = getelementptr inbounds %struct.Job, %struct.Job* %J, i32 0, i32 0
  store i32 4, i32* %1, align 4
  ret void
}

; Function Attrs: nounwind
define void @ms() #0 {
  call void @dx.op.setMeshOutputCounts(i32 168, i32 0, i32 0)  ; SetMeshOutputCounts(numVertices,numPrimitives)
  ret void
}

; Function Attrs: nounwind
define void @as() #0 {
  %1 = alloca %struct.Job, align 4
  %2 = getelementptr inbounds %struct.Job, %struct.Job* %1, i32 0, i32 0
  store i32 0, i32* %2, align 4
  call void @dx.op.dispatchMesh.struct.Job(i32 173, i32 1, i32 1, i32 1, %struct.Job* nonnull %1)  ; DispatchMesh(threadGroupCountX,threadGroupCountY,threadGroupCountZ,payload)
  ret void
}

; Function Attrs: nounwind readnone
define void @node() #1 {
  ret void
}

define void @vs() {
  %1 = load %dx.types.Handle, %dx.types.Handle* @Settings, align 4
  %2 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %1)  ; CreateHandleForLib(Resource)
  %3 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %2, %dx.types.ResourceProperties { i32 13, i32 4 })  ; AnnotateHandle(res,props)  resource: CBuffer
  %4 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %3, i32 0)  ; CBufferLoadLegacy(handle,regIndex)
  %5 = extractvalue %dx.types.CBufRet.f32 %4, 0
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %5)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %5)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float %5)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float %5)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
  ret void
}

define void @ps() {
  %1 = load %dx.types.Handle, %dx.types.Handle* @"\01?Linear@@3USamplerState@@A", align 4
  %2 = load %dx.types.Handle, %dx.types.Handle* @"\01?Sky@@3V?$TextureCube@V?$vector@M$03@@@@A", align 4
  %3 = load %dx.types.Handle, %dx.types.Handle* @"\01?Picture@@3V?$Texture2D@V?$vector@M$03@@@@A", align 4
  %4 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)  ; LoadInput(inputSigId,rowIndex,colIndex,gsVertexAxis)
  %5 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 1, i32 undef)  ; LoadInput(inputSigId,rowIndex,colIndex,gsVertexAxis)
  %6 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %3)  ; CreateHandleForLib(Resource)
  %7 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %6, %dx.types.ResourceProperties { i32 2, i32 1033 })  ; AnnotateHandle(res,props)  resource: Texture2D<4xF32>
  %8 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %1)  ; CreateHandleForLib(Resource)
  %9 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %8, %dx.types.ResourceProperties { i32 14, i32 0 })  ; AnnotateHandle(res,props)  resource: SamplerState
  %10 = call %dx.types.ResRet.f32 @dx.op.sample.f32(i32 60, %dx.types.Handle %7, %dx.types.Handle %9, float %4, float %5, float undef, float undef, i32 0, i32 0, i32 undef, float undef)  ; Sample(srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1,offset2,clamp)
  %11 = extractvalue %dx.types.ResRet.f32 %10, 0
  %12 = extractvalue %dx.types.ResRet.f32 %10, 1
  %13 = extractvalue %dx.types.ResRet.f32 %10, 2
  %14 = extractvalue %dx.types.ResRet.f32 %10, 3
  %15 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %2)  ; CreateHandleForLib(Resource)
  %16 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %15, %dx.types.ResourceProperties { i32 5, i32 1033 })  ; AnnotateHandle(res,props)  resource: TextureCube<4xF32>
  %17 = call %dx.types.ResRet.f32 @dx.op.sample.f32(i32 60, %dx.types.Handle %16, %dx.types.Handle %9, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, float undef, i32 undef, i32 undef, i32 undef, float undef)  ; Sample(srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1,offset2,clamp)
  %18 = extractvalue %dx.types.ResRet.f32 %17, 0
  %19 = extractvalue %dx.types.ResRet.f32 %17, 1
  %20 = extractvalue %dx.types.ResRet.f32 %17, 2
  %21 = extractvalue %dx.types.ResRet.f32 %17, 3
  %22 = fadd fast float %18, %11
  %23 = fadd fast float %19, %12
  %24 = fadd fast float %20, %13
  %25 = fadd fast float %21, %14
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %22)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %23)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float %24)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float %25)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
  ret void
}

define void @gs() {
  %1 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 0)  ; LoadInput(inputSigId,rowIndex,colIndex,gsVertexAxis)
  %2 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 1, i32 0)  ; LoadInput(inputSigId,rowIndex,colIndex,gsVertexAxis)
  %3 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 2, i32 0)  ; LoadInput(inputSigId,rowIndex,colIndex,gsVertexAxis)
  %4 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 3, i32 0)  ; LoadInput(inputSigId,rowIndex,colIndex,gsVertexAxis)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %1)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %2)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float %3)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float %4)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
  call void @dx.op.emitStream(i32 97, i8 0)  ; EmitStream(streamId)
  ret void
}

define void @"\01?factors@@YA?AUFactors@@XZ"() {
  call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 0, i8 0, float 1.000000e+00)  ; StorePatchConstant(outputSigID,row,col,value)
  call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 1, i8 0, float 1.000000e+00)  ; StorePatchConstant(outputSigID,row,col,value)
  ret void
}

define void @hs() {
  %1 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 0)  ; LoadInput(inputSigId,rowIndex,colIndex,gsVertexAxis)
  %2 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 1, i32 0)  ; LoadInput(inputSigId,rowIndex,colIndex,gsVertexAxis)
  %3 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 2, i32 0)  ; LoadInput(inputSigId,rowIndex,colIndex,gsVertexAxis)
  %4 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 3, i32 0)  ; LoadInput(inputSigId,rowIndex,colIndex,gsVertexAxis)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %1)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %2)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float %3)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float %4)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
  ret void
}

define void @ds() {
  %1 = call float @dx.op.loadPatchConstant.f32(i32 104, i32 0, i32 0, i8 0)  ; LoadPatchConstant(inputSigId,row,col)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %1)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %1)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float %1)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float %1)  ; StoreOutput(outputSigId,rowIndex,colIndex,value)
  ret void
}

; Function Attrs: nounwind
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) #0

; Function Attrs: nounwind readnone
declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) #1

; Function Attrs: nounwind
declare void @dx.op.emitStream(i32, i8) #0

; Function Attrs: nounwind
declare void @dx.op.storePatchConstant.f32(i32, i32, i32, i8, float) #0

; Function Attrs: nounwind readnone
declare float @dx.op.loadPatchConstant.f32(i32, i32, i32, i8) #1

; Function Attrs: nounwind readonly
declare %dx.types.ResRet.f32 @dx.op.sample.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float) #2

; Function Attrs: nounwind readonly
declare i32 @dx.op.waveGetLaneIndex(i32) #2

; Function Attrs: nounwind
declare void @dx.op.rawBufferStore.f64(i32, %dx.types.Handle, i32, i32, double, double, double, double, i8, i32) #0

; Function Attrs: nounwind
declare i32 @dx.op.bufferUpdateCounter(i32, %dx.types.Handle, i8) #0

; Function Attrs: nounwind readonly
declare %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i32) #2

; Function Attrs: nounwind
declare void @dx.op.textureStore.f32(i32, %dx.types.Handle, i32, i32, i32, float, float, float, float, i8) #0

; Function Attrs: nounwind
declare i1 @dx.op.reportHit.struct.Job(i32, float, i32, %struct.Job*) #0

; Function Attrs: nounwind
declare void @dx.op.setMeshOutputCounts(i32, i32, i32) #0

; Function Attrs: nounwind
declare void @dx.op.dispatchMesh.struct.Job(i32, i32, i32, i32, %struct.Job*) #0

; Function Attrs: nounwind readonly
declare %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32, %dx.types.Handle, i32) #2

; Function Attrs: nounwind
declare void @dx.op.traceRay.struct.Ray(i32, %dx.types.Handle, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, %struct.Ray*) #0

; Function Attrs: nounwind readnone
declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties) #1

; Function Attrs: nounwind readonly
declare %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32, %dx.types.Handle) #2

attributes #0 = { nounwind }
attributes #1 = { nounwind readnone }
attributes #2 = { nounwind readonly }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!4}
!dx.typeAnnotations = !{!18}
!dx.dxrPayloadAnnotations = !{!27}
!dx.entryPoints = !{!30, !32, !35, !37, !39, !41, !43, !45, !49, !51, !60, !64, !67, !70, !73, !78}

!0 = !{!"dxc(private) 1.9.0.5402 (0d3ee6b55-dirty)"}
!1 = !{i32 1, i32 8}
!2 = !{i32 1, i32 9}
!3 = !{!"lib", i32 6, i32 8}
!4 = !{!5, !11, !14, !16}
!5 = !{!6, !8, !9}
!6 = !{i32 0, %"class.Texture2D<vector<float, 4> >"* bitcast (%dx.types.Handle* @"\01?Picture@@3V?$Texture2D@V?$vector@M$03@@@@A" to %"class.Texture2D<vector<float, 4> >"*), !"Picture", i32 -1, i32 -1, i32 1, i32 2, i32 0, !7}
!7 = !{i32 0, i32 9}
!8 = !{i32 1, %"class.TextureCube<vector<float, 4> >"* bitcast (%dx.types.Handle* @"\01?Sky@@3V?$TextureCube@V?$vector@M$03@@@@A" to %"class.TextureCube<vector<float, 4> >"*), !"Sky", i32 -1, i32 -1, i32 1, i32 5, i32 0, !7}
!9 = !{i32 2, %struct.RaytracingAccelerationStructure* bitcast (%dx.types.Handle* @"\01?Scene@@3URaytracingAccelerationStructure@@A" to %struct.RaytracingAccelerationStructure*), !"Scene", i32 -1, i32 -1, i32 1, i32 16, i32 0, !10}
!10 = !{i32 0, i32 4}
!11 = !{!12, !13}
!12 = !{i32 0, %"class.RWStructuredBuffer<double>"* bitcast (%dx.types.Handle* @"\01?Sums@@3V?$RWStructuredBuffer@N@@A" to %"class.RWStructuredBuffer<double>"*), !"Sums", i32 -1, i32 -1, i32 1, i32 12, i1 false, i1 true, i1 false, !1}
!13 = !{i32 1, %"class.RWTexture2D<vector<float, 4> >"* bitcast (%dx.types.Handle* @"\01?Canvas@@3V?$RWTexture2D@V?$vector@M$03@@@@A" to %"class.RWTexture2D<vector<float, 4> >"*), !"Canvas", i32 -1, i32 -1, i32 1, i32 2, i1 false, i1 false, i1 false, !7}
!14 = !{!15}
!15 = !{i32 0, %Settings* bitcast (%dx.types.Handle* @Settings to %Settings*), !"Settings", i32 -1, i32 -1, i32 1, i32 4, null}
!16 = !{!17}
!17 = !{i32 0, %struct.SamplerState* bitcast (%dx.types.Handle* @"\01?Linear@@3USamplerState@@A" to %struct.SamplerState*), !"Linear", i32 -1, i32 -1, i32 1, i32 0, null}
!18 = !{i32 1, void ()* @cs, !19, void ()* @"\01?rays@@YAXXZ", !19, void ()* @"\01?cross_@@YAXXZ", !19, void (%struct.Ray*, %struct.Job*)* @"\01?any_@@YAXURay@@UJob@@@Z", !22, void (%struct.Ray*, %struct.Job*)* @"\01?closest@@YAXURay@@UJob@@@Z", !22, void (%struct.Ray*)* @"\01?miss@@YAXURay@@@Z", !25, void (%struct.Job*)* @"\01?callable@@YAXUJob@@@Z", !25, void ()* @ms, !19, void ()* @as, !19, void ()* @node, !19, void ()* @"\01?factors@@YA?AUFactors@@XZ", !26, void ()* @vs, !26, void ()* @ps, !26, void ()* @gs, !26, void ()* @hs, !26, void ()* @ds, !26}
!19 = !{!20}
!20 = !{i32 1, !21, !21}
!21 = !{}
!22 = !{!20, !23, !24}
!23 = !{i32 2, !21, !21}
!24 = !{i32 0, !21, !21}
!25 = !{!20, !23}
!26 = !{!24}
!27 = !{i32 0, %struct.Ray undef, !28}
!28 = !{!29}
!29 = !{i32 0, i32 8739}
!30 = !{null, !"", null, !4, !31}
!31 = !{i32 0, i64 8590467156}
!32 = !{void (%struct.Ray*, %struct.Job*)* @"\01?any_@@YAXURay@@UJob@@@Z", !"\01?any_@@YAXURay@@UJob@@@Z", null, null, !33}
!33 = !{i32 8, i32 9, i32 6, i32 4, i32 7, i32 4, i32 5, !34}
!34 = !{i32 0}
!35 = !{void (%struct.Job*)* @"\01?callable@@YAXUJob@@@Z", !"\01?callable@@YAXUJob@@@Z", null, null, !36}
!36 = !{i32 8, i32 12, i32 6, i32 4, i32 5, !34}
!37 = !{void (%struct.Ray*, %struct.Job*)* @"\01?closest@@YAXURay@@UJob@@@Z", !"\01?closest@@YAXURay@@UJob@@@Z", null, null, !38}
!38 = !{i32 8, i32 10, i32 6, i32 4, i32 7, i32 4, i32 5, !34}
!39 = !{void ()* @"\01?cross_@@YAXXZ", !"\01?cross_@@YAXXZ", null, null, !40}
!40 = !{i32 8, i32 8, i32 5, !34}
!41 = !{void (%struct.Ray*)* @"\01?miss@@YAXURay@@@Z", !"\01?miss@@YAXURay@@@Z", null, null, !42}
!42 = !{i32 8, i32 11, i32 6, i32 4, i32 5, !34}
!43 = !{void ()* @"\01?rays@@YAXXZ", !"\01?rays@@YAXXZ", null, null, !44}
!44 = !{i32 8, i32 7, i32 5, !34}
!45 = !{void ()* @as, !"as", null, null, !46}
!46 = !{i32 8, i32 14, i32 10, !47, i32 5, !34}
!47 = !{!48, i32 4}
!48 = !{i32 1, i32 1, i32 1}
!49 = !{void ()* @cs, !"cs", null, null, !50}
!50 = !{i32 8, i32 5, i32 4, !48, i32 5, !34}
!51 = !{void ()* @ds, !"ds", !52, null, !58}
!52 = !{!53, !53, !55}
!53 = !{!54}
!54 = !{i32 0, !"SV_Position", i8 9, i8 3, !34, i8 4, i32 1, i8 4, i32 0, i8 0, null}
!55 = !{!56}
!56 = !{i32 0, !"SV_TessFactor", i8 9, i8 25, !57, i8 0, i32 2, i8 1, i32 0, i8 3, null}
!57 = !{i32 0, i32 1}
!58 = !{i32 8, i32 4, i32 2, !59, i32 5, !34}
!59 = !{i32 1, i32 1}
!60 = !{void ()* @gs, !"gs", !61, null, !62}
!61 = !{!53, !53, null}
!62 = !{i32 8, i32 2, i32 1, !63, i32 5, !34}
!63 = !{i32 1, i32 1, i32 1, i32 1, i32 1}
!64 = !{void ()* @hs, !"hs", !52, null, !65}
!65 = !{i32 8, i32 3, i32 3, !66, i32 5, !34}
!66 = !{void ()* @"\01?factors@@YA?AUFactors@@XZ", i32 1, i32 1, i32 1, i32 1, i32 2, float 6.400000e+01}
!67 = !{void ()* @ms, !"ms", null, null, !68}
!68 = !{i32 8, i32 13, i32 9, !69, i32 5, !34}
!69 = !{!48, i32 0, i32 0, i32 1, i32 0}
!70 = !{void ()* @node, !"node", null, null, !71}
!71 = !{i32 8, i32 15, i32 13, i32 3, i32 15, !72, i32 16, i32 -1, i32 4, !48, i32 5, !34}
!72 = !{!"node", i32 0}
!73 = !{void ()* @ps, !"ps", !74, null, !77}
!74 = !{!53, !75, null}
!75 = !{!76}
!76 = !{i32 0, !"SV_Target", i8 9, i8 16, !34, i8 0, i32 1, i8 4, i32 0, i8 0, null}
!77 = !{i32 8, i32 0, i32 5, !34}
!78 = !{void ()* @vs, !"vs", !79, null, !80}
!79 = !{null, !53, null}
!80 = !{i32 8, i32 1, i32 5, !34}
