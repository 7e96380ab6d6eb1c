// dxc -T cs_6_0
struct Five { uint3 a; uint2 b; };
ByteAddressBuffer In;
RWByteAddressBuffer Out;

[numthreads(1, 1, 1)]
void main() {
  Out.Store<Five>(In.Load(0), In.Load<Five>(4));
  Out.Store<bool2>(0, In.Load<bool2>(20));
}
