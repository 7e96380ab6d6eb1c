// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true in {

def dxil_ASStateField : Enum<[
  Case<"NumThreads", 0>,
  Case<"PayloadSizeInBytes", 1>,
]> {
  let markers = [Case<"NumFields", 2>];
}

def AtomicBinOpCode : Enum<[
  Case<"Add", 0>,
  Case<"And", 1>,
  Case<"Or", 2>,
  Case<"Xor", 3>,
  Case<"IMin", 4>,
  Case<"IMax", 5>,
  Case<"UMin", 6>,
  Case<"UMax", 7>,
  Case<"Exchange", 8>,
]> {
  let markers = [Case<"Invalid", 9>];
}

def BarrierMode : Enum<[
  Case<"SyncThreadGroup", 0x1>,
  Case<"UAVFenceGlobal", 0x2>,
  Case<"UAVFenceThreadGroup", 0x4>,
  Case<"TGSMFence", 0x8>,
]> {
  let isFlags = true;
  let markers = [Case<"Invalid", 0x0>];
}

def BarrierSemanticFlag : Enum<[
  Case<"GroupSync", 0x1>,
  Case<"GroupScope", 0x2>,
  Case<"DeviceScope", 0x4>,
  Case<"ReorderScope", 0x8>,
]> {
  let isFlags = true;
  let markers = [Case<"LegacyFlags", 0x7>, Case<"ValidMask", 0xf>, Case<"GroupFlags", 0x3>];
}

def dxil_BasicPropertyBit : Enum<[
  Case<"ResourceKind", 0>,
  Case<"BaseAlignLog2", 8>,
  Case<"IsUAV", 12>,
  Case<"IsROV", 13>,
  Case<"IsGloballyCoherent", 14>,
  Case<"SamplerCmpOrHasCounter", 15>,
  Case<"IsReorderCoherent", 16>,
]>;

def dxil_BindingTableField : Enum<[
  Case<"ResourceName", 0>,
  Case<"ResourceClass", 1>,
  Case<"ResourceIndex", 2>,
  Case<"ResourceSpace", 3>,
]>;

def dxil_CBufferField : Enum<[
  Case<"SizeInBytes", 6>,
  Case<"NameValueList", 7>,
]> {
  let markers = [Case<"NumFields", 8>];
}

def dxil_CBufferTag : Enum<[
  Case<"IsTBuffer", 0>,
]>;

def dxil_CandidateType : Enum<[
  Case<"CandidateNonOpaqueTriangle", 0>,
  Case<"CandidateProceduralPrimitive", 1>,
]>;

def dxil_CommittedStatus : Enum<[
  Case<"CommittedNothing", 0>,
  Case<"CommittedTriangleHit", 1>,
  Case<"CommittedProceduralPrimitiveHit", 2>,
]>;

def ComponentType : Enum<[
  Case<"I1", 1>,
  Case<"I16", 2>,
  Case<"U16", 3>,
  Case<"I32", 4>,
  Case<"U32", 5>,
  Case<"I64", 6>,
  Case<"U64", 7>,
  Case<"F16", 8>,
  Case<"F32", 9>,
  Case<"F64", 10>,
  Case<"SNormF16", 11>,
  Case<"UNormF16", 12>,
  Case<"SNormF32", 13>,
  Case<"UNormF32", 14>,
  Case<"SNormF64", 15>,
  Case<"UNormF64", 16>,
  Case<"PackedS8x32", 17>,
  Case<"PackedU8x32", 18>,
  Case<"I8", 19>,
  Case<"U8", 20>,
  Case<"F8_E4M3FN", 21>,
  Case<"F8_E5M2", 22>,
  Case<"BFloat16", 23>,
]> {
  let markers = [Case<"Invalid", 0>, Case<"LastEntry", 24>];
}

def dxil_ControlFlowHint : Enum<[
  Case<"Undefined", 0>,
  Case<"Branch", 1>,
  Case<"Flatten", 2>,
  Case<"FastOpt", 3>,
  Case<"AllowUavCondition", 4>,
  Case<"ForceCase", 5>,
  Case<"Call", 6>,
]> {
  let markers = [Case<"LastEntry", 7>];
}

def dxil_DSStateField : Enum<[
  Case<"TessellatorDomain", 0>,
  Case<"InputControlPointCount", 1>,
]> {
  let markers = [Case<"NumFields", 2>];
}

def dxil_DefaultLinkage : Enum<[
  Case<"Default", 0>,
  Case<"Internal", 1>,
  Case<"External", 2>,
]>;

def dxil_DxilFeatureInfo1 : Enum<[
  Case<"Doubles", 0x1>,
  Case<"ComputeShadersPlusRawAndStructuredBuffersViaShader4X", 0x2>,
  Case<"UAVsAtEveryStage", 0x4>,
  Case<"_64UAVs", 0x8>,
  Case<"MinimumPrecision", 0x10>,
  Case<"_11_1_DoubleExtensions", 0x20>,
  Case<"_11_1_ShaderExtensions", 0x40>,
  Case<"LEVEL9ComparisonFiltering", 0x80>,
  Case<"TiledResources", 0x100>,
  Case<"StencilRef", 0x200>,
  Case<"InnerCoverage", 0x400>,
  Case<"TypedUAVLoadAdditionalFormats", 0x800>,
  Case<"ROVs", 0x1000>,
  Case<"ViewportAndRTArrayIndexFromAnyShaderFeedingRasterizer", 0x2000>,
  Case<"WaveOps", 0x4000>,
  Case<"Int64Ops", 0x8000>,
  Case<"ViewID", 0x10000>,
  Case<"Barycentrics", 0x20000>,
  Case<"NativeLowPrecision", 0x40000>,
  Case<"ShadingRate", 0x80000>,
  Case<"Raytracing_Tier_1_1", 0x100000>,
  Case<"SamplerFeedback", 0x200000>,
  Case<"AtomicInt64OnTypedResource", 0x400000>,
  Case<"AtomicInt64OnGroupShared", 0x800000>,
  Case<"DerivativesInMeshAndAmpShaders", 0x1000000>,
  Case<"ResourceDescriptorHeapIndexing", 0x2000000>,
  Case<"SamplerDescriptorHeapIndexing", 0x4000000>,
  Case<"Reserved", 0x8000000>,
  Case<"AtomicInt64OnHeapResource", 0x10000000>,
  Case<"AdvancedTextureOps", 0x20000000>,
  Case<"WriteableMSAATextures", 0x40000000>,
  Case<"SampleCmpGradientOrBias", 0x80000000>,
]> {
  let isFlags = true;
}

def dxil_DxilFeatureInfo2 : Enum<[
  Case<"ExtendedCommandInfo", 0x1>,
  Case<"Opt_UsesDerivatives", 0x100>,
  Case<"Opt_RequiresGroup", 0x200>,
]> {
  let isFlags = true;
}

def dxil_DxilFourCC : Enum<[
  Case<"DFCC_Container", 1128421444>,
  Case<"DFCC_ResourceDef", 1178944594>,
  Case<"DFCC_InputSignature", 826757961>,
  Case<"DFCC_OutputSignature", 826757967>,
  Case<"DFCC_PatchConstantSignature", 826757968>,
  Case<"DFCC_ShaderStatistics", 1413567571>,
  Case<"DFCC_ShaderDebugInfoDXIL", 1111772233>,
  Case<"DFCC_ShaderDebugName", 1313098825>,
  Case<"DFCC_FeatureInfo", 810108499>,
  Case<"DFCC_PrivateData", 1447645776>,
  Case<"DFCC_RootSignature", 810767442>,
  Case<"DFCC_DXIL", 1279875140>,
  Case<"DFCC_PipelineStateValidation", 810963792>,
  Case<"DFCC_RuntimeData", 1413563474>,
  Case<"DFCC_ShaderHash", 1213415752>,
  Case<"DFCC_ShaderSourceInfo", 1229148755>,
  Case<"DFCC_ShaderPDBInfo", 1229079632>,
  Case<"DFCC_CompilerVersion", 1397900630>,
]>;

def dxil_DxilProgramSigCompType : Enum<[
  Case<"Unknown", 0>,
  Case<"UInt32", 1>,
  Case<"SInt32", 2>,
  Case<"Float32", 3>,
  Case<"UInt16", 4>,
  Case<"SInt16", 5>,
  Case<"Float16", 6>,
  Case<"UInt64", 7>,
  Case<"SInt64", 8>,
  Case<"Float64", 9>,
]>;

def dxil_DxilProgramSigMinPrecision : Enum<[
  Case<"Default", 0>,
  Case<"Float16", 1>,
  Case<"Float2_8", 2>,
  Case<"Reserved", 3>,
  Case<"SInt16", 4>,
  Case<"UInt16", 5>,
  Case<"Any16", 240>,
  Case<"Any10", 241>,
]>;

def dxil_DxilProgramSigSemantic : Enum<[
  Case<"Undefined", 0>,
  Case<"Position", 1>,
  Case<"ClipDistance", 2>,
  Case<"CullDistance", 3>,
  Case<"RenderTargetArrayIndex", 4>,
  Case<"ViewPortArrayIndex", 5>,
  Case<"VertexID", 6>,
  Case<"PrimitiveID", 7>,
  Case<"InstanceID", 8>,
  Case<"IsFrontFace", 9>,
  Case<"SampleIndex", 10>,
  Case<"FinalQuadEdgeTessfactor", 11>,
  Case<"FinalQuadInsideTessfactor", 12>,
  Case<"FinalTriEdgeTessfactor", 13>,
  Case<"FinalTriInsideTessfactor", 14>,
  Case<"FinalLineDetailTessfactor", 15>,
  Case<"FinalLineDensityTessfactor", 16>,
  Case<"Barycentrics", 23>,
  Case<"ShadingRate", 24>,
  Case<"CullPrimitive", 25>,
  Case<"Target", 64>,
  Case<"Depth", 65>,
  Case<"Coverage", 66>,
  Case<"DepthGE", 67>,
  Case<"DepthLE", 68>,
  Case<"StencilRef", 69>,
  Case<"InnerCoverage", 70>,
]>;

def dxil_DxilResourceFlag : Enum<[
  Case<"None", 0x0>,
  Case<"UAVGloballyCoherent", 0x1>,
  Case<"UAVCounter", 0x2>,
  Case<"UAVRasterizerOrderedView", 0x4>,
  Case<"DynamicIndexing", 0x8>,
  Case<"Atomics64Use", 0x10>,
  Case<"UAVReorderCoherent", 0x20>,
]> {
  let isFlags = true;
}

