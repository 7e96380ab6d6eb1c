; Right: a pointer that a phi chooses between elements of two arrays of a payload, and a member, is loaded and stored.
; EXPECT: valid
; HAS: getelementptr %Payload, ptr %p, i32 0, i32 1, i32 %
; HAS: getelementptr %Payload, ptr %p, i32 0, i32 2, i32 %\w+, i32 1
target triple = "dxil-pc-shadermodel6.3-library"
%Pair = type { i32, float }
%Payload = type { float, [3 x float], [2 x %Pair] }
declare i32 @dxil.RayFlags()
define void @record(ptr byref(%Payload) %p) "hlsl.shader"="miss" {
entry:
  %i = call i32 @dxil.RayFlags()
  %n = lshr i32 %i, 4
  switch i32 %i, label %join [ i32 1, label %near  i32 2, label %far ]
near:
  %a = getelementptr %Payload, ptr %p, i32 0, i32 1, i32 %n
  br label %join
far:
  %b = getelementptr %Payload, ptr %p, i32 0, i32 2, i32 %n, i32 1
  br label %join
join:
  %slot = phi ptr [ %p, %entry ], [ %a, %near ], [ %b, %far ]
  %old = load float, ptr %slot
  %new = fadd float %old, 1.0
  store float %new, ptr %slot
  ret void
}
