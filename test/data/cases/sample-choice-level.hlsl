Texture2D<float> day : register(t0), night : register(t1);
SamplerState smooth : register(s0);
RWStructuredBuffer<float2> data : register(u0);

[numthreads(2, 2, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  Texture2D<float> source = day;
  if (id.x) source = night;
  float2 place = float2(id.xy) / 2;
  data[id.y * 2 + id.x] = float2(source.Sample(smooth, place), source.SampleBias(smooth, place, 1));
}