def dxil_DxilShaderFlags : Enum<[
  Case<"None", 0x0>,
  Case<"NodeProgramEntry", 0x1>,
  Case<"OutputPositionPresent", 0x2>,
  Case<"DepthOutput", 0x4>,
  Case<"SampleFrequency", 0x8>,
  Case<"UsesViewID", 0x10>,
]> {
  let isFlags = true;
}

def dxil_DxilShaderHashFlags : Enum<[
  Case<"None", 0x0>,
  Case<"IncludesSource", 0x1>,
]> {
  let isFlags = true;
}

def dxil_DxilShaderPDBInfoCompressionType : Enum<[
  Case<"Uncompressed", 0>,
  Case<"Zlib", 1>,
]>;

def dxil_DxilShaderPDBInfoVersion : Enum<[
  Case<"Version_0", 0>,
  Case<"LatestPlus1", 1>,
  Case<"Latest", 0>,
]>;

def dxil_DxilShaderStageFlags : Enum<[
  Case<"Pixel", 0x1>,
  Case<"Vertex", 0x2>,
  Case<"Geometry", 0x4>,
  Case<"Hull", 0x8>,
  Case<"Domain", 0x10>,
  Case<"Compute", 0x20>,
  Case<"Library", 0x40>,
  Case<"RayGeneration", 0x80>,
  Case<"Intersection", 0x100>,
  Case<"AnyHit", 0x200>,
  Case<"ClosestHit", 0x400>,
  Case<"Miss", 0x800>,
  Case<"Callable", 0x1000>,
  Case<"Mesh", 0x2000>,
  Case<"Amplification", 0x4000>,
  Case<"Node", 0x8000>,
]> {
  let isFlags = true;
}

def dxil_DxilSourceInfoSectionType : Enum<[
  Case<"SourceContents", 0>,
  Case<"SourceNames", 1>,
  Case<"Args", 2>,
]>;

def dxil_DxilSourceInfo_SourceContentsCompressType : Enum<[
  Case<"None", 0>,
  Case<"Zlib", 1>,
]>;

def dxil_EntryPointField : Enum<[
  Case<"Function", 0>,
  Case<"Name", 1>,
  Case<"Signatures", 2>,
  Case<"Resources", 3>,
  Case<"Properties", 4>,
]> {
  let markers = [Case<"NumFields", 5>];
}

def dxil_EntryTag : Enum<[
  Case<"ShaderFlags", 0>,
  Case<"GSState", 1>,
  Case<"DSState", 2>,
  Case<"HSState", 3>,
  Case<"NumThreads", 4>,
  Case<"AutoBindingSpace", 5>,
  Case<"RayPayloadSize", 6>,
  Case<"RayAttribSize", 7>,
  Case<"ShaderKind", 8>,
  Case<"MSState", 9>,
  Case<"ASState", 10>,
  Case<"WaveSize", 11>,
  Case<"EntryRootSig", 12>,
  Case<"NodeLaunchType", 13>,
  Case<"NodeIsProgramEntry", 14>,
  Case<"NodeId", 15>,
  Case<"NodeLocalRootArgumentsTableIndex", 16>,
  Case<"ShareInputOf", 17>,
  Case<"NodeDispatchGrid", 18>,
  Case<"NodeMaxRecursionDepth", 19>,
  Case<"NodeInputs", 20>,
  Case<"NodeOutputs", 21>,
  Case<"NodeMaxDispatchGrid", 22>,
  Case<"RangedWaveSize", 23>,
  Case<"GroupSharedLimit", 24>,
]>;

def dxil_ExperimentalOpCode : Enum<[
  Case<"ReservedE0", 32>,
  Case<"DebugBreak", 33>,
  Case<"IsDebuggingEnabled", 34>,
  Case<"GetGroupWaveCount", 2>,
  Case<"GetGroupWaveIndex", 1>,
  Case<"RayQuery_CandidateClusterID", 4>,
  Case<"RayQuery_CandidateTriangleObjectPosition", 8>,
  Case<"RayQuery_CommittedClusterID", 5>,
  Case<"RayQuery_CommittedTriangleObjectPosition", 9>,
  Case<"LinAlgConvert", 30>,
  Case<"LinAlgCopyConvertMatrix", 13>,
  Case<"LinAlgFillMatrix", 12>,
  Case<"LinAlgMatVecMul", 25>,
  Case<"LinAlgMatVecMulAdd", 26>,
  Case<"LinAlgMatrixAccumulate", 24>,
  Case<"LinAlgMatrixAccumulateToDescriptor", 27>,
  Case<"LinAlgMatrixAccumulateToMemory", 28>,
  Case<"LinAlgMatrixGetCoordinate", 17>,
  Case<"LinAlgMatrixGetElement", 18>,
  Case<"LinAlgMatrixLength", 16>,
  Case<"LinAlgMatrixLoadFromDescriptor", 14>,
  Case<"LinAlgMatrixLoadFromMemory", 15>,
  Case<"LinAlgMatrixMultiply", 23>,
  Case<"LinAlgMatrixMultiplyAccumulate", 11>,
  Case<"LinAlgMatrixOuterProduct", 29>,
  Case<"LinAlgMatrixQueryAccumulatorLayout", 22>,
  Case<"LinAlgMatrixSetElement", 19>,
  Case<"LinAlgMatrixStoreToDescriptor", 20>,
  Case<"LinAlgMatrixStoreToMemory", 21>,
  Case<"LinAlgVectorAccumulateToDescriptor", 31>,
  Case<"ExperimentalNop", 0>,
  Case<"TriangleObjectPosition", 7>,
  Case<"ClusterID", 3>,
  Case<"HitObject_ClusterID", 6>,
  Case<"HitObject_TriangleObjectPosition", 10>,
]> {
  let markers = [Case<"NumOpCodes", 35>];
}

def dxil_FeatureBit : Enum<[
  Case<"Doubles", 0>,
  Case<"ComputeShadersPlusRawAndStructuredBuffersViaShader4X", 1>,
  Case<"UAVsAtEveryStage", 2>,
  Case<"_64UAVs", 3>,
  Case<"MinimumPrecision", 4>,
  Case<"_11_1_DoubleExtensions", 5>,
  Case<"_11_1_ShaderExtensions", 6>,
  Case<"LEVEL9ComparisonFiltering", 7>,
  Case<"TiledResources", 8>,
  Case<"StencilRef", 9>,
  Case<"InnerCoverage", 10>,
  Case<"TypedUAVLoadAdditionalFormats", 11>,
  Case<"ROVs", 12>,
  Case<"ViewportAndRTArrayIndexFromAnyShaderFeedingRasterizer", 13>,
  Case<"WaveOps", 14>,
  Case<"Int64Ops", 15>,
  Case<"ViewID", 16>,
  Case<"Barycentrics", 17>,
  Case<"NativeLowPrecision", 18>,
  Case<"ShadingRate", 19>,
  Case<"Raytracing_Tier_1_1", 20>,
  Case<"SamplerFeedback", 21>,
  Case<"AtomicInt64OnTypedResource", 22>,
  Case<"AtomicInt64OnGroupShared", 23>,
  Case<"DerivativesInMeshAndAmpShaders", 24>,
  Case<"ResourceDescriptorHeapIndexing", 25>,
  Case<"SamplerDescriptorHeapIndexing", 26>,
  Case<"AtomicInt64OnHeapResource", 28>,
  Case<"AdvancedTextureOps", 29>,
  Case<"WriteableMSAATextures", 30>,
  Case<"SampleCmpGradientOrBias", 31>,
  Case<"ExtendedCommandInfo", 32>,
  Case<"Reserved", 27>,
  Case<"UsesDerivatives", 40>,
  Case<"RequiresGroup", 41>,
]>;

def dxil_FieldAnnotationTag : Enum<[
  Case<"SNorm", 0>,
  Case<"UNorm", 1>,
  Case<"Matrix", 2>,
  Case<"CBufferOffset", 3>,
  Case<"SemanticString", 4>,
  Case<"InterpolationMode", 5>,
  Case<"FieldName", 6>,
  Case<"CompType", 7>,
  Case<"Precise", 8>,
  Case<"CBUsed", 9>,
  Case<"ResProp", 10>,
  Case<"BitFields", 11>,
  Case<"BitFieldWidth", 12>,
  Case<"VectorSize", 13>,
]>;

def dxil_Float32DenormMode : Enum<[
  Case<"Any", 0>,
  Case<"Preserve", 1>,
  Case<"FTZ", 2>,
  Case<"Reserve3", 3>,
  Case<"Reserve4", 4>,
  Case<"Reserve5", 5>,
  Case<"Reserve6", 6>,
  Case<"Reserve7", 7>,
]>;

def dxil_GSStateField : Enum<[
  Case<"InputPrimitive", 0>,
  Case<"MaxVertexCount", 1>,
  Case<"ActiveStreamMask", 2>,
  Case<"OutputStreamTopology", 3>,
  Case<"GSInstanceCount", 4>,
]> {
  let markers = [Case<"NumFields", 5>];
}

def dxil_HSStateField : Enum<[
  Case<"PatchConstantFunction", 0>,
  Case<"InputControlPointCount", 1>,
  Case<"OutputControlPointCount", 2>,
  Case<"TessellatorDomain", 3>,
  Case<"TessellatorPartitioning", 4>,
  Case<"TessellatorOutputPrimitive", 5>,
  Case<"MaxTessellationFactor", 6>,
]> {
  let markers = [Case<"NumFields", 7>];
}

def dxil_HitGroupType : Enum<[
  Case<"Triangle", 0>,
  Case<"ProceduralPrimitive", 1>,
]> {
  let markers = [Case<"LastEntry", 2>];
}

def dxil_HitKind : Enum<[
  Case<"None", 0>,
  Case<"TriangleFrontFace", 254>,
  Case<"TriangleBackFace", 255>,
]>;

