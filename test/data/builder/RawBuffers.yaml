Buffers:
- {Name: In, Format: UInt32, Data: [12, 1, 2, 3, 4, 6, 0]}
- {Name: Out, Format: UInt32, Data: [9, 9, 9, 9, 9, 9, 9, 9, 9]}
- {Name: RightOut, Format: UInt32, Data: [1, 0, 9, 1, 2, 3, 4, 6, 9]}
DescriptorSets:
- Resources:
  - {Name: In, Kind: ByteAddressBuffer, DirectXBinding: {Register: 0, Space: 0}}
  - {Name: Out, Kind: RWByteAddressBuffer, DirectXBinding: {Register: 0, Space: 0}}
Results:
- {Result: Out, Rule: BufferExact, Actual: Out, Expected: RightOut}
