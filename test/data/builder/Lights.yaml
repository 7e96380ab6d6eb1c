Buffers:
- {Name: First, Format: Int32, Data: [1, 11, 12, 13, 256253, 9, 9, 9, 21, 22, 9, 9, 23, 24, 9, 9, 31, 9, 9, 9, 32, 9, 9, 9]}
- {Name: Second, Format: Int32, Data: [0, 11, 12, 13, 167506366, 9, 9, 9, 21, 22, 9, 9, 23, 24, 9, 9, 41, 9, 9, 9, 42, 9, 9, 9]}
- {Name: Lights, Format: Int32, Stride: 44, Data: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 19735, 1, 1, 1, 1, 5, 6]}
- {Name: Numbers, Format: Int32, Stride: 4, FillSize: 12}
- {Name: RightLights, Format: Int32, Data: [1, 11, 12, 13, 256253, 21, 22, 23, 24, 31, 32, 1, 1, 1, 1, 19903, 1, 1, 1, 1, 5, 42]}
- {Name: RightNumbers, Format: Int32, Data: [6, -9, 654321]}
DescriptorSets:
- Resources:
  - {Name: First, Kind: ConstantBuffer, DirectXBinding: {Register: 0, Space: 0}}
  - {Name: Second, Kind: ConstantBuffer, DirectXBinding: {Register: 1, Space: 0}}
  - {Name: Lights, Kind: RWStructuredBuffer, DirectXBinding: {Register: 0, Space: 0}}
  - {Name: Numbers, Kind: RWStructuredBuffer, DirectXBinding: {Register: 1, Space: 0}}
Results:
- {Result: Lights, Rule: BufferExact, Actual: Lights, Expected: RightLights}
- {Result: Numbers, Rule: BufferExact, Actual: Numbers, Expected: RightNumbers}
