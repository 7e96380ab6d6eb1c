// dxc -T cs_6_0
cbuffer Small { float wide; min16float2 a; min16int b; min16uint c; };
RWByteAddressBuffer Out;

[numthreads(1, 1, 1)]
void main() {
  Out.Store3(0, asuint(float3(wide, a)));
  Out.Store2(12, uint2(b, c));
}
