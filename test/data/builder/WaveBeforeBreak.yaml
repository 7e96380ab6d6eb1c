Buffers:
- {Name: Out, Format: Int32, Stride: 4, FillSize: 32}
- {Name: RightOut, Format: Int32, Data: [3, 3, 3, 3, 3, 3, 2, 2]}
DescriptorSets:
- Resources:
  - {Name: Out, Kind: RWStructuredBuffer, DirectXBinding: {Register: 0, Space: 0}}
Results:
- {Result: Out, Rule: BufferExact, Actual: Out, Expected: RightOut}
