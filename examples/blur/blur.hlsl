// A Gaussian blur of five by five pixels. Each group samples its tile and a border once, into shared memory, and then
// blurs along the rows and along the columns.

#define TILE 8
#define RADIUS 2
#define SIDE (TILE + 2 * RADIUS)

Texture2D<float4> Source : register(t0);
SamplerState Clamped : register(s0);
RWTexture2D<float4> Blurred : register(u0);

cbuffer Settings : register(b0) {
  // By distance from the centre.
  float3 Weights;
  float Gain;
  // In pixels. A fraction makes the sampler mix neighbours.
  float2 Shift;
};

groupshared float4 Tile[SIDE][SIDE];
groupshared float4 Rows[SIDE][TILE];

[numthreads(TILE, TILE, 1)]
void main(uint2 pixel : SV_DispatchThreadID, uint2 local : SV_GroupThreadID, uint thread : SV_GroupIndex) {
  uint width, height;
  Source.GetDimensions(width, height);
  float2 corner = float2(pixel - local) - RADIUS + 0.5 + Shift;
  for (uint i = thread; i < SIDE * SIDE; i += TILE * TILE) {
    uint2 at = uint2(i % SIDE, i / SIDE);
    Tile[at.y][at.x] = Source.SampleLevel(Clamped, (corner + float2(at)) / float2(uint2(width, height)), 0);
  }
  GroupMemoryBarrierWithGroupSync();

  for (uint y = local.y; y < SIDE; y += TILE) {
    float4 sum = 0;
    for (int dx = -RADIUS; dx <= RADIUS; ++dx)
      sum += Weights[abs(dx)] * Tile[y][local.x + uint(RADIUS + dx)];
    Rows[y][local.x] = sum;
  }
  GroupMemoryBarrierWithGroupSync();

  float4 total = 0;
  for (int dy = -RADIUS; dy <= RADIUS; ++dy)
    total += Weights[abs(dy)] * Rows[local.y + uint(RADIUS + dy)][local.x];
  if (pixel.x < width && pixel.y < height)
    Blurred[pixel] = Gain * total;
}
