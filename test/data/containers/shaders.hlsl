// vertex: -T vs_6_1 -E vertexMain
// pixel: -T ps_6_6 -E pixelMain
// old-pixel: -T ps_6_0 -E pixelMain -validator-version 1.4
// debug: -T cs_6_0 -E computeMain -Zi -Qembed_debug
// geometry: -T gs_6_0 -E geometryMain
// hull: -T hs_6_0 -E hullMain
// domain: -T ds_6_0 -E domainMain
// compute: -T cs_6_2 -E computeMain -enable-16bit-types
// mesh: -T ms_6_5 -E meshMain
// amplification: -T as_6_5 -E amplificationMain
// library: -T lib_6_3 -D LIBRARY
// nodes: -T lib_6_8 -D LIBRARY -D NODES
// root: -T rootsig_1_1 -E ROOT

#define ROOT "CBV(b0), DescriptorTable(SRV(t0, numDescriptors = 2), UAV(u0, space = 1), visibility = SHADER_VISIBILITY_PIXEL)," \
             "RootConstants(num32BitConstants = 3, b7), StaticSampler(s0, filter = FILTER_MIN_MAG_MIP_POINT)"

struct Light { float3 Color; uint Kind : 3; uint Count : 5; };
cbuffer Scene : register(b0) { float Scale; row_major float3x4 Turn; Light Lights[2]; int2 Unused; };
Texture2D<float4> Images[2] : register(t0);
SamplerState Nearest : register(s0);
RWStructuredBuffer<Light> Found : register(u0, space1);

struct Vertex { float4 Place : SV_Position; float2 UV : TEXCOORD; nointerpolation uint Tag[2] : TAG; };
struct Factors { float Edges[3] : SV_TessFactor; float Inside : SV_InsideTessFactor; float Bulge : BULGE; };
struct Payload { float4 Color; uint Depth; };

#ifndef LIBRARY
Vertex vertexMain(float3 Place : POSITION, uint ID : SV_VertexID, uint View : SV_ViewID) {
  Vertex V = (Vertex)0;
  V.Place = mul(Place, Turn);
  V.UV.x = View;
  [branch] if (Place.z > 0) V.Tag[ID & 1] = 3;
  return V;
}

[RootSignature(ROOT)]
float4 pixelMain(Vertex V, out float Depth : SV_Depth) : SV_Target {
  Depth = V.Place.z * Scale;
  Found[Found.IncrementCounter()] = Lights[V.Tag[1]];
  return Images[1].Sample(Nearest, V.UV);
}

struct Number { uint Value : NUMBER; };
[maxvertexcount(2)]
void geometryMain(line Vertex V[2], uint ID : SV_PrimitiveID, inout PointStream<Vertex> A, inout PointStream<Number> B) {
  A.Append(V[1]);
  B.Append((Number)ID);
}

Factors patch(OutputPatch<Vertex, 3> Made) { return (Factors)Made[2].UV.y; }
[domain("tri")] [partitioning("pow2")] [outputtopology("triangle_ccw")] [outputcontrolpoints(3)] [patchconstantfunc("patch")]
Vertex hullMain(InputPatch<Vertex, 4> Given, uint ID : SV_OutputControlPointID) { return Given[ID]; }

[domain("tri")]
float4 domainMain(Factors F, OutputPatch<Vertex, 3> V, float3 Where : SV_DomainLocation) : SV_Position {
  return V[0].Place * Where.x + F.Bulge;
}

groupshared half Shared[8];
[numthreads(8, 1, 1)]
void computeMain(uint ID : SV_GroupIndex) {
  Shared[ID] = half(Scale);
  GroupMemoryBarrierWithGroupSync();
  Found[ID].Color = WaveActiveSum(Shared[7 - ID]);
}

struct Primitive { bool Culled : SV_CullPrimitive; float Shade : SHADE; };
[numthreads(2, 1, 1)] [outputtopology("line")]
void meshMain(uint ID : SV_GroupIndex, in payload Payload P, out vertices Vertex V[2], out indices uint2 I[1],
              out primitives Primitive Each[1]) {
  SetMeshOutputCounts(2, 1);
  V[ID] = (Vertex)P.Color.y;
  I[0] = uint2(0, 1);
  Each[0] = (Primitive)P.Depth;
}

groupshared Payload Handed;
[numthreads(1, 1, 1)]
void amplificationMain() {
  Handed.Depth = 2;
  DispatchMesh(1, 2, 3, Handed);
}

#elif defined(NODES)
struct Work { uint2 Grid : SV_DispatchGrid; };
[Shader("node")] [NodeLaunch("broadcasting")] [NodeMaxDispatchGrid(4, 4, 1)] [NumThreads(2, 1, 1)] [NodeIsProgramEntry]
void Spread(DispatchNodeInputRecord<Work> In, [MaxRecords(2)] [NodeID("Leaf")] EmptyNodeOutput Out) {
  Found[In.Get().Grid.y].Color = Images[1][uint2(0, 0)].x;
  Out.ThreadIncrementOutputCount(1);
}

#else
RaytracingAccelerationStructure World : register(t5);
GlobalRootSignature Global = {"SRV(t5)"};
TriangleHitGroup Triangles = {"", "Hit"};
SubobjectToExportsAssociation Joined = {"Global", "Shoot;Hit"};
RaytracingShaderConfig Sizes = {20, 8};
RaytracingPipelineConfig Depth = {1};

void Elsewhere(inout Payload P, out float3 Towards);
export float Twice(inout Light L) { return L.Color.x *= 2; }

[shader("raygeneration")] void Shoot() {
  Payload P = (Payload)0;
  RayDesc Ray = {float3(0, 0, 0), 0, float3(0, 0, 1), 9};
  Elsewhere(P, Ray.Direction);
  TraceRay(World, 0, 255, 0, 1, 0, Ray, P);
  Found[0].Color = P.Color.xyz;
}
[shader("closesthit")] void Hit(inout Payload P, BuiltInTriangleIntersectionAttributes A) { P.Color = A.barycentrics.y * Scale; }
#endif
