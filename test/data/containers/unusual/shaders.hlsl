// offline: -T lib_6_x
// old-library: -T lib_6_3 -validator-version 1.7
// unvalidated: -T ps_6_0 -E main -Vd -validator-version 0.0
// stripped: -T ps_6_6 -E main -Zi -Qembed_debug -Qstrip_reflect
// reflection: -T ps_6_6 -E main, with -Fre in place of -Fo

cbuffer Scene { float2x2 Warp; float Unused; };
Texture2D<float4> Image;
SamplerState Nearest;

export float4 Fetch(float2 UV, inout float2x2 Turn) {
  Turn = mul(Turn, Warp);
  return Image.Sample(Nearest, mul(Turn, UV));
}

[shader("pixel")] float4 main(float2 UV : TEXCOORD) : SV_Target {
  float2x2 Turn = Warp;
  return Fetch(UV, Turn);
}
