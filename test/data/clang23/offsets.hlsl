// clang 23 reads a matrix of a ConstantBuffer<T> as if its columns had no padding. DXC has column 1 at byte 32.
struct View {
  float time;
  float2x3 warp;
};
ConstantBuffer<View> Main : register(b0);
RWStructuredBuffer<float> Out : register(u0);

[numthreads(1, 1, 1)]
void main(uint i : SV_GroupIndex) {
  float2x3 whole = Main.warp;
  Out[0] = whole[i][i];
}
