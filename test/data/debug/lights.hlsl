// lights: -T cs_6_6 -E main -Zi -Qembed_debug -D SCALE=2
// separate: -T cs_6_6 -E main -Zi -D SCALE=2 -Qsource_in_debug_module -Fd separate.pdb
// invalid: -T cs_6_6 -E main -Zi -Qembed_debug -D SCALE=2 -D INVALID -Vd
// caller: -T lib_6_6 -Zi -Qembed_debug -D SCALE=2 -D CALLER

#include "scale.hlsli"

struct Light {
  float3 color;
  bool isOn;
};
cbuffer Scene : register(b0) { Light light; };
RWStructuredBuffer<float4> Out : register(u0);
groupshared float sums[8];
static const int Bias = 3;
static float total;
enum Mode { Dim, Bright };

[shader("compute")] [numthreads(8, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {
  float1 single = id.x;
  float3 colors[2] = {light.color, 2 * light.color};
  sums[id.x] = single;
  for (uint i = 0; i < id.y; ++i)
    total += shading::scale(sums[i]);
  Mode mode = (Mode)id.z;
#ifdef INVALID
  float4 unset;
  Out[0] = unset;
#endif
  Out[id.x] = float4(colors[id.y], total + Bias + mode);
}
