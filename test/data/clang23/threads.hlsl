// What clang 23 adds besides textures: barriers, quads, prefixes, atomics, and tokens in loops that it unrolls.
RWStructuredBuffer<uint> Out : register(u0);
RWTexture2D<uint> Counts : register(u1);
groupshared uint Seen;

[numthreads(2, 2, 1)]
void main(uint2 at : SV_GroupThreadID, uint i : SV_GroupIndex) {
  GroupMemoryBarrier();
  DeviceMemoryBarrier();
  DeviceMemoryBarrierWithGroupSync();
  AllMemoryBarrier();
  AllMemoryBarrierWithGroupSync();
  uint v = i;
  InterlockedAdd(Counts[at], 1u, v);
  InterlockedOr(Seen, v, v);
  v = QuadReadAcrossDiagonal(QuadReadAcrossY(QuadReadAcrossX(v)));
  v = WavePrefixProduct(WavePrefixSum(v));
  v = WavePrefixSum((int)v);
  v = WaveActiveBitXor(WaveActiveBitAnd(WaveActiveProduct(v)));
  v = WavePrefixCountBits(WaveActiveAllEqual(v));
  for (uint turn = 0; turn < 2; ++turn)
    v = WaveActiveBitOr(v);
  Out[i] = f32tof16((float)v);
}
