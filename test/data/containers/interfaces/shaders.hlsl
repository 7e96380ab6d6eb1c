// arrays: -T ps_6_0 -E arrays
// ties: -T vs_6_0 -E ties

struct Cell { float Weights[2][3]; float2 Place; };
cbuffer Tables : register(b0) { float Grid[2][3]; float2x3 Turns[2]; Cell Cells[2]; };
tbuffer Extra : register(t0) { float4 First; float Last; };
StructuredBuffer<Cell> Packed : register(t1);
Texture2D<float> One : register(t2);
Buffer<int3> Three : register(t3);
AppendStructuredBuffer<uint> Found : register(u1);

float arrays(sample float2 UV : TEXCOORD) : SV_Target {
  Found.Append(Three[0].z);
  return Grid[1][1] + Turns[1][0][0] + Cells[1].Weights[0][0] + Last + Packed[0].Weights[1][1] + One[UV];
}

// Two rows of one name share each register. DXC was built for Linux, where std::sort does not keep so many in order.
#define PAIR(A, B) float2 V##A : TEXCOORD##A; float2 V##B : TEXCOORD##B;
struct Many { PAIR(0, 1) PAIR(2, 3) PAIR(4, 5) PAIR(6, 7) PAIR(8, 9) PAIR(10, 11) PAIR(12, 13) PAIR(14, 15) PAIR(16, 17) PAIR(18, 19) };
Many ties() { return (Many)1; }
