; Goes before a test that defines @test(i32 %one), whose argument is 1 at run time.
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v48:16:16-v96:32:32-v192:64:64"
target triple = "dxil-pc-shadermodel6.2-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %zero = call i32 @llvm.dx.flattened.thread.id.in.group()
  %one = xor i32 %zero, 1
  call void @test(i32 %one)
  ret void
}

define internal void @put(i32 %at, i32 %word) {
  %results = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %results, i32 %at, i32 0, i32 %word)
  ret void
}

define internal void @putf(i32 %at, float %value) {
  %word = bitcast float %value to i32
  call void @put(i32 %at, i32 %word)
  ret void
}

define internal void @put16(i32 %at, i16 %value) {
  %word = zext i16 %value to i32
  call void @put(i32 %at, i32 %word)
  ret void
}

define internal void @put64(i32 %at, i64 %value) {
  %low = trunc i64 %value to i32
  %shifted = lshr i64 %value, 32
  %high = trunc i64 %shifted to i32
  %next = add i32 %at, 1
  call void @put(i32 %at, i32 %low)
  call void @put(i32 %next, i32 %high)
  ret void
}

!llvm.module.flags = !{!100}
!100 = !{i32 1, !"dx.nativelowprec", i32 1}
