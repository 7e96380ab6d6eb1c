; A finished shader with a resource of each class. It copies In[0] + Scale to Out[0].
target triple = "dxil-ms-dx"

%dx.types.Handle = type { ptr }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%dx.types.CBufRet.f32 = type { float, float, float, float }
%Typed = type { float }
%Structured = type { i32 }
%Constants = type { float }
%Sampler = type { i32 }

@In = external constant %Typed
@Out = external constant %Typed
@Queue = external constant [0 x %Structured]
@Constants = external constant %Constants
@Sampler = external constant [2 x %Sampler]

define void @main() {
  %in = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 1, i1 false)
  %out = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 2, i1 false)
  %constants = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 3, i1 false)
  %row = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %constants, i32 0)
  %scale = extractvalue %dx.types.CBufRet.f32 %row, 0
  %loaded = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %in, i32 0, i32 poison)
  %x = extractvalue %dx.types.ResRet.f32 %loaded, 0
  %y = fadd fast float %x, %scale
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %out, i32 0, i32 poison, float %y, float %y, float %y, float %y, i8 15)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) nounwind memory(read)
declare %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32, %dx.types.Handle, i32) nounwind memory(read)
declare %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32, %dx.types.Handle, i32, i32) nounwind memory(read)
declare void @dx.op.bufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8) nounwind

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.resources = !{!3}
!dx.entryPoints = !{!4}
!0 = !{i32 1, i32 0}
!1 = !{i32 1, i32 8}
!2 = !{!"cs", i32 6, i32 0}
!3 = !{!{!10}, !{!11, !12}, !{!13}, !{!14}}
!4 = !{ptr @main, !"main", null, !3, !5}
!5 = !{i32 0, i64 32784, i32 4, !{i32 1, i32 2, i32 3}}
!10 = !{i32 0, ptr @In, !"In", i32 0, i32 1, i32 1, i32 10, i32 0, !{i32 0, i32 9}}
!11 = !{i32 0, ptr @Out, !"Out", i32 0, i32 2, i32 1, i32 10, i1 false, i1 false, i1 false, !{i32 0, i32 9}}
!12 = !{i32 1, ptr @Queue, !"Queue", i32 7, i32 5, i32 -1, i32 12, i1 false, i1 true, i1 false, !{i32 1, i32 4}}
!13 = !{i32 0, ptr @Constants, !"Constants", i32 0, i32 3, i32 1, i32 4, null}
!14 = !{i32 0, ptr @Sampler, !"Sampler", i32 0, i32 4, i32 2, i32 0, null}
