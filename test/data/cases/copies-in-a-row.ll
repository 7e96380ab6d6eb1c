; Copies that become loops follow one another, and a loop of the shader's own, with no block between them.
; EXPECT: valid
; RUNS: cpu driver
target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %a = alloca [66 x i32]
  %b = alloca [66 x i32]
  %h = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %h, i32 0)
  %turns = load i32, ptr %out
  %a1 = getelementptr i32, ptr %a, i32 1
  br label %fill
fill:
  %i = phi i32 [ 0, %entry ], [ %i.next, %fill ]
  %p = getelementptr i32, ptr %a, i32 %i
  store i32 %i, ptr %p
  %i.next = add i32 %i, 1
  %more = icmp ult i32 %i.next, 66
  br i1 %more, label %fill, label %filled
filled:
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %b, ptr align 4 %a, i32 264, i1 false)
  br label %turn
turn:
  ; Each turn moves the words down by one.
  %t = phi i32 [ 0, %filled ], [ %t.next, %turn ]
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %b, ptr align 4 %a1, i32 260, i1 false)
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %a, ptr align 4 %b, i32 264, i1 false)
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %out, ptr align 4 %a, i32 264, i1 false)
  %t.next = add i32 %t, 1
  %again = icmp ult i32 %t.next, %turns
  br i1 %again, label %turn, label %done
done:
  ret void
}
