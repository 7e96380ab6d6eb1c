# One triangle covers a target of 2 by 2 pixels, each of which shows one texel. The light is 0.5 + 0.25.
Buffers:
- Name: Vertices
  Format: Float32
  Stride: 36
  Data: [-0.5, 0.5, 0, 1, 0, 0, 1, 0, 0,  1.5, 0.5, 0, 1, 0, 0, 1, 2, 0,  -0.5, -1.5, 0, 1, 0, 0, 1, 0, 2]
- Name: Scene
  Format: Float32
  Data: [2, 0, 0, 0,  0, 2, 0, 0,  0, 0, 1, 0,  0, 0, 0, 1,  0.5, 0.25, 0.5, 0.25]
- Name: Albedo
  Format: Float32
  Channels: 4
  Data: [1, 0, 0, 1,  0, 1, 0, 1,  0, 0, 1, 1,  2, 4, 8, 0]
  OutputProps: {Height: 2, Width: 2, Depth: 1}
- Name: Output
  Format: Float32
  Channels: 4
  FillSize: 64
  OutputProps: {Height: 2, Width: 2, Depth: 1}
- Name: Expected
  Format: Float32
  Channels: 4
  Data: [0.75, 0, 0, 0.75,  0, 0.75, 0, 0.75,  0, 0, 0.75, 0.75,  1.5, 3, 6, 0]
  OutputProps: {Height: 2, Width: 2, Depth: 1}
Samplers:
- {Name: Nearest, MinFilter: Nearest, MagFilter: Nearest, Address: Clamp}
Bindings:
  VertexBuffer: Vertices
  VertexAttributes:
  - {Name: POSITION, Format: Float32, Channels: 4, Offset: 0}
  - {Name: NORMAL, Format: Float32, Channels: 3, Offset: 16}
  - {Name: TEXCOORD, Format: Float32, Channels: 2, Offset: 28}
  RenderTarget: Output
DescriptorSets:
- Resources:
  - {Name: Scene, Kind: ConstantBuffer, DirectXBinding: {Register: 0, Space: 0}}
  - {Name: Albedo, Kind: Texture2D, DirectXBinding: {Register: 0, Space: 0}}
  - {Name: Nearest, Kind: Sampler, DirectXBinding: {Register: 0, Space: 0}}
Results:
- {Result: Output, Rule: BufferFloatEpsilon, Epsilon: 0.001, Actual: Output, Expected: Expected}
