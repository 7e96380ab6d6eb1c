# A run of gravity.tiny. The expected values are from the same sums in Python.
DispatchParameters: {DispatchGroupCount: [1, 1, 1]}
Buffers:
- {Name: Bodies, Format: Float32, Stride: 16,
   Data: [0, 0, 0, 8, 3, 4, 0, 125, 0.25, 0, 0.75, 2, 0, 0, 2, 0, 1, 1, 1, -1, 5, 5, 5, 9]}
- {Name: Pulls, Format: Float32, Stride: 12, FillSize: 48}
- {Name: Uniforms, Format: Float32, Data: [6, 1, 2, 3]}
- {Name: Expected, Format: Float32, Stride: 12,
   Data: [4.5, 6.0, 3.25, 0.762, 1.676, 3.013, 3.401, 6.22, 1.959, 3.643, 5.202, -1.808]}
DescriptorSets:
- Resources:
  - {Name: Bodies, Kind: StructuredBuffer, DirectXBinding: {Register: 0, Space: 0}}
  - {Name: Pulls, Kind: RWStructuredBuffer, DirectXBinding: {Register: 0, Space: 0}}
  - {Name: Uniforms, Kind: ConstantBuffer, DirectXBinding: {Register: 0, Space: 0}}
Results:
- {Result: Pulls, Rule: BufferFloatEpsilon, Epsilon: 0.001, Actual: Pulls, Expected: Expected}