def dxil_InputPrimitive : Enum<[
  Case<"Undefined", 0>,
  Case<"Point", 1>,
  Case<"Line", 2>,
  Case<"Triangle", 3>,
  Case<"Reserved4", 4>,
  Case<"Reserved5", 5>,
  Case<"LineWithAdjacency", 6>,
  Case<"TriangleWithAdjacency", 7>,
  Case<"ControlPointPatch1", 8>,
  Case<"ControlPointPatch2", 9>,
  Case<"ControlPointPatch3", 10>,
  Case<"ControlPointPatch4", 11>,
  Case<"ControlPointPatch5", 12>,
  Case<"ControlPointPatch6", 13>,
  Case<"ControlPointPatch7", 14>,
  Case<"ControlPointPatch8", 15>,
  Case<"ControlPointPatch9", 16>,
  Case<"ControlPointPatch10", 17>,
  Case<"ControlPointPatch11", 18>,
  Case<"ControlPointPatch12", 19>,
  Case<"ControlPointPatch13", 20>,
  Case<"ControlPointPatch14", 21>,
  Case<"ControlPointPatch15", 22>,
  Case<"ControlPointPatch16", 23>,
  Case<"ControlPointPatch17", 24>,
  Case<"ControlPointPatch18", 25>,
  Case<"ControlPointPatch19", 26>,
  Case<"ControlPointPatch20", 27>,
  Case<"ControlPointPatch21", 28>,
  Case<"ControlPointPatch22", 29>,
  Case<"ControlPointPatch23", 30>,
  Case<"ControlPointPatch24", 31>,
  Case<"ControlPointPatch25", 32>,
  Case<"ControlPointPatch26", 33>,
  Case<"ControlPointPatch27", 34>,
  Case<"ControlPointPatch28", 35>,
  Case<"ControlPointPatch29", 36>,
  Case<"ControlPointPatch30", 37>,
  Case<"ControlPointPatch31", 38>,
  Case<"ControlPointPatch32", 39>,
]> {
  let markers = [Case<"LastEntry", 40>];
}

def dxil_IntermediateOptionsTag : Enum<[
  Case<"Flags", 0>,
]>;

def dxil_InterpolationMode : Enum<[
  Case<"Undefined", 0>,
  Case<"Constant", 1>,
  Case<"Linear", 2>,
  Case<"LinearCentroid", 3>,
  Case<"LinearNoperspective", 4>,
  Case<"LinearNoperspectiveCentroid", 5>,
  Case<"LinearSample", 6>,
  Case<"LinearNoperspectiveSample", 7>,
]> {
  let markers = [Case<"Invalid", 8>];
}

def dxil_LowPrecisionMode : Enum<[
  Case<"Undefined", 0>,
  Case<"UseMinPrecision", 1>,
  Case<"UseNativeLowPrecision", 2>,
]>;

def dxil_MSStateField : Enum<[
  Case<"NumThreads", 0>,
  Case<"MaxVertexCount", 1>,
  Case<"MaxPrimitiveCount", 2>,
  Case<"OutputTopology", 3>,
  Case<"PayloadSizeInBytes", 4>,
]> {
  let markers = [Case<"NumFields", 5>];
}

def MatrixLayout : Enum<[
  Case<"RowMajor", 0>,
  Case<"ColumnMajor", 1>,
  Case<"MulOptimal", 2>,
  Case<"MulOptimalTranspose", 3>,
  Case<"OuterProductOptimal", 4>,
  Case<"OuterProductOptimalTranspose", 5>,
]>;

def dxil_MatrixScope : Enum<[
  Case<"Thread", 0>,
  Case<"Wave", 1>,
  Case<"ThreadGroup", 2>,
]>;

def dxil_MatrixUse : Enum<[
  Case<"A", 0>,
  Case<"B", 1>,
  Case<"Accumulator", 2>,
]>;

def MemoryTypeFlag : Enum<[
  Case<"UavMemory", 0x1>,
  Case<"GroupSharedMemory", 0x2>,
  Case<"NodeInputMemory", 0x4>,
  Case<"NodeOutputMemory", 0x8>,
  Case<"AllMemory", 0xf>,
]> {
  let isFlags = true;
  let markers = [Case<"ValidMask", 0xf>, Case<"NodeFlags", 0xc>, Case<"LegacyFlags", 0x3>,
                 Case<"GroupFlags", 0x2>];
}

def dxil_MeshOutputTopology : Enum<[
  Case<"Undefined", 0>,
  Case<"Line", 1>,
  Case<"Triangle", 2>,
]> {
  let markers = [Case<"LastEntry", 3>];
}

def dxil_NodeAttribKind : Enum<[
  Case<"None", 0>,
  Case<"OutputID", 1>,
  Case<"MaxRecords", 2>,
  Case<"MaxRecordsSharedWith", 3>,
  Case<"RecordSizeInBytes", 4>,
  Case<"RecordDispatchGrid", 5>,
  Case<"OutputArraySize", 6>,
  Case<"AllowSparseNodes", 7>,
  Case<"RecordAlignmentInBytes", 8>,
  Case<"LastValue", 9>,
]>;

def dxil_NodeFuncAttribKind : Enum<[
  Case<"None", 0>,
  Case<"ID", 1>,
  Case<"NumThreads", 2>,
  Case<"ShareInputOf", 3>,
  Case<"DispatchGrid", 4>,
  Case<"MaxRecursionDepth", 5>,
  Case<"LocalRootArgumentsTableIndex", 6>,
  Case<"MaxDispatchGrid", 7>,
  Case<"Reserved_MeshNodePreview1", 8>,
  Case<"Reserved_MeshNodePreview2", 9>,
  Case<"LastValue", 10>,
]>;

def dxil_NodeIOFlags : Enum<[
  Case<"None", 0x0>,
  Case<"Input", 0x1>,
  Case<"Output", 0x2>,
  Case<"ReadWrite", 0x4>,
  Case<"EmptyRecord", 0x8>,
  Case<"NodeArray", 0x10>,
  Case<"ThreadRecord", 0x20>,
  Case<"GroupRecord", 0x40>,
  Case<"DispatchRecord", 0x60>,
  Case<"TrackRWInputSharing", 0x100>,
  Case<"GloballyCoherent", 0x200>,
]> {
  let isFlags = true;
  let markers = [Case<"RecordGranularityMask", 0x60>, Case<"NodeIOKindMask", 0x7f>,
                 Case<"RecordFlagsMask", 0x300>, Case<"NodeFlagsMask", 0x100>];
}

def dxil_NodeIOKind : Enum<[
  Case<"EmptyInput", 9>,
  Case<"NodeOutput", 6>,
  Case<"NodeOutputArray", 22>,
  Case<"EmptyOutput", 10>,
  Case<"EmptyOutputArray", 26>,
  Case<"DispatchNodeInputRecord", 97>,
  Case<"GroupNodeInputRecords", 65>,
  Case<"ThreadNodeInputRecord", 33>,
  Case<"RWDispatchNodeInputRecord", 101>,
  Case<"RWGroupNodeInputRecords", 69>,
  Case<"RWThreadNodeInputRecord", 37>,
  Case<"GroupNodeOutputRecords", 70>,
  Case<"ThreadNodeOutputRecords", 38>,
]> {
  let markers = [Case<"Invalid", 0>];
}

def dxil_NodeIOTag : Enum<[
  Case<"OutputID", 0>,
  Case<"IOFlags", 1>,
  Case<"RecordType", 2>,
  Case<"MaxRecords", 3>,
  Case<"MaxRecordsSharedWith", 4>,
  Case<"OutputArraySize", 5>,
  Case<"AllowSparseNodes", 6>,
]>;

def dxil_NodeLaunchType : Enum<[
  Case<"Broadcasting", 1>,
  Case<"Coalescing", 2>,
  Case<"Thread", 3>,
  Case<"Reserved_Mesh", 4>,
]> {
  let markers = [Case<"Invalid", 0>, Case<"LastEntry", 5>];
}

def dxil_NodeRecordTag : Enum<[
  Case<"RecordSize", 0>,
  Case<"SVDispatchGrid", 1>,
  Case<"RecordAlignment", 2>,
]>;

