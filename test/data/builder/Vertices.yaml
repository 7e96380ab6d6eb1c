Buffers:
- {Name: In, Format: Float32, Stride: 36, Data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 12, 13, 14, 15, 16, 17, 18, 19]}
- {Name: Out, Format: Float32, Stride: 36, FillSize: 72}
- {Name: RightOut, Format: Float32, Data: [11, 12, 13, 14, 15, 16, 17, 18, 19, 0, 0, 0, 4, 5, 6, 7, 8, 9]}
DescriptorSets:
- Resources:
  - {Name: In, Kind: StructuredBuffer, DirectXBinding: {Register: 0, Space: 0}}
  - {Name: Out, Kind: RWStructuredBuffer, DirectXBinding: {Register: 0, Space: 0}}
Results:
- {Result: Out, Rule: BufferExact, Actual: Out, Expected: RightOut}
