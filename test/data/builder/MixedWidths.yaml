Buffers:
- {Name: Items, Format: UInt16, Stride: 48, Data: [1, 2, 3, 4, 5, 99, 0, 0, 1, 0, 99, 99, 8, 9, 10, 11, 12, 13, 14, 15, 16, 99, 99, 99, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}
- {Name: RightItems, Format: UInt16, Data: [1, 2, 3, 4, 5, 99, 0, 0, 1, 0, 99, 99, 8, 9, 10, 11, 12, 13, 14, 15, 16, 99, 99, 99, 1, 2, 3, 4, 5, 0, 0, 0, 1, 0, 0, 0, 8, 9, 10, 11, 12, 13, 14, 15, 16, 0, 0, 0]}
DescriptorSets:
- Resources:
  - {Name: Items, Kind: RWStructuredBuffer, DirectXBinding: {Register: 0, Space: 0}}
Results:
- {Result: Items, Rule: BufferExact, Actual: Items, Expected: RightItems}
