DispatchParameters: {DispatchGroupCount: [2, 1, 1]}
Buffers:
- {Name: Settings, Format: Float32, Data: [10, 0, 0, 0]}
- {Name: Data, Format: Float32, Stride: 4, Data: [1, 2, 3, 4, 5, 6, 7, 8]}
- {Name: Expected, Format: Float32, Stride: 4, Data: [40, 30, 20, 10, 80, 70, 60, 50]}
DescriptorSets:
- Resources:
  - {Name: Settings, Kind: ConstantBuffer, DirectXBinding: {Register: 0, Space: 0}}
  - {Name: Data, Kind: RWStructuredBuffer, DirectXBinding: {Register: 0, Space: 0}}
Results:
- {Result: Data, Rule: BufferExact, Actual: Data, Expected: Expected}
