// What the shaders need of clang's default header, and their common frame.
typedef unsigned int uint;
typedef unsigned long uint64_t;
#define VECTORS(T)                                                             \
  typedef vector<T, 2> T##2;                                                   \
  typedef vector<T, 3> T##3;                                                   \
  typedef vector<T, 4> T##4;
VECTORS(uint)
VECTORS(float)
VECTORS(bool)
VECTORS(double)
#ifdef __HLSL_ENABLE_16_BIT
typedef unsigned short uint16_t;
VECTORS(uint16_t)
#endif

RWStructuredBuffer<uint> result : register(u9);

static uint bits(float X) { return __builtin_bit_cast(uint, X); }

static void put(uint At, double X) {
  uint64_t Bits = __builtin_bit_cast(uint64_t, X);
  result[At] = uint(Bits);
  result[At + 1] = uint(Bits >> 32);
}

// run_spirv.py runs the thread for which i is 1.
#define MAIN [numthreads(2, 1, 1)] void main(uint i : SV_GroupIndex)