def dxil_OpCode : Enum<[
  Case<"Reserved0", 226>,
  Case<"Reserved1", 227>,
  Case<"Reserved10", 236>,
  Case<"Reserved11", 237>,
  Case<"Reserved2", 228>,
  Case<"Reserved3", 229>,
  Case<"Reserved4", 230>,
  Case<"Reserved5", 231>,
  Case<"Reserved6", 232>,
  Case<"Reserved7", 233>,
  Case<"Reserved8", 234>,
  Case<"Reserved9", 235>,
  Case<"ReservedA0", 259>,
  Case<"ReservedA1", 260>,
  Case<"ReservedA2", 261>,
  Case<"ReservedB28", 290>,
  Case<"ReservedB29", 291>,
  Case<"ReservedB30", 292>,
  Case<"ReservedC0", 293>,
  Case<"ReservedC1", 294>,
  Case<"ReservedC2", 295>,
  Case<"ReservedC3", 296>,
  Case<"ReservedC4", 297>,
  Case<"ReservedC5", 298>,
  Case<"ReservedC6", 299>,
  Case<"ReservedC7", 300>,
  Case<"ReservedC8", 301>,
  Case<"ReservedC9", 302>,
  Case<"ReservedD0", 305>,
  Case<"ReservedD1", 306>,
  Case<"ReservedD2", 307>,
  Case<"ReservedD3", 308>,
  Case<"DispatchMesh", 173>,
  Case<"AcceptHitAndEndSearch", 156>,
  Case<"IgnoreHit", 155>,
  Case<"FMax", 35>,
  Case<"FMin", 36>,
  Case<"IMul", 41>,
  Case<"IMax", 37>,
  Case<"IMin", 38>,
  Case<"UAddc", 44>,
  Case<"USubb", 45>,
  Case<"UDiv", 43>,
  Case<"UMul", 42>,
  Case<"UMax", 39>,
  Case<"UMin", 40>,
  Case<"BitcastF16toI16", 125>,
  Case<"BitcastF32toI32", 127>,
  Case<"BitcastF64toI64", 129>,
  Case<"BitcastI16toF16", 124>,
  Case<"BitcastI32toF32", 126>,
  Case<"BitcastI64toF64", 128>,
  Case<"SampleCmpBias", 255>,
  Case<"SampleCmpGrad", 254>,
  Case<"FlattenedThreadIdInGroup", 96>,
  Case<"GroupId", 94>,
  Case<"ThreadId", 93>,
  Case<"ThreadIdInGroup", 95>,
  Case<"AllocateNodeOutputRecords", 238>,
  Case<"AnnotateNodeHandle", 249>,
  Case<"AnnotateNodeRecordHandle", 251>,
  Case<"CreateNodeInputRecordHandle", 250>,
  Case<"CreateNodeOutputHandle", 247>,
  Case<"IndexNodeHandle", 248>,
  Case<"CalculateLOD", 81>,
  Case<"DerivCoarseX", 83>,
  Case<"DerivCoarseY", 84>,
  Case<"DerivFineX", 85>,
  Case<"DerivFineY", 86>,
  Case<"LoadOutputControlPoint", 103>,
  Case<"LoadPatchConstant", 104>,
  Case<"DomainLocation", 105>,
  Case<"Dot2AddHalf", 162>,
  Case<"Dot4AddI8Packed", 163>,
  Case<"Dot4AddU8Packed", 164>,
  Case<"Dot2", 54>,
  Case<"Dot3", 55>,
  Case<"Dot4", 56>,
  Case<"FDot", 311>,
  Case<"LegacyDoubleToFloat", 132>,
  Case<"LegacyDoubleToSInt32", 133>,
  Case<"LegacyDoubleToUInt32", 134>,
  Case<"MakeDouble", 101>,
  Case<"SplitDouble", 102>,
  Case<"StartInstanceLocation", 257>,
  Case<"StartVertexLocation", 256>,
  Case<"CutStream", 98>,
  Case<"EmitStream", 97>,
  Case<"EmitThenCutStream", 99>,
  Case<"GSInstanceID", 100>,
  Case<"GetNodeRecordPtr", 239>,
  Case<"AnnotateHandle", 216>,
  Case<"CreateHandleFromBinding", 217>,
  Case<"CreateHandleFromHeap", 218>,
  Case<"ViewID", 138>,
  Case<"IsHelperLane", 221>,
  Case<"OutputControlPointID", 107>,
  Case<"StorePatchConstant", 106>,
  Case<"PrimitiveID", 108>,
  Case<"CallShader", 159>,
  Case<"ReportHit", 158>,
  Case<"TraceRay", 157>,
  Case<"AllocateRayQuery", 178>,
  Case<"AllocateRayQuery2", 258>,
  Case<"RayQuery_Abort", 181>,
  Case<"RayQuery_CandidateGeometryIndex", 203>,
  Case<"RayQuery_CandidateInstanceContributionToHitGroupIndex", 214>,
  Case<"RayQuery_CandidateInstanceID", 202>,
  Case<"RayQuery_CandidateInstanceIndex", 201>,
  Case<"RayQuery_CandidateObjectRayDirection", 206>,
  Case<"RayQuery_CandidateObjectRayOrigin", 205>,
  Case<"RayQuery_CandidateObjectToWorld3x4", 186>,
  Case<"RayQuery_CandidatePrimitiveIndex", 204>,
  Case<"RayQuery_CandidateProceduralPrimitiveNonOpaque", 190>,
  Case<"RayQuery_CandidateTriangleBarycentrics", 193>,
  Case<"RayQuery_CandidateTriangleFrontFace", 191>,
  Case<"RayQuery_CandidateTriangleRayT", 199>,
  Case<"RayQuery_CandidateType", 185>,
  Case<"RayQuery_CandidateWorldToObject3x4", 187>,
  Case<"RayQuery_CommitNonOpaqueTriangleHit", 182>,
  Case<"RayQuery_CommitProceduralPrimitiveHit", 183>,
  Case<"RayQuery_CommittedGeometryIndex", 209>,
  Case<"RayQuery_CommittedInstanceContributionToHitGroupIndex", 215>,
  Case<"RayQuery_CommittedInstanceID", 208>,
  Case<"RayQuery_CommittedInstanceIndex", 207>,
  Case<"RayQuery_CommittedObjectRayDirection", 212>,
  Case<"RayQuery_CommittedObjectRayOrigin", 211>,
  Case<"RayQuery_CommittedObjectToWorld3x4", 188>,
  Case<"RayQuery_CommittedPrimitiveIndex", 210>,
  Case<"RayQuery_CommittedRayT", 200>,
  Case<"RayQuery_CommittedStatus", 184>,
  Case<"RayQuery_CommittedTriangleBarycentrics", 194>,
  Case<"RayQuery_CommittedTriangleFrontFace", 192>,
  Case<"RayQuery_CommittedWorldToObject3x4", 189>,
  Case<"RayQuery_Proceed", 180>,
  Case<"RayQuery_RayFlags", 195>,
  Case<"RayQuery_RayTMin", 198>,
  Case<"RayQuery_TraceRayInline", 179>,
  Case<"RayQuery_WorldRayDirection", 197>,
  Case<"RayQuery_WorldRayOrigin", 196>,
  Case<"LegacyF16ToF32", 131>,
  Case<"LegacyF32ToF16", 130>,
  Case<"CreateHandleForLib", 160>,
  Case<"EmitIndices", 169>,
  Case<"GetMeshPayload", 170>,
  Case<"SetMeshOutputCounts", 168>,
  Case<"StorePrimitiveOutput", 172>,
  Case<"StoreVertexOutput", 171>,
  Case<"CycleCounterLegacy", 109>,
  Case<"Pack4x8", 220>,
  Case<"AttributeAtVertex", 137>,
  Case<"Coverage", 91>,
  Case<"Discard", 82>,
  Case<"EvalCentroid", 89>,
  Case<"EvalSampleIndex", 88>,
  Case<"EvalSnapped", 87>,
  Case<"InnerCoverage", 92>,
  Case<"SampleIndex", 90>,
  Case<"QuadOp", 123>,
  Case<"QuadReadLaneAt", 122>,
  Case<"QuadVote", 222>,
  Case<"Bfi", 53>,
  Case<"DispatchRaysDimensions", 146>,
  Case<"DispatchRaysIndex", 145>,
  Case<"ObjectToWorld", 151>,
  Case<"WorldToObject", 152>,
  Case<"WorldRayDirection", 148>,
  Case<"WorldRayOrigin", 147>,
  Case<"ObjectRayDirection", 150>,
  Case<"ObjectRayOrigin", 149>,
  Case<"RayTCurrent", 154>,
  Case<"RayTMin", 153>,
  Case<"HitKind", 143>,
  Case<"GeometryIndex", 213>,
  Case<"InstanceID", 141>,
  Case<"InstanceIndex", 142>,
  Case<"PrimitiveIndex", 161>,
  Case<"RayFlags", 144>,
  Case<"TextureGather", 73>,
  Case<"TextureGatherCmp", 74>,
  Case<"TextureGatherRaw", 223>,
  Case<"RenderTargetGetSampleCount", 77>,
  Case<"RenderTargetGetSamplePosition", 76>,
  Case<"Sample", 60>,
  Case<"SampleBias", 61>,
  Case<"SampleCmp", 64>,
  Case<"SampleCmpLevel", 224>,
  Case<"SampleCmpLevelZero", 65>,
  Case<"SampleGrad", 63>,
  Case<"SampleLevel", 62>,
  Case<"Texture2DMSGetSamplePosition", 75>,
  Case<"BufferLoad", 68>,
  Case<"BufferStore", 69>,
  Case<"BufferUpdateCounter", 70>,
  Case<"CBufferLoad", 58>,
  Case<"CBufferLoadLegacy", 59>,
  Case<"CheckAccessFullyMapped", 71>,
  Case<"CreateHandle", 57>,
  Case<"GetDimensions", 72>,
  Case<"RawBufferLoad", 139>,
  Case<"RawBufferStore", 140>,
  Case<"RawBufferVectorLoad", 303>,
  Case<"RawBufferVectorStore", 304>,
  Case<"TextureLoad", 66>,
  Case<"TextureStore", 67>,
  Case<"TextureStoreSample", 225>,
  Case<"WriteSamplerFeedback", 174>,
  Case<"WriteSamplerFeedbackBias", 175>,
  Case<"WriteSamplerFeedbackGrad", 177>,
  Case<"WriteSamplerFeedbackLevel", 176>,
  Case<"HitObject_Attributes", 289>,
  Case<"HitObject_FromRayQuery", 263>,
  Case<"HitObject_FromRayQueryWithAttrs", 264>,
  Case<"HitObject_GeometryIndex", 281>,
  Case<"HitObject_HitKind", 285>,
  Case<"HitObject_InstanceID", 283>,
  Case<"HitObject_InstanceIndex", 282>,
  Case<"HitObject_Invoke", 267>,
  Case<"HitObject_IsHit", 270>,
  Case<"HitObject_IsMiss", 269>,
  Case<"HitObject_IsNop", 271>,
  Case<"HitObject_LoadLocalRootTableConstant", 288>,
  Case<"HitObject_MakeMiss", 265>,
  Case<"HitObject_MakeNop", 266>,
  Case<"HitObject_ObjectRayDirection", 278>,
  Case<"HitObject_ObjectRayOrigin", 277>,
  Case<"HitObject_ObjectToWorld3x4", 279>,
  Case<"HitObject_PrimitiveIndex", 284>,
  Case<"HitObject_RayFlags", 272>,
  Case<"HitObject_RayTCurrent", 274>,
  Case<"HitObject_RayTMin", 273>,
  Case<"HitObject_SetShaderTableIndex", 287>,
  Case<"HitObject_ShaderTableIndex", 286>,
  Case<"HitObject_TraceRay", 262>,
  Case<"HitObject_WorldRayDirection", 276>,
  Case<"HitObject_WorldRayOrigin", 275>,
  Case<"HitObject_WorldToObject3x4", 280>,
  Case<"MaybeReorderThread", 268>,
  Case<"AtomicBinOp", 78>,
  Case<"AtomicCompareExchange", 79>,
  Case<"Barrier", 80>,
  Case<"BarrierByMemoryHandle", 245>,
  Case<"BarrierByMemoryType", 244>,
  Case<"BarrierByNodeRecordHandle", 246>,
  Case<"LoadInput", 4>,
  Case<"MinPrecXRegLoad", 2>,
  Case<"MinPrecXRegStore", 3>,
  Case<"StoreOutput", 5>,
  Case<"TempRegLoad", 0>,
  Case<"TempRegStore", 1>,
  Case<"FMad", 46>,
  Case<"Fma", 47>,
  Case<"IMad", 48>,
  Case<"Ibfe", 51>,
  Case<"Msad", 50>,
  Case<"UMad", 49>,
  Case<"Ubfe", 52>,
  Case<"Round_ne", 26>,
  Case<"Round_ni", 27>,
  Case<"Round_pi", 28>,
  Case<"Round_z", 29>,
  Case<"Acos", 15>,
  Case<"Asin", 16>,
  Case<"Atan", 17>,
  Case<"Cos", 12>,
  Case<"Exp", 21>,
  Case<"FAbs", 6>,
  Case<"Frc", 22>,
  Case<"Hcos", 18>,
  Case<"Hsin", 19>,
  Case<"Htan", 20>,
  Case<"IsFinite", 10>,
  Case<"IsInf", 9>,
  Case<"IsNaN", 8>,
  Case<"IsNormal", 11>,
  Case<"Log", 23>,
  Case<"Rsqrt", 25>,
  Case<"Saturate", 7>,
  Case<"Sin", 13>,
  Case<"Sqrt", 24>,
  Case<"Tan", 14>,
  Case<"Bfrev", 30>,
  Case<"Countbits", 31>,
  Case<"FirstbitLo", 32>,
  Case<"FirstbitSHi", 34>,
  Case<"FirstbitHi", 33>,
  Case<"Unpack4x8", 219>,
  Case<"VectorReduceAnd", 309>,
  Case<"VectorReduceOr", 310>,
  Case<"WaveActiveAllEqual", 115>,
  Case<"WaveActiveBallot", 116>,
  Case<"WaveActiveBit", 120>,
  Case<"WaveActiveOp", 119>,
  Case<"WaveAllBitCount", 135>,
  Case<"WaveAllTrue", 114>,
  Case<"WaveAnyTrue", 113>,
  Case<"WaveGetLaneCount", 112>,
  Case<"WaveGetLaneIndex", 111>,
  Case<"WaveIsFirstLane", 110>,
  Case<"WaveMatch", 165>,
  Case<"WaveMultiPrefixBitCount", 167>,
  Case<"WaveMultiPrefixOp", 166>,
  Case<"WavePrefixBitCount", 136>,
  Case<"WavePrefixOp", 121>,
  Case<"WaveReadLaneAt", 117>,
  Case<"WaveReadLaneFirst", 118>,
  Case<"FinishedCrossGroupSharing", 243>,
  Case<"GetInputRecordCount", 242>,
  Case<"GetRemainingRecursionLevels", 253>,
  Case<"IncrementOutputCount", 240>,
  Case<"NodeOutputIsValid", 252>,
  Case<"OutputComplete", 241>,
  Case<"ExperimentalNop", 2147483648>,
  Case<"GetGroupWaveIndex", 2147483649>,
  Case<"GetGroupWaveCount", 2147483650>,
  Case<"ClusterID", 2147483651>,
  Case<"RayQuery_CandidateClusterID", 2147483652>,
  Case<"RayQuery_CommittedClusterID", 2147483653>,
  Case<"HitObject_ClusterID", 2147483654>,
  Case<"TriangleObjectPosition", 2147483655>,
  Case<"RayQuery_CandidateTriangleObjectPosition", 2147483656>,
  Case<"RayQuery_CommittedTriangleObjectPosition", 2147483657>,
  Case<"HitObject_TriangleObjectPosition", 2147483658>,
  Case<"LinAlgMatrixMultiplyAccumulate", 2147483659>,
  Case<"LinAlgFillMatrix", 2147483660>,
  Case<"LinAlgCopyConvertMatrix", 2147483661>,
  Case<"LinAlgMatrixLoadFromDescriptor", 2147483662>,
  Case<"LinAlgMatrixLoadFromMemory", 2147483663>,
  Case<"LinAlgMatrixLength", 2147483664>,
  Case<"LinAlgMatrixGetCoordinate", 2147483665>,
  Case<"LinAlgMatrixGetElement", 2147483666>,
  Case<"LinAlgMatrixSetElement", 2147483667>,
  Case<"LinAlgMatrixStoreToDescriptor", 2147483668>,
  Case<"LinAlgMatrixStoreToMemory", 2147483669>,
  Case<"LinAlgMatrixQueryAccumulatorLayout", 2147483670>,
  Case<"LinAlgMatrixMultiply", 2147483671>,
  Case<"LinAlgMatrixAccumulate", 2147483672>,
  Case<"LinAlgMatVecMul", 2147483673>,
  Case<"LinAlgMatVecMulAdd", 2147483674>,
  Case<"LinAlgMatrixAccumulateToDescriptor", 2147483675>,
  Case<"LinAlgMatrixAccumulateToMemory", 2147483676>,
  Case<"LinAlgMatrixOuterProduct", 2147483677>,
  Case<"LinAlgConvert", 2147483678>,
  Case<"LinAlgVectorAccumulateToDescriptor", 2147483679>,
  Case<"ReservedE0", 2147483680>,
  Case<"DebugBreak", 2147483681>,
  Case<"IsDebuggingEnabled", 2147483682>,
]> {
  let markers = [Case<"NumOpCodes_Dxil_1_0", 137>, Case<"NumOpCodes_Dxil_1_1", 139>,
                 Case<"NumOpCodes_Dxil_1_2", 141>, Case<"NumOpCodes_Dxil_1_3", 162>,
                 Case<"NumOpCodes_Dxil_1_4", 165>, Case<"NumOpCodes_Dxil_1_5", 216>,
                 Case<"NumOpCodes_Dxil_1_6", 222>, Case<"NumOpCodes_Dxil_1_7", 226>,
                 Case<"NumOpCodes_Dxil_1_8", 258>, Case<"NumOpCodes_Dxil_1_9", 312>,
                 Case<"NumOpCodes", 312>, Case<"Invalid", 4294967295>];
}

