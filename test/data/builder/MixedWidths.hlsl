// dxc -T cs_6_2 -enable-16bit-types
struct anon { int16_t member0; int16_t4 member1; bool2 member2; int64_t2 member3; int16_t member4; };
RWStructuredBuffer<anon> Items;

[numthreads(1, 1, 1)]
void main() {
  Items[1] = Items[0];
}
