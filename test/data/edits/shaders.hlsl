// arithmetic: -T cs_6_0 -E arithmetic -Zi -Qembed_debug -Qsource_in_debug_module
// members: -T cs_6_6 -E members -enable-16bit-types -HV 2021
// indices: -T cs_6_0 -E indices
// points: -T gs_6_0 -E points
// bindings-6.0: -T ps_6_0 -E bindings -Zi -Qembed_debug
// bindings-6.6: -T ps_6_6 -E bindings
// bindings-library: -T lib_6_6 -exports bindings
// moved-6.0: -T ps_6_0 -E bindings -D MOVED -Zi -Qembed_debug
// moved-6.6: -T ps_6_6 -E bindings -D MOVED
// moved-library: -T lib_6_6 -exports bindings -D MOVED

RWByteAddressBuffer Out : register(u0);

cbuffer Numbers : register(b0) {
  float x, y, z;
  int i, j;
  uint u, v;
};
static const uint Primes[4] = {2, 3, 5, 7};

[numthreads(1, 1, 1)] void arithmetic() {
  float floats[] = {x + y, x - y, x * y, x / y, mad(x, y, z), min(x, y), max(x, z), saturate(x), abs(y),
                    round(x), floor(y), ceil(z), trunc(x), frac(y), i, u, f16tof32(u)};
  uint words[] = {i + j, i * j, u / (v | 1), u % (v | 1), i / (j >> 1 | 2), i << j, i >> j, u >> v, min(i, j), max(u, v),
                  countbits(u), reversebits(u), firstbitlow(u), firstbithigh(u), firstbithigh(i), mad(i, j, i), i < j, u < v,
                  x < y, x >= z, x == y, isinf(x), isnan(y), int(clamp(x, -1e9, 1e9)), Primes[u & 3]};
  [unroll] for (uint n = 0; n < 17; ++n) Out.Store(4 * n, asuint(floats[n]));
  [unroll] for (uint m = 0; m < 25; ++m) Out.Store(68 + 4 * m, words[m]);
  uint sum = 0;
  [loop] for (uint k = 0; k < (v & 3); ++k) sum += k + u;
  [branch] switch (j) {
  case 0: Out.Store(168, sum); break;
  case 1: Out.Store(172, 1); break;
  default: Out.Store(176, 2);
  }
}

struct Light {
  float3 color;
  bool isOn;
};
struct Flags {
  uint low : 4, high : 28;
};
cbuffer Scene : register(b0) {
  Light lights[2];
  float2x3 byColumns;
  row_major float2x3 byRows;
  half2 narrow;
  double wide;
  int64_t big;
  Flags flags;
};
ConstantBuffer<Light> Lamps[2] : register(b1);
Texture2D<float> Shadow : register(t0);

[numthreads(1, 1, 1)] void members() {
  Out.Store3(0, asuint(lights[1].color));
  Out.Store2(12, asuint(float2(byColumns[0][2], byRows[0][2])));
  Out.Store3(20, asuint(float3(narrow.y, wide, Lamps[1].color.y)));
  Out.Store3(32, uint3(big >> 32, flags.low, flags.high));
  [branch] if (lights[0].isOn) Out.Store(44, asuint(Shadow[uint2(0, 0)]) + WaveGetLaneIndex());
}

cbuffer Tables : register(b0) {
  uint before, first[2], between, second[2], after, position;
};

[numthreads(1, 1, 1)] void indices() {
  // DXC folds the 2 into the array's row, so that it seems to be an index into `first`.
  Out.Store4(0, uint4(before, between, after, second[position - 2]));
}

struct Vertex {
  float4 position : SV_Position;
};
[maxvertexcount(4)] void points(point Vertex given[1], inout PointStream<Vertex> stream) {
  [loop] for (uint k = 0; k < u; ++k) stream.Append(given[0]);
}

#ifdef MOVED
Texture2D Albedo : register(t1), Normals : register(t0), Layers[4] : register(t10, space2), Rest[] : register(t0, space5);
SamplerState Linear : register(s3, space1);
#else
Texture2D Albedo : register(t0), Normals : register(t1), Layers[4] : register(t2), Rest[] : register(t7, space1);
SamplerState Linear : register(s0);
#endif

[shader("pixel")] float4 bindings(float2 at : AT, uint n : N) : SV_Target {
  return Albedo.Sample(Linear, at) - Normals[at] + Layers[n][at] * Layers[1][at] + Rest[NonUniformResourceIndex(n)][at] * Rest[u][at];
}