def dxil_OpCodeClass : Enum<[
  Case<"Reserved", 0>,
  Case<"DispatchMesh", 1>,
  Case<"AcceptHitAndEndSearch", 2>,
  Case<"IgnoreHit", 3>,
  Case<"BinaryWithCarryOrBorrow", 4>,
  Case<"BinaryWithTwoOuts", 5>,
  Case<"Binary", 6>,
  Case<"BitcastF16toI16", 7>,
  Case<"BitcastF32toI32", 8>,
  Case<"BitcastF64toI64", 9>,
  Case<"BitcastI16toF16", 10>,
  Case<"BitcastI32toF32", 11>,
  Case<"BitcastI64toF64", 12>,
  Case<"SampleCmpBias", 13>,
  Case<"SampleCmpGrad", 14>,
  Case<"FlattenedThreadIdInGroup", 15>,
  Case<"GroupId", 16>,
  Case<"ThreadId", 17>,
  Case<"ThreadIdInGroup", 18>,
  Case<"AllocateNodeOutputRecords", 19>,
  Case<"AnnotateNodeHandle", 20>,
  Case<"AnnotateNodeRecordHandle", 21>,
  Case<"CreateNodeInputRecordHandle", 22>,
  Case<"IndexNodeHandle", 23>,
  Case<"createNodeOutputHandle", 24>,
  Case<"DebugBreak", 25>,
  Case<"IsDebuggingEnabled", 26>,
  Case<"CalculateLOD", 27>,
  Case<"Unary", 28>,
  Case<"LoadOutputControlPoint", 29>,
  Case<"LoadPatchConstant", 30>,
  Case<"DomainLocation", 31>,
  Case<"Dot2AddHalf", 32>,
  Case<"Dot4AddPacked", 33>,
  Case<"Dot", 34>,
  Case<"Dot2", 35>,
  Case<"Dot3", 36>,
  Case<"Dot4", 37>,
  Case<"LegacyDoubleToFloat", 38>,
  Case<"LegacyDoubleToSInt32", 39>,
  Case<"LegacyDoubleToUInt32", 40>,
  Case<"MakeDouble", 41>,
  Case<"SplitDouble", 42>,
  Case<"StartInstanceLocation", 43>,
  Case<"StartVertexLocation", 44>,
  Case<"CutStream", 45>,
  Case<"EmitStream", 46>,
  Case<"EmitThenCutStream", 47>,
  Case<"GSInstanceID", 48>,
  Case<"GetNodeRecordPtr", 49>,
  Case<"AnnotateHandle", 50>,
  Case<"CreateHandleFromBinding", 51>,
  Case<"CreateHandleFromHeap", 52>,
  Case<"ViewID", 53>,
  Case<"GetGroupWaveCount", 54>,
  Case<"GetGroupWaveIndex", 55>,
  Case<"IsHelperLane", 56>,
  Case<"OutputControlPointID", 57>,
  Case<"StorePatchConstant", 58>,
  Case<"PrimitiveID", 59>,
  Case<"CallShader", 60>,
  Case<"ReportHit", 61>,
  Case<"TraceRay", 62>,
  Case<"AllocateRayQuery", 63>,
  Case<"AllocateRayQuery2", 64>,
  Case<"RayQuery_Abort", 65>,
  Case<"RayQuery_CandidateTriangleObjectPosition", 66>,
  Case<"RayQuery_CommitNonOpaqueTriangleHit", 67>,
  Case<"RayQuery_CommitProceduralPrimitiveHit", 68>,
  Case<"RayQuery_CommittedTriangleObjectPosition", 69>,
  Case<"RayQuery_Proceed", 70>,
  Case<"RayQuery_StateMatrix", 71>,
  Case<"RayQuery_StateScalar", 72>,
  Case<"RayQuery_StateVector", 73>,
  Case<"RayQuery_TraceRayInline", 74>,
  Case<"LlvmInst", 75>,
  Case<"LegacyF16ToF32", 76>,
  Case<"LegacyF32ToF16", 77>,
  Case<"CreateHandleForLib", 78>,
  Case<"LinAlgConvert", 79>,
  Case<"LinAlgCopyConvertMatrix", 80>,
  Case<"LinAlgFillMatrix", 81>,
  Case<"LinAlgMatVecMul", 82>,
  Case<"LinAlgMatVecMulAdd", 83>,
  Case<"LinAlgMatrixAccumulate", 84>,
  Case<"LinAlgMatrixAccumulateToDescriptor", 85>,
  Case<"LinAlgMatrixAccumulateToMemory", 86>,
  Case<"LinAlgMatrixGetCoordinate", 87>,
  Case<"LinAlgMatrixGetElement", 88>,
  Case<"LinAlgMatrixLength", 89>,
  Case<"LinAlgMatrixLoadFromDescriptor", 90>,
  Case<"LinAlgMatrixLoadFromMemory", 91>,
  Case<"LinAlgMatrixMultiply", 92>,
  Case<"LinAlgMatrixMultiplyAccumulate", 93>,
  Case<"LinAlgMatrixOuterProduct", 94>,
  Case<"LinAlgMatrixQueryAccumulatorLayout", 95>,
  Case<"LinAlgMatrixSetElement", 96>,
  Case<"LinAlgMatrixStoreToDescriptor", 97>,
  Case<"LinAlgMatrixStoreToMemory", 98>,
  Case<"LinAlgVectorAccumulateToDescriptor", 99>,
  Case<"EmitIndices", 100>,
  Case<"GetMeshPayload", 101>,
  Case<"SetMeshOutputCounts", 102>,
  Case<"StorePrimitiveOutput", 103>,
  Case<"StoreVertexOutput", 104>,
  Case<"Nop", 105>,
  Case<"CycleCounterLegacy", 106>,
  Case<"Pack4x8", 107>,
  Case<"AttributeAtVertex", 108>,
  Case<"Coverage", 109>,
  Case<"Discard", 110>,
  Case<"EvalCentroid", 111>,
  Case<"EvalSampleIndex", 112>,
  Case<"EvalSnapped", 113>,
  Case<"InnerCoverage", 114>,
  Case<"SampleIndex", 115>,
  Case<"QuadOp", 116>,
  Case<"QuadReadLaneAt", 117>,
  Case<"QuadVote", 118>,
  Case<"Quaternary", 119>,
  Case<"DispatchRaysDimensions", 120>,
  Case<"DispatchRaysIndex", 121>,
  Case<"ObjectToWorld", 122>,
  Case<"WorldToObject", 123>,
  Case<"WorldRayDirection", 124>,
  Case<"WorldRayOrigin", 125>,
  Case<"ObjectRayDirection", 126>,
  Case<"ObjectRayOrigin", 127>,
  Case<"RayTCurrent", 128>,
  Case<"RayTMin", 129>,
  Case<"TriangleObjectPosition", 130>,
  Case<"HitKind", 131>,
  Case<"GeometryIndex", 132>,
  Case<"InstanceID", 133>,
  Case<"InstanceIndex", 134>,
  Case<"PrimitiveIndex", 135>,
  Case<"ClusterID", 136>,
  Case<"RayFlags", 137>,
  Case<"TextureGather", 138>,
  Case<"TextureGatherCmp", 139>,
  Case<"TextureGatherRaw", 140>,
  Case<"RenderTargetGetSampleCount", 141>,
  Case<"RenderTargetGetSamplePosition", 142>,
  Case<"Sample", 143>,
  Case<"SampleBias", 144>,
  Case<"SampleCmp", 145>,
  Case<"SampleCmpLevel", 146>,
  Case<"SampleCmpLevelZero", 147>,
  Case<"SampleGrad", 148>,
  Case<"SampleLevel", 149>,
  Case<"Texture2DMSGetSamplePosition", 150>,
  Case<"BufferLoad", 151>,
  Case<"BufferStore", 152>,
  Case<"BufferUpdateCounter", 153>,
  Case<"CBufferLoad", 154>,
  Case<"CBufferLoadLegacy", 155>,
  Case<"CheckAccessFullyMapped", 156>,
  Case<"CreateHandle", 157>,
  Case<"GetDimensions", 158>,
  Case<"RawBufferLoad", 159>,
  Case<"RawBufferStore", 160>,
  Case<"RawBufferVectorLoad", 161>,
  Case<"RawBufferVectorStore", 162>,
  Case<"TextureLoad", 163>,
  Case<"TextureStore", 164>,
  Case<"TextureStoreSample", 165>,
  Case<"WriteSamplerFeedback", 166>,
  Case<"WriteSamplerFeedbackBias", 167>,
  Case<"WriteSamplerFeedbackGrad", 168>,
  Case<"WriteSamplerFeedbackLevel", 169>,
  Case<"HitObject_Attributes", 170>,
  Case<"HitObject_FromRayQuery", 171>,
  Case<"HitObject_FromRayQueryWithAttrs", 172>,
  Case<"HitObject_Invoke", 173>,
  Case<"HitObject_LoadLocalRootTableConstant", 174>,
  Case<"HitObject_MakeMiss", 175>,
  Case<"HitObject_MakeNop", 176>,
  Case<"HitObject_SetShaderTableIndex", 177>,
  Case<"HitObject_StateMatrix", 178>,
  Case<"HitObject_StateScalar", 179>,
  Case<"HitObject_StateVector", 180>,
  Case<"HitObject_TraceRay", 181>,
  Case<"HitObject_TriangleObjectPosition", 182>,
  Case<"MaybeReorderThread", 183>,
  Case<"AtomicBinOp", 184>,
  Case<"AtomicCompareExchange", 185>,
  Case<"Barrier", 186>,
  Case<"BarrierByMemoryHandle", 187>,
  Case<"BarrierByMemoryType", 188>,
  Case<"BarrierByNodeRecordHandle", 189>,
  Case<"LoadInput", 190>,
  Case<"MinPrecXRegLoad", 191>,
  Case<"MinPrecXRegStore", 192>,
  Case<"StoreOutput", 193>,
  Case<"TempRegLoad", 194>,
  Case<"TempRegStore", 195>,
  Case<"Tertiary", 196>,
  Case<"IsSpecialFloat", 197>,
  Case<"UnaryBits", 198>,
  Case<"Unpack4x8", 199>,
  Case<"VectorReduce", 200>,
  Case<"WaveActiveAllEqual", 201>,
  Case<"WaveActiveBallot", 202>,
  Case<"WaveActiveBit", 203>,
  Case<"WaveActiveOp", 204>,
  Case<"WaveAllOp", 205>,
  Case<"WaveAllTrue", 206>,
  Case<"WaveAnyTrue", 207>,
  Case<"WaveGetLaneCount", 208>,
  Case<"WaveGetLaneIndex", 209>,
  Case<"WaveIsFirstLane", 210>,
  Case<"WaveMatch", 211>,
  Case<"WaveMultiPrefixBitCount", 212>,
  Case<"WaveMultiPrefixOp", 213>,
  Case<"WavePrefixOp", 214>,
  Case<"WaveReadLaneAt", 215>,
  Case<"WaveReadLaneFirst", 216>,
  Case<"FinishedCrossGroupSharing", 217>,
  Case<"GetInputRecordCount", 218>,
  Case<"GetRemainingRecursionLevels", 219>,
  Case<"IncrementOutputCount", 220>,
  Case<"NodeOutputIsValid", 221>,
  Case<"OutputComplete", 222>,
]> {
  let markers = [Case<"NumOpClasses", 223>];
}

