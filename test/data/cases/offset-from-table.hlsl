Texture2D<float> image : register(t0);
RWStructuredBuffer<float> result : register(u0);
static const int2 taps[3] = {int2(-1, 0), int2(2, 1), int2(0, -2)};

[numthreads(1, 1, 1)]
void main() {
  float sum = 0;
  [loop] for (int y = 0; y < 2; ++y)
    [loop] for (int x = 0; x <= y; ++x)
      sum = 3 * sum + image.Load(int3(1, 2, 0), int2(x, -y));
  int2 scaled[3];
  [loop] for (int i = 0; i < 3; ++i)
    scaled[i] = taps[2 - i];
  [loop] for (int j = 0; j < 3; ++j) {
    if (sum < 0)
      break;
    sum = 3 * sum + image.Load(int3(1, 2, 0), scaled[j]);
  }
  result[0] = sum;
}
