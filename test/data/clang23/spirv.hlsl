// clang-23 --driver-mode=dxc --no-default-config -Vd -spirv -fspv-target-env=vulkan1.3 -T cs_6_5 -Xclang -emit-llvm
struct Light { float3 place; float4 colour; float2 cone; };
cbuffer Scene : register(b0) { float gain; float2 shift; Light lights[2]; float3 tints[2]; float3x2 warp; };
RWStructuredBuffer<Light> copies : register(u1);
RWStructuredBuffer<float3> tinted : register(u2);
RWBuffer<float2> rows : register(u3);
groupshared Light staged[2];

float2 row(float3x2 m, uint i) { return m[i]; }

[numthreads(2, 1, 1)]
void main(uint i : SV_GroupIndex) {
  staged[i].colour = lights[i].colour;
  GroupMemoryBarrierWithGroupSync();
  copies[i].place = lights[i].place;
  copies[i].colour = staged[1 - i].colour;
  copies[i].cone = lights[i].cone + shift;
  tinted[i] = gain * tints[i];
  rows[i] = row(warp, i);
}
