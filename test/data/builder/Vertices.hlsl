// dxc -T cs_6_0
struct Vertex { float3 member0; float2 member1; float4 member2; };
StructuredBuffer<Vertex> In;
RWStructuredBuffer<Vertex> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = In[1];
  Out[1].member1 = In[0].member1;
  Out[1].member2 = In[0].member2;
}