def dxil_OpCodeTableID : Enum<[
  Case<"CoreOps", 0>,
  Case<"ExperimentalOps", 32768>,
]>;

def dxil_PSVResourceFlag : Enum<[
  Case<"None", 0x0>,
  Case<"UsedByAtomic64", 0x1>,
]> {
  let isFlags = true;
}

def dxil_PSVResourceKind : Enum<[
  Case<"Texture1D", 1>,
  Case<"Texture2D", 2>,
  Case<"Texture2DMS", 3>,
  Case<"Texture3D", 4>,
  Case<"TextureCube", 5>,
  Case<"Texture1DArray", 6>,
  Case<"Texture2DArray", 7>,
  Case<"Texture2DMSArray", 8>,
  Case<"TextureCubeArray", 9>,
  Case<"TypedBuffer", 10>,
  Case<"RawBuffer", 11>,
  Case<"StructuredBuffer", 12>,
  Case<"CBuffer", 13>,
  Case<"Sampler", 14>,
  Case<"TBuffer", 15>,
  Case<"RTAccelerationStructure", 16>,
  Case<"FeedbackTexture2D", 17>,
  Case<"FeedbackTexture2DArray", 18>,
]> {
  let markers = [Case<"Invalid", 0>, Case<"NumEntries", 19>];
}

def dxil_PSVResourceType : Enum<[
  Case<"Sampler", 1>,
  Case<"CBV", 2>,
  Case<"SRVTyped", 3>,
  Case<"SRVRaw", 4>,
  Case<"SRVStructured", 5>,
  Case<"UAVTyped", 6>,
  Case<"UAVRaw", 7>,
  Case<"UAVStructured", 8>,
  Case<"UAVStructuredWithCounter", 9>,
]> {
  let markers = [Case<"Invalid", 0>, Case<"NumEntries", 10>];
}

def dxil_PSVSemanticKind : Enum<[
  Case<"Arbitrary", 0>,
  Case<"VertexID", 1>,
  Case<"InstanceID", 2>,
  Case<"Position", 3>,
  Case<"RenderTargetArrayIndex", 4>,
  Case<"ViewPortArrayIndex", 5>,
  Case<"ClipDistance", 6>,
  Case<"CullDistance", 7>,
  Case<"OutputControlPointID", 8>,
  Case<"DomainLocation", 9>,
  Case<"PrimitiveID", 10>,
  Case<"GSInstanceID", 11>,
  Case<"SampleIndex", 12>,
  Case<"IsFrontFace", 13>,
  Case<"Coverage", 14>,
  Case<"InnerCoverage", 15>,
  Case<"Target", 16>,
  Case<"Depth", 17>,
  Case<"DepthLessEqual", 18>,
  Case<"DepthGreaterEqual", 19>,
  Case<"StencilRef", 20>,
  Case<"DispatchThreadID", 21>,
  Case<"GroupID", 22>,
  Case<"GroupIndex", 23>,
  Case<"GroupThreadID", 24>,
  Case<"TessFactor", 25>,
  Case<"InsideTessFactor", 26>,
  Case<"ViewID", 27>,
  Case<"Barycentrics", 28>,
  Case<"ShadingRate", 29>,
  Case<"CullPrimitive", 30>,
]> {
  let markers = [Case<"Invalid", 31>];
}

def dxil_PSVShaderKind : Enum<[
  Case<"Pixel", 0>,
  Case<"Vertex", 1>,
  Case<"Geometry", 2>,
  Case<"Hull", 3>,
  Case<"Domain", 4>,
  Case<"Compute", 5>,
  Case<"Library", 6>,
  Case<"RayGeneration", 7>,
  Case<"Intersection", 8>,
  Case<"AnyHit", 9>,
  Case<"ClosestHit", 10>,
  Case<"Miss", 11>,
  Case<"Callable", 12>,
  Case<"Mesh", 13>,
  Case<"Amplification", 14>,
  Case<"Node", 15>,
]> {
  let markers = [Case<"Invalid", 16>];
}

