// dxc -T ps_6_7: only the second offset is a run-time value, which DXC's shader flags overlook.
Texture2D<float4> Picture;
float4 main(int Step : STEP) : SV_Target { return Picture.Load(0, int2(0, Step)); }
