Buffers:
- {Name: Small, Format: Hex32, Data: [0x3f800000, 9, 9, 9, 0x40000000, 0x40400000, 4, 5]}
- {Name: Out, Format: Hex32, FillSize: 20}
- {Name: RightOut, Format: Hex32, Data: [0x3f800000, 0x40000000, 0x40400000, 4, 5]}
DescriptorSets:
- Resources:
  - {Name: Small, Kind: ConstantBuffer, DirectXBinding: {Register: 0, Space: 0}}
  - {Name: Out, Kind: RWByteAddressBuffer, DirectXBinding: {Register: 0, Space: 0}}
Results:
- {Result: Out, Rule: BufferExact, Actual: Out, Expected: RightOut}