def PackMode : Enum<[
  Case<"Trunc", 0>,
  Case<"UClamp", 1>,
  Case<"SClamp", 2>,
]>;

def dxil_PackingKind : Enum<[
  Case<"None", 0>,
  Case<"InputAssembler", 1>,
  Case<"Vertex", 2>,
  Case<"PatchConstant", 3>,
  Case<"Target", 4>,
]> {
  let markers = [Case<"Invalid", 5>];
}

def dxil_PackingStrategy : Enum<[
  Case<"Default", 0>,
  Case<"PrefixStable", 1>,
  Case<"Optimized", 2>,
]> {
  let markers = [Case<"Invalid", 3>];
}

def dxil_PayloadAccessQualifier : Enum<[
  Case<"NoAccess", 0x0>,
  Case<"Read", 0x1>,
  Case<"Write", 0x2>,
  Case<"ReadWrite", 0x3>,
]> {
  let isFlags = true;
}

def dxil_PayloadAccessShaderStage : Enum<[
  Case<"Caller", 0>,
  Case<"Closesthit", 1>,
  Case<"Miss", 2>,
  Case<"Anyhit", 3>,
]> {
  let markers = [Case<"Invalid", 4294967295>];
}

def dxil_PayloadAnnotationTag : Enum<[
  Case<"Struct", 0>,
]>;

def dxil_PayloadFieldAnnotationTag : Enum<[
  Case<"Access", 0>,
]>;

def dxil_PrimitiveTopology : Enum<[
  Case<"Undefined", 0>,
  Case<"PointList", 1>,
  Case<"LineList", 2>,
  Case<"LineStrip", 3>,
  Case<"TriangleList", 4>,
  Case<"TriangleStrip", 5>,
]> {
  let markers = [Case<"LastEntry", 6>];
}

def QuadOpKind : Enum<[
  Case<"ReadAcrossX", 0>,
  Case<"ReadAcrossY", 1>,
  Case<"ReadAcrossDiagonal", 2>,
]>;

def QuadVoteOpKind : Enum<[
  Case<"Any", 0>,
  Case<"All", 1>,
]>;

def RayFlag : Enum<[
  Case<"None", 0x0>,
  Case<"ForceOpaque", 0x1>,
  Case<"ForceNonOpaque", 0x2>,
  Case<"AcceptFirstHitAndEndSearch", 0x4>,
  Case<"SkipClosestHitShader", 0x8>,
  Case<"CullBackFacingTriangles", 0x10>,
  Case<"CullFrontFacingTriangles", 0x20>,
  Case<"CullOpaque", 0x40>,
  Case<"CullNonOpaque", 0x80>,
  Case<"SkipTriangles", 0x100>,
  Case<"SkipProceduralPrimitives", 0x200>,
  Case<"ForceOMM2State", 0x400>,
]> {
  let isFlags = true;
}

def RayQueryFlag : Enum<[
  Case<"None", 0x0>,
  Case<"AllowOpacityMicromaps", 0x1>,
]> {
  let isFlags = true;
}

def dxil_RaytracingPipelineFlags : Enum<[
  Case<"None", 0x0>,
  Case<"SkipTriangles", 0x100>,
  Case<"SkipProceduralPrimitives", 0x200>,
  Case<"AllowOpacityMicromaps", 0x400>,
]> {
  let isFlags = true;
  let markers = [Case<"ValidMask_1_8", 0x300>, Case<"ValidMask", 0x700>];
}

def dxil_RecordTableIndex : Enum<[
  Case<"ResourceTable", 0>,
  Case<"FunctionTable", 1>,
  Case<"SubobjectTable", 2>,
  Case<"NodeIDTable", 3>,
  Case<"NodeShaderIOAttribTable", 4>,
  Case<"NodeShaderFuncAttribTable", 5>,
  Case<"IONodeTable", 6>,
  Case<"NodeShaderInfoTable", 7>,
  Case<"Reserved_MeshNodesPreviewInfoTable", 8>,
  Case<"DxilPdbInfoTable", 9>,
  Case<"DxilPdbInfoSourceTable", 10>,
  Case<"DxilPdbInfoLibraryTable", 11>,
  Case<"SignatureElementTable", 12>,
  Case<"VSInfoTable", 13>,
  Case<"PSInfoTable", 14>,
  Case<"HSInfoTable", 15>,
  Case<"DSInfoTable", 16>,
  Case<"GSInfoTable", 17>,
  Case<"CSInfoTable", 18>,
  Case<"MSInfoTable", 19>,
  Case<"ASInfoTable", 20>,
]> {
  let markers = [Case<"RecordTableCount", 21>];
}

def ResourceClass : Enum<[
  Case<"SRV", 0>,
  Case<"UAV", 1>,
  Case<"CBuffer", 2>,
  Case<"Sampler", 3>,
]> {
  let markers = [Case<"Invalid", 4>];
}

def dxil_ResourceField : Enum<[
  Case<"ID", 0>,
  Case<"Variable", 1>,
  Case<"Name", 2>,
  Case<"SpaceID", 3>,
  Case<"LowerBound", 4>,
  Case<"RangeSize", 5>,
]> {
  let markers = [Case<"NumFields", 6>];
}

def dxil_ResourceKind : Enum<[
  Case<"Texture1D", 1>,
  Case<"Texture2D", 2>,
  Case<"Texture2DMS", 3>,
  Case<"Texture3D", 4>,
  Case<"TextureCube", 5>,
  Case<"Texture1DArray", 6>,
  Case<"Texture2DArray", 7>,
  Case<"Texture2DMSArray", 8>,
  Case<"TextureCubeArray", 9>,
  Case<"TypedBuffer", 10>,
  Case<"RawBuffer", 11>,
  Case<"StructuredBuffer", 12>,
  Case<"CBuffer", 13>,
  Case<"Sampler", 14>,
  Case<"TBuffer", 15>,
  Case<"RTAccelerationStructure", 16>,
  Case<"FeedbackTexture2D", 17>,
  Case<"FeedbackTexture2DArray", 18>,
]> {
  let markers = [Case<"Invalid", 0>, Case<"NumEntries", 19>];
}

def dxil_ResourceTag : Enum<[
  Case<"TypedBufferElementType", 0>,
  Case<"StructuredBufferElementStride", 1>,
  Case<"SamplerFeedbackKind", 2>,
  Case<"Atomic64Use", 3>,
  Case<"ReorderCoherent", 4>,
]>;

def dxil_ResourcesField : Enum<[
  Case<"SRVs", 0>,
  Case<"UAVs", 1>,
  Case<"CBuffers", 2>,
  Case<"Samplers", 3>,
]> {
  let markers = [Case<"NumFields", 4>];
}

def dxil_RuntimeDataGroup : Enum<[
  Case<"Core", 0>,
  Case<"PdbInfo", 1>,
]>;

def dxil_RuntimeDataPartType : Enum<[
  Case<"StringBuffer", 1>,
  Case<"IndexArrays", 2>,
  Case<"ResourceTable", 3>,
  Case<"FunctionTable", 4>,
  Case<"RawBytes", 5>,
  Case<"SubobjectTable", 6>,
  Case<"NodeIDTable", 7>,
  Case<"NodeShaderIOAttribTable", 8>,
  Case<"NodeShaderFuncAttribTable", 9>,
  Case<"IONodeTable", 10>,
  Case<"NodeShaderInfoTable", 11>,
  Case<"Reserved_MeshNodesPreviewInfoTable", 12>,
  Case<"SignatureElementTable", 13>,
  Case<"VSInfoTable", 14>,
  Case<"PSInfoTable", 15>,
  Case<"HSInfoTable", 16>,
  Case<"DSInfoTable", 17>,
  Case<"GSInfoTable", 18>,
  Case<"CSInfoTable", 19>,
  Case<"MSInfoTable", 20>,
  Case<"ASInfoTable", 21>,
  Case<"DxilPdbInfoTable", 65537>,
  Case<"DxilPdbInfoSourceTable", 65538>,
  Case<"DxilPdbInfoLibraryTable", 65539>,
]> {
  let markers = [Case<"Invalid", 0>, Case<"Last_1_3", 4>, Case<"Last_1_4", 6>,
                 Case<"Last_1_8", 11>, Case<"LastPlus1", 22>, Case<"LastExperimental", 21>,
                 Case<"LastRelease", 11>];
}

def dxil_RuntimeDataVersion : Enum<[
  Case<"RDAT_Version_10", 16>,
]>;

def dxil_SRVField : Enum<[
  Case<"Shape", 6>,
  Case<"SampleCount", 7>,
  Case<"NameValueList", 8>,
]> {
  let markers = [Case<"NumFields", 9>];
}

def dxil_SamplerFeedbackType : Enum<[
  Case<"MinMip", 0>,
  Case<"MipRegionUsed", 1>,
]> {
  let markers = [Case<"LastEntry", 2>];
}

def dxil_SamplerField : Enum<[
  Case<"Type", 6>,
  Case<"NameValueList", 7>,
]> {
  let markers = [Case<"NumFields", 8>];
}

def dxil_SamplerKind : Enum<[
  Case<"Default", 0>,
  Case<"Comparison", 1>,
  Case<"Mono", 2>,
]> {
  let markers = [Case<"Invalid", 3>];
}

def dxil_SemanticInterpretationKind : Enum<[
  Case<"NA", 0>,
  Case<"SV", 1>,
  Case<"SGV", 2>,
  Case<"Arb", 3>,
  Case<"NotInSig", 4>,
  Case<"NotPacked", 5>,
  Case<"Target", 6>,
  Case<"TessFactor", 7>,
  Case<"Shadow", 8>,
  Case<"ClipCull", 9>,
]> {
  let markers = [Case<"Invalid", 10>];
}

