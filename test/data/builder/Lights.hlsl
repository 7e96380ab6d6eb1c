// dxc -T cs_6_0
struct Flags { uint kind : 3; int bias : 5; uint rest : 20; };
struct Light { bool on; float3 color; Flags flags; float2x2 turn; uint counts[2]; };
ConstantBuffer<Light> First;
ConstantBuffer<Light> Second;
RWStructuredBuffer<Light> Lights;
RWStructuredBuffer<int> Numbers;

[numthreads(1, 1, 1)]
void main() {
  Lights[0] = First;
  Lights[1].flags.bias = Second.flags.bias;
  Lights[1].counts[1] = Second.counts[1];
  Numbers[0] = Second.flags.kind;
  Numbers[1] = Second.flags.bias;
  Numbers[2] = Second.flags.rest;
}
