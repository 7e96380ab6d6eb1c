Buffers:
  - {Name: Out, Format: UInt32, Stride: 4, Data: [0, 1, 6, 8]}
  - {Name: Wanted, Format: UInt32, Stride: 4, Data: [4, 0, 1, 3]}
Results:
  - {Result: Out, Rule: BufferExact, Actual: Out, Expected: Wanted}
DescriptorSets:
  - Resources:
      - {Name: Out, Kind: RWStructuredBuffer, DirectXBinding: {Register: 0, Space: 0}}
