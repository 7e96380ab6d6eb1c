Buffers:
- {Name: Out, Format: Int32, Stride: 4, FillSize: 32}
- {Name: RightOut, Format: Int32, Data: [0, 1, 101, 101, 201, 206, 306, 313]}
DescriptorSets:
- Resources:
  - {Name: Out, Kind: RWStructuredBuffer, DirectXBinding: {Register: 0, Space: 0}}
Results:
- {Result: Out, Rule: BufferExact, Actual: Out, Expected: RightOut}
