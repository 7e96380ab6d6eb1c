// dxc -T cs_6_0
RWStructuredBuffer<int> Out;

[numthreads(8, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  for (;;)
    if (thread / 3 == WaveReadLaneFirst(thread / 3)) {
      Out[thread] = WaveActiveCountBits(true);
      break;
    }
}
