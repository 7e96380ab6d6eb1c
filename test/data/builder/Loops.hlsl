// dxc -T cs_6_0
RWStructuredBuffer<int> Out;

[numthreads(8, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  uint sum = 0;
  for (uint i = 1; i <= thread; ++i) {
    if (i == 3)
      continue;
    sum += i & 1 ? i : 100;
  }
  Out[thread] = sum;
}
