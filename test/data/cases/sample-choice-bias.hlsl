cbuffer Settings : register(b0) { uint mode; };
Texture2DArray<float4> near : register(t0), far : register(t1);
Texture2D<float> sun : register(t2), moon : register(t3);
SamplerState sharp : register(s0), soft : register(s1);
SamplerComparisonState less : register(s2);
RWStructuredBuffer<float4> data : register(u0);

[numthreads(4, 4, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  Texture2DArray<float4> source = near;
  SamplerState filter = sharp;
  Texture2D<float> shadow = sun;
  if (id.x & 1) source = far;
  if (id.y & 1) filter = soft;
  if (mode) shadow = moon;
  float2 place = float2(id.xy) / 4;
  data[id.y * 4 + id.x] = source.SampleBias(filter, float3(place, 1), id.z) * shadow.SampleCmp(less, place, 0.5);
}
