// Written by scripts/sync_spec.py from DXC's table of operations. Do not edit.

let inSpec = true in {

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
]>;

def BarrierMode : Enum<[
  Case<"SyncThreadGroup", 0x1>,
  Case<"UAVFenceGlobal", 0x2>,
  Case<"UAVFenceThreadGroup", 0x4>,
  Case<"TGSMFence", 0x8>,
]> {
  let isFlags = true;
}

def BarrierSemanticFlag : Enum<[
  Case<"GroupSync", 0x1>,
  Case<"GroupScope", 0x2>,
  Case<"DeviceScope", 0x4>,
  Case<"ReorderScope", 0x8>,
]> {
  let isFlags = true;
}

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
]>;

def LinalgMatrixLayout : Enum<[
  Case<"RowMajor", 0>,
  Case<"ColumnMajor", 1>,
  Case<"MulOptimal", 2>,
  Case<"MulOptimalTranspose", 3>,
  Case<"OuterProductOptimal", 4>,
  Case<"OuterProductOptimalTranspose", 5>,
]>;

def MemoryTypeFlag : Enum<[
  Case<"UavMemory", 0x1>,
  Case<"GroupSharedMemory", 0x2>,
  Case<"NodeInputMemory", 0x4>,
  Case<"NodeOutputMemory", 0x8>,
  Case<"AllMemory", 0xf>,
]> {
  let isFlags = true;
}

def PackMode : Enum<[
  Case<"Trunc", 0>,
  Case<"UClamp", 1>,
  Case<"SClamp", 2>,
]>;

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

def ResourceClass : Enum<[
  Case<"SRV", 0>,
  Case<"UAV", 1>,
  Case<"CBuffer", 2>,
  Case<"Sampler", 3>,
]>;

def SignedOpKind : Enum<[
  Case<"Signed", 0>,
  Case<"Unsigned", 1>,
]>;

def UnpackMode : Enum<[
  Case<"Unsigned", 0>,
  Case<"Signed", 1>,
]>;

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
