// dxc -T cs_6_0
RWBuffer<float4> Data;

[numthreads(1, 1, 1)]
void main() {
  float4 v = Data[0];
  Data[1] = mad(abs(v), v, dot(v.xyz, float3(v.wz, 2)));
  Data[2] = countbits(int4(v));
}
