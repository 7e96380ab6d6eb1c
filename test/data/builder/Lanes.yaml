Buffers:
- {Name: Data, Format: Float32, Channels: 4, Data: [1, -2, 3, 7, 0, 0, 0, 0, 0, 0, 0, 0]}
- {Name: RightData, Format: Float32, Data: [1, -2, 3, 7, 8, 3, 16, 56, 1, 31, 2, 3]}
DescriptorSets:
- Resources:
  - {Name: Data, Kind: RWBuffer, DirectXBinding: {Register: 0, Space: 0}}
Results:
- {Result: Data, Rule: BufferExact, Actual: Data, Expected: RightData}
