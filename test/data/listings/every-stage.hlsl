// dxc -T lib_6_8: an entry point of each stage.
Texture2D<float4> Picture;
TextureCube<float4> Sky;
RaytracingAccelerationStructure Scene;
RWStructuredBuffer<double> Sums;
RWTexture2D<float4> Canvas;
SamplerState Linear;
cbuffer Settings { float Scale; };

struct Vertex { float4 Position : SV_Position; };
struct Factors { float Edges[2] : SV_TessFactor; };
struct [raypayload] Ray { float Hit : read(caller) : write(caller, anyhit, closesthit, miss); };
struct Job { uint Value; };

[shader("vertex")] Vertex vs() { return (Vertex)Scale; }
[shader("pixel")] float4 ps(Vertex V) : SV_Target { return Picture.Sample(Linear, V.Position.xy) + Sky.Sample(Linear, 1); }
[shader("geometry")] [maxvertexcount(1)] void gs(point Vertex V[1], inout PointStream<Vertex> Out) { Out.Append(V[0]); }
Factors factors() { return (Factors)1; }
[shader("hull")] [domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(1)]
[patchconstantfunc("factors")] Vertex hs(InputPatch<Vertex, 1> In) { return In[0]; }
[shader("domain")] [domain("isoline")] Vertex ds(Factors F, OutputPatch<Vertex, 1> In) { return (Vertex)F.Edges[0]; }
[shader("compute")] [numthreads(1, 1, 1)] void cs() {
  Sums[Sums.IncrementCounter()] = WaveGetLaneIndex();
  Canvas[uint2(0, 0)] = Canvas[uint2(1, 1)];
}
[shader("raygeneration")] void rays() { Ray R = (Ray)0; TraceRay(Scene, 0, 1, 0, 0, 0, (RayDesc)0, R); Canvas[uint2(0, 0)] = R.Hit; }
[shader("intersection")] void cross_() { Job J = {0}; ReportHit(0, 0, J); }
[shader("anyhit")] void any_(inout Ray R, Job A) { R.Hit = 1; }
[shader("closesthit")] void closest(inout Ray R, Job A) { R.Hit = 2; }
[shader("miss")] void miss(inout Ray R) { R.Hit = 3; }
[shader("callable")] void callable(inout Job J) { J.Value = 4; }
[shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("line")] void ms() { SetMeshOutputCounts(0, 0); }
[shader("amplification")] [numthreads(1, 1, 1)] void as() { DispatchMesh(1, 1, 1, (Job)0); }
[shader("node")] [NodeLaunch("thread")] void node() {}
