# A run of mandelbrot.tiny. The expected values are from Python's complex numbers.
DispatchParameters: {DispatchGroupCount: [1, 1, 1]}
Buffers:
- {Name: Points, Format: Float32, Stride: 8, Data: [0, 0, 1, 0, -1, 0, 0.5, 0.5, -0.75, 0.25, 2, 2, 0.375, 0, -1.5, 0.125]}
- {Name: Steps, Format: Float32, Stride: 4, FillSize: 32}
- {Name: Uniforms, Format: Float32, Data: [32, 0, 0, 0]}
- {Name: Expected, Format: Float32, Stride: 4, Data: [-1, 3, -1, 5, 13, 1, 7, 7]}
DescriptorSets:
- Resources:
  - {Name: Points, Kind: StructuredBuffer, DirectXBinding: {Register: 0, Space: 0}}
  - {Name: Steps, Kind: RWStructuredBuffer, DirectXBinding: {Register: 0, Space: 0}}
  - {Name: Uniforms, Kind: ConstantBuffer, DirectXBinding: {Register: 0, Space: 0}}
Results:
- {Result: Steps, Rule: BufferExact, Actual: Steps, Expected: Expected}
