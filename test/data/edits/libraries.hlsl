// main: -T lib_6_3 -D MAIN
// helpers: -T lib_6_6 -D HELPERS
// other-out: -T lib_6_3 -D HELPERS -D OTHER_OUT
// passing: -T lib_6_x -D PASSING
// passed: -T lib_6_x -D PASSED
// newer: -T lib_6_9 -D NEWER
// linked: -link main.dxil;helpers.dxil -T cs_6_0 -E main

#ifdef OTHER_OUT
RWStructuredBuffer<uint> Out : register(u0);
#else
RWByteAddressBuffer Out : register(u0);
#endif
ByteAddressBuffer Zeta, Alpha, Many[3] : register(t1);

struct Pair {
  uint first, second;
  uint list[3];
};

#ifdef MAIN
uint3 twice(uint3 v, inout Pair p, uint at);
[shader("compute")][numthreads(1, 1, 1)][RootSignature("DescriptorTable(SRV(t0, numDescriptors = 5), UAV(u0), CBV(b0))")]
void main() {
  Pair p = {1, 2, 3, 4, 5};
  Out.Store3(0, twice(Zeta.Load3(0), p, Many[2].Load(0) & 1));
  Out.Store3(12, uint3(p.second, p.list[0], p.list[1]));
}
[shader("vertex")] float4 other() : SV_Position { return 1; }
#endif

#ifdef HELPERS
cbuffer Start { uint start, unread; };
static uint Counter = start + 1;
export uint3 twice(uint3 v, inout Pair p, uint at) {
  p.second = ++Counter;
  p.list[at] = Alpha.Load(4);
  return 2 * v;
}
#ifdef OTHER_OUT
export void clear() { Out[0] = 0; }
#endif
#endif

#ifdef PASSING
uint readFrom(ByteAddressBuffer buffer, uint at);
ByteAddressBuffer ofArray(uint n), ofTwo(uint n);
[shader("compute")][numthreads(1, 1, 1)] void main() {
  Out.Store2(0, uint2(readFrom(Zeta, 8), readFrom(ofArray(Zeta.Load(0)), 0)));
}
[shader("compute")][numthreads(1, 1, 1)] void ambiguous() { Out.Store(0, readFrom(ofTwo(Zeta.Load(0)), 0)); }
#endif

#ifdef PASSED
export uint readFrom(ByteAddressBuffer buffer, uint at) { return buffer.Load(at); }
export ByteAddressBuffer ofArray(uint n) { if (n & 1) return Many[0]; return Many[2]; }
export ByteAddressBuffer ofTwo(uint n) { if (n & 1) return Alpha; return Zeta; }
#endif

#ifdef NEWER
[shader("compute")][numthreads(1, 1, 1)] void main() {
  vector<uint, 6> v = Zeta.Load<vector<uint, 6> >(0);
  Out.Store(0, max(v, 1002));
  Out.Store(24, Zeta.Load<uint64_t>(8) + 1);
  Out.Store2(32, uint2(all(v), dot(vector<float, 6>(v - 1000), 2)));
}
[shader("pixel")] float4 pixel(float x : X) : SV_Target {
  bool before = IsHelperLane();
  if (x < 0) discard;
  return float4(before, IsHelperLane(), QuadAny(x > 1), 0);
}
#endif
