// The enumerations of a serialized root signature. Their values are Direct3D 12's.

let inSpec = true in {

def dxil_RootFlags : Enum<[
  Case<"None", 0>,
  Case<"AllowInputAssemblerInputLayout", 0x1>,
  Case<"DenyVertexShaderRootAccess", 0x2>,
  Case<"DenyHullShaderRootAccess", 0x4>,
  Case<"DenyDomainShaderRootAccess", 0x8>,
  Case<"DenyGeometryShaderRootAccess", 0x10>,
  Case<"DenyPixelShaderRootAccess", 0x20>,
  Case<"AllowStreamOutput", 0x40>,
  Case<"LocalRootSignature", 0x80>,
  Case<"DenyAmplificationShaderRootAccess", 0x100>,
  Case<"DenyMeshShaderRootAccess", 0x200>,
  Case<"CBVSRVUAVHeapDirectlyIndexed", 0x400>,
  Case<"SamplerHeapDirectlyIndexed", 0x800>,
]> {
  let isFlags = true;
}

def dxil_RootParameterType : Enum<[
  Case<"DescriptorTable", 0>,
  Case<"Constants32Bit", 1>,
  Case<"CBV", 2>,
  Case<"SRV", 3>,
  Case<"UAV", 4>,
]>;

def dxil_ShaderVisibility : Enum<[
  Case<"All", 0>,
  Case<"Vertex", 1>,
  Case<"Hull", 2>,
  Case<"Domain", 3>,
  Case<"Geometry", 4>,
  Case<"Pixel", 5>,
  Case<"Amplification", 6>,
  Case<"Mesh", 7>,
]>;

def dxil_RootDescriptorFlags : Enum<[
  Case<"None", 0>,
  Case<"DataVolatile", 0x2>,
  Case<"DataStaticWhileSetAtExecute", 0x4>,
  Case<"DataStatic", 0x8>,
]> {
  let isFlags = true;
}

def dxil_DescriptorRangeFlags : Enum<[
  Case<"None", 0>,
  Case<"DescriptorsVolatile", 0x1>,
  Case<"DataVolatile", 0x2>,
  Case<"DataStaticWhileSetAtExecute", 0x4>,
  Case<"DataStatic", 0x8>,
  Case<"DescriptorsStaticKeepingBufferBoundsChecks", 0x10000>,
]> {
  let isFlags = true;
}

def dxil_SamplerFilter : Enum<[
  Case<"MinMagMipPoint", 0>,
  Case<"MinMagPointMipLinear", 0x1>,
  Case<"MinPointMagLinearMipPoint", 0x4>,
  Case<"MinPointMagMipLinear", 0x5>,
  Case<"MinLinearMagMipPoint", 0x10>,
  Case<"MinLinearMagPointMipLinear", 0x11>,
  Case<"MinMagLinearMipPoint", 0x14>,
  Case<"MinMagMipLinear", 0x15>,
  Case<"Anisotropic", 0x55>,
  Case<"ComparisonMinMagMipPoint", 0x80>,
  Case<"ComparisonMinMagPointMipLinear", 0x81>,
  Case<"ComparisonMinPointMagLinearMipPoint", 0x84>,
  Case<"ComparisonMinPointMagMipLinear", 0x85>,
  Case<"ComparisonMinLinearMagMipPoint", 0x90>,
  Case<"ComparisonMinLinearMagPointMipLinear", 0x91>,
  Case<"ComparisonMinMagLinearMipPoint", 0x94>,
  Case<"ComparisonMinMagMipLinear", 0x95>,
  Case<"ComparisonAnisotropic", 0xd5>,
  Case<"MinimumMinMagMipPoint", 0x100>,
  Case<"MinimumMinMagPointMipLinear", 0x101>,
  Case<"MinimumMinPointMagLinearMipPoint", 0x104>,
  Case<"MinimumMinPointMagMipLinear", 0x105>,
  Case<"MinimumMinLinearMagMipPoint", 0x110>,
  Case<"MinimumMinLinearMagPointMipLinear", 0x111>,
  Case<"MinimumMinMagLinearMipPoint", 0x114>,
  Case<"MinimumMinMagMipLinear", 0x115>,
  Case<"MinimumAnisotropic", 0x155>,
  Case<"MaximumMinMagMipPoint", 0x180>,
  Case<"MaximumMinMagPointMipLinear", 0x181>,
  Case<"MaximumMinPointMagLinearMipPoint", 0x184>,
  Case<"MaximumMinPointMagMipLinear", 0x185>,
  Case<"MaximumMinLinearMagMipPoint", 0x190>,
  Case<"MaximumMinLinearMagPointMipLinear", 0x191>,
  Case<"MaximumMinMagLinearMipPoint", 0x194>,
  Case<"MaximumMinMagMipLinear", 0x195>,
  Case<"MaximumAnisotropic", 0x1d5>,
]>;

def dxil_TextureAddressMode : Enum<[
  Case<"Wrap", 1>,
  Case<"Mirror", 2>,
  Case<"Clamp", 3>,
  Case<"Border", 4>,
  Case<"MirrorOnce", 5>,
]>;

def dxil_ComparisonFunc : Enum<[
  Case<"Never", 1>,
  Case<"Less", 2>,
  Case<"Equal", 3>,
  Case<"LessEqual", 4>,
  Case<"Greater", 5>,
  Case<"NotEqual", 6>,
  Case<"GreaterEqual", 7>,
  Case<"Always", 8>,
]>;

def dxil_StaticBorderColor : Enum<[
  Case<"TransparentBlack", 0>,
  Case<"OpaqueBlack", 1>,
  Case<"OpaqueWhite", 2>,
  Case<"OpaqueBlackUint", 3>,
  Case<"OpaqueWhiteUint", 4>,
]>;

def dxil_StaticSamplerFlags : Enum<[
  Case<"None", 0x0>,
  Case<"UintBorderColor", 0x1>,
  Case<"NonNormalizedCoordinates", 0x2>,
]> {
  let isFlags = true;
}

}