def dxil_SemanticKind : Enum<[
  Case<"Arbitrary", 0>,
  Case<"VertexID", 1>,
  Case<"InstanceID", 2>,
  Case<"Position", 3>,
  Case<"RenderTargetArrayIndex", 4>,
  Case<"ViewPortArrayIndex", 5>,
  Case<"ClipDistance", 6>,
  Case<"CullDistance", 7>,
  Case<"OutputControlPointID", 8>,
  Case<"DomainLocation", 9>,
  Case<"PrimitiveID", 10>,
  Case<"GSInstanceID", 11>,
  Case<"SampleIndex", 12>,
  Case<"IsFrontFace", 13>,
  Case<"Coverage", 14>,
  Case<"InnerCoverage", 15>,
  Case<"Target", 16>,
  Case<"Depth", 17>,
  Case<"DepthLessEqual", 18>,
  Case<"DepthGreaterEqual", 19>,
  Case<"StencilRef", 20>,
  Case<"DispatchThreadID", 21>,
  Case<"GroupID", 22>,
  Case<"GroupIndex", 23>,
  Case<"GroupThreadID", 24>,
  Case<"TessFactor", 25>,
  Case<"InsideTessFactor", 26>,
  Case<"ViewID", 27>,
  Case<"Barycentrics", 28>,
  Case<"ShadingRate", 29>,
  Case<"CullPrimitive", 30>,
  Case<"StartVertexLocation", 31>,
  Case<"StartInstanceLocation", 32>,
]> {
  let markers = [Case<"Invalid", 33>];
}

def dxil_ShaderFlagBit : Enum<[
  Case<"DisableOptimizations", 0>,
  Case<"DisableMathRefactoring", 1>,
  Case<"EnableDoublePrecision", 2>,
  Case<"ForceEarlyDepthStencil", 3>,
  Case<"EnableRawAndStructuredBuffers", 4>,
  Case<"LowPrecisionPresent", 5>,
  Case<"EnableDoubleExtensions", 6>,
  Case<"EnableMSAD", 7>,
  Case<"AllResourcesBound", 8>,
  Case<"ViewportAndRTArrayIndex", 9>,
  Case<"InnerCoverage", 10>,
  Case<"StencilRef", 11>,
  Case<"TiledResources", 12>,
  Case<"UAVLoadAdditionalFormats", 13>,
  Case<"Level9ComparisonFiltering", 14>,
  Case<"_64UAVs", 15>,
  Case<"UAVsAtEveryStage", 16>,
  Case<"CSRawAndStructuredViaShader4X", 17>,
  Case<"ROVS", 18>,
  Case<"WaveOps", 19>,
  Case<"Int64Ops", 20>,
  Case<"ViewID", 21>,
  Case<"Barycentrics", 22>,
  Case<"UseNativeLowPrecision", 23>,
  Case<"ShadingRate", 24>,
  Case<"RaytracingTier1_1", 25>,
  Case<"SamplerFeedback", 26>,
  Case<"AtomicInt64OnTypedResource", 27>,
  Case<"AtomicInt64OnGroupShared", 28>,
  Case<"DerivativesInMeshAndAmpShaders", 29>,
  Case<"ResourceDescriptorHeapIndexing", 30>,
  Case<"SamplerDescriptorHeapIndexing", 31>,
  Case<"AtomicInt64OnHeapResource", 32>,
  Case<"ResMayNotAlias", 33>,
  Case<"AdvancedTextureOps", 34>,
  Case<"WriteableMSAATextures", 35>,
  Case<"Reserved", 36>,
  Case<"SampleCmpGradientOrBias", 37>,
  Case<"ExtendedCommandInfo", 38>,
  Case<"UsesDerivatives", 39>,
  Case<"RequiresGroup", 40>,
]>;

def dxil_ShaderKind : Enum<[
  Case<"Pixel", 0>,
  Case<"Vertex", 1>,
  Case<"Geometry", 2>,
  Case<"Hull", 3>,
  Case<"Domain", 4>,
  Case<"Compute", 5>,
  Case<"Library", 6>,
  Case<"RayGeneration", 7>,
  Case<"Intersection", 8>,
  Case<"AnyHit", 9>,
  Case<"ClosestHit", 10>,
  Case<"Miss", 11>,
  Case<"Callable", 12>,
  Case<"Mesh", 13>,
  Case<"Amplification", 14>,
  Case<"Node", 15>,
]> {
  let markers = [Case<"Invalid", 16>, Case<"Last_1_2", 5>, Case<"Last_1_4", 12>,
                 Case<"Last_1_7", 14>, Case<"Last_1_8", 15>, Case<"LastValid", 15>];
}

def dxil_ShaderModelField : Enum<[
  Case<"Type", 0>,
  Case<"Major", 1>,
  Case<"Minor", 2>,
]> {
  let markers = [Case<"NumFields", 3>];
}

def dxil_SigPointKind : Enum<[
  Case<"VSIn", 0>,
  Case<"VSOut", 1>,
  Case<"PCIn", 2>,
  Case<"HSIn", 3>,
  Case<"HSCPIn", 4>,
  Case<"HSCPOut", 5>,
  Case<"PCOut", 6>,
  Case<"DSIn", 7>,
  Case<"DSCPIn", 8>,
  Case<"DSOut", 9>,
  Case<"GSVIn", 10>,
  Case<"GSIn", 11>,
  Case<"GSOut", 12>,
  Case<"PSIn", 13>,
  Case<"PSOut", 14>,
  Case<"CSIn", 15>,
  Case<"MSIn", 16>,
  Case<"MSOut", 17>,
  Case<"MSPOut", 18>,
  Case<"ASIn", 19>,
]> {
  let markers = [Case<"Invalid", 20>];
}

def dxil_SignatureDataWidth : Enum<[
  Case<"Undefined", 0>,
  Case<"Bits16", 16>,
  Case<"Bits32", 32>,
]>;

def dxil_SignatureElementField : Enum<[
  Case<"ID", 0>,
  Case<"Name", 1>,
  Case<"Type", 2>,
  Case<"SystemValue", 3>,
  Case<"IndexVector", 4>,
  Case<"InterpMode", 5>,
  Case<"Rows", 6>,
  Case<"Cols", 7>,
  Case<"StartRow", 8>,
  Case<"StartCol", 9>,
  Case<"NameValueList", 10>,
]> {
  let markers = [Case<"NumFields", 11>];
}

def dxil_SignatureElementTag : Enum<[
  Case<"OutputStream", 0>,
  Case<"GlobalSymbol", 1>,
  Case<"DynIdxCompMask", 2>,
  Case<"UsageCompMask", 3>,
]>;

def dxil_SignatureKind : Enum<[
  Case<"Input", 1>,
  Case<"Output", 2>,
  Case<"PatchConstOrPrim", 3>,
]> {
  let markers = [Case<"Invalid", 0>];
}

def dxil_SignaturesField : Enum<[
  Case<"InputSignature", 0>,
  Case<"OutputSignature", 1>,
  Case<"PatchConstantSignature", 2>,
]> {
  let markers = [Case<"NumFields", 3>];
}

def SignedOpKind : Enum<[
  Case<"Signed", 0>,
  Case<"Unsigned", 1>,
]>;

def dxil_StateObjectFlags : Enum<[
  Case<"AllowLocalDependenciesOnExternalDefinitions", 0x1>,
  Case<"AllowExternalDependenciesOnLocalDefinitions", 0x2>,
  Case<"AllowStateObjectAdditions", 0x4>,
]> {
  let isFlags = true;
  let markers = [Case<"ValidMask_1_4", 0x3>, Case<"ValidMask", 0x7>];
}

def dxil_StructAnnotationTag : Enum<[
  Case<"TemplateArguments", 0>,
]>;

def dxil_SubobjectKind : Enum<[
  Case<"StateObjectConfig", 0>,
  Case<"GlobalRootSignature", 1>,
  Case<"LocalRootSignature", 2>,
  Case<"SubobjectToExportsAssociation", 8>,
  Case<"RaytracingShaderConfig", 9>,
  Case<"RaytracingPipelineConfig", 10>,
  Case<"HitGroup", 11>,
  Case<"RaytracingPipelineConfig1", 12>,
]> {
  let markers = [Case<"NumKinds", 13>];
}

def dxil_TemplateArgField : Enum<[
  Case<"Value", 1>,
]>;

def dxil_TemplateArgTag : Enum<[
  Case<"Type", 0>,
  Case<"Integral", 1>,
]>;

def dxil_TessellatorDomain : Enum<[
  Case<"Undefined", 0>,
  Case<"IsoLine", 1>,
  Case<"Tri", 2>,
  Case<"Quad", 3>,
]> {
  let markers = [Case<"LastEntry", 4>];
}

def dxil_TessellatorOutputPrimitive : Enum<[
  Case<"Undefined", 0>,
  Case<"Point", 1>,
  Case<"Line", 2>,
  Case<"TriangleCW", 3>,
  Case<"TriangleCCW", 4>,
]> {
  let markers = [Case<"LastEntry", 5>];
}

def dxil_TessellatorPartitioning : Enum<[
  Case<"Undefined", 0>,
  Case<"Integer", 1>,
  Case<"Pow2", 2>,
  Case<"FractionalOdd", 3>,
  Case<"FractionalEven", 4>,
]> {
  let markers = [Case<"LastEntry", 5>];
}

def dxil_TypeSystemTag : Enum<[
  Case<"Struct", 0>,
  Case<"Function", 1>,
]>;

def dxil_TypedPropertyBit : Enum<[
  Case<"CompType", 0>,
  Case<"CompCount", 8>,
  Case<"SampleCount", 16>,
]>;

def dxil_UAVField : Enum<[
  Case<"Shape", 6>,
  Case<"GloballyCoherent", 7>,
  Case<"Counter", 8>,
  Case<"RasterizerOrderedView", 9>,
  Case<"NameValueList", 10>,
]> {
  let markers = [Case<"NumFields", 11>];
}

def UnpackMode : Enum<[
  Case<"Unsigned", 0>,
  Case<"Signed", 1>,
]>;

def dxil_VersionField : Enum<[
  Case<"Major", 0>,
  Case<"Minor", 1>,
]> {
  let markers = [Case<"NumFields", 2>];
}

def WaveBitOpKind : Enum<[
  Case<"And", 0>,
  Case<"Or", 1>,
  Case<"Xor", 2>,
]>;

def WaveMultiPrefixOpKind : Enum<[
  Case<"Sum", 0>,
  Case<"And", 1>,
  Case<"Or", 2>,
  Case<"Xor", 3>,
  Case<"Product", 4>,
]>;

def WaveOpKind : Enum<[
  Case<"Sum", 0>,
  Case<"Product", 1>,
  Case<"Min", 2>,
  Case<"Max", 3>,
]>;

}
