; !dx.rootsignatures becomes the RTS0 part, if it is valid and binds the shader's resources.

; RUN: split-file %s %t
; RUN: cat %S/Inputs/resources.ll %t/root.ll > %t/good.ll
; RUN: container-driver container %t/good.ll %t/good.dxil
; RUN: obj2yaml %t/good.dxil | FileCheck %s
; RUN: llvm-objcopy --dump-section=DXIL=%t/good.bc %t/good.dxil %t/copy.dxil
; RUN: opt -S -data-layout=e-p:32:32 < %t/good.bc | FileCheck %s --check-prefix=MODULE --implicit-check-not=DescriptorTable --implicit-check-not=rootsignatures
; MODULE: !dx.entryPoints

; CHECK:      Name: RTS0
; CHECK:      Version: 2
; CHECK-NEXT: NumRootParameters: 3
; CHECK:      NumStaticSamplers: 1
; CHECK:      ParameterType: Constants32Bit
; CHECK:        Num32BitValues: 1
; CHECK:        ShaderRegister: 3
; CHECK:      ParameterType: DescriptorTable
; CHECK:        NumRanges: 3
; CHECK:        RangeType: UAV
; CHECK:        NumDescriptors: -1
; CHECK-NEXT:   BaseShaderRegister: 5
; CHECK-NEXT:   RegisterSpace: 7
; CHECK:      ParameterType: DescriptorTable
; CHECK:        RangeType: Sampler
; CHECK:      Samplers:
; CHECK:        ShaderRegister: 9
; CHECK:      AllowInputAssemblerInputLayout: true

; DEFINE: %{write} = %t/good.ll | container-driver container - %t/other.dxil
; Ranges may overlap if other stages see them, and an unbounded array needs only its first register.
; RUN: sed 's/^!21 = .*/!21 = !{!22, !23, !27, !30, !31}/' %{write}
; RUN: sed 's/"UAV", i32 -1/"UAV", i32 1/' %{write}
; Version 1.0 has no flags, so they must be what it implies.
; RUN: sed 's/!21, i32 2/!21, i32 1/; /^!2[456] =/s/i32 .}/i32 3}/; /^!28 =/s/0}/1}/' %{write}
; RUN: obj2yaml %t/other.dxil | grep -A4 RTS0 | grep -E 'Version: +1'
; The root signature of another function is not used.
; RUN: sed 's/^!20 = !{ptr @main/!20 = !{null/' %{write}
; RUN: obj2yaml %t/other.dxil | not grep RTS0

; DEFINE: %{error} = %t/good.ll | %fails container-driver container - %t/bad.dxil | grep -F
; RUN: sed 's/"SRV", i32 1, i32 1/"SRV", i32 1, i32 0/' %{error} "in the root signature of 'main': SRV 'In' (t1, space0) is not bound in full"
; RUN: sed 's/i32 -1, i32 5, i32 7/i32 -1, i32 5, i32 6/' %{error} "UAV 'Queue' (u5, space7) is not bound"
; RUN: sed 's/"Sampler", i32 2/"Sampler", i32 1/' %{error} "sampler 'Sampler' (s4, space0) is not bound"
; RUN: sed 's/"RootConstants", i32 0/"RootConstants", i32 5/' %{error} "cbuffer 'Constants' (b3, space0) is not bound"
; RUN: sed 's/!24, !25, !26/!25, !26/; s/^!21 = !{/&!32, /' %{error} "SRV 'In' (t1, space0) needs a descriptor table"
; RUN: sed 's/!24, !25, !26/!24, !25/; s/^!21 = !{/&!33, /' %{error} "UAV 'Queue' (u5, space7) needs a descriptor table"
; RUN: sed 's/^!21 = !{/&!32, /' %{error} "register t1 of space0 is bound twice"
; RUN: sed 's/^!21 = !{/&!{!"RootSRV", i32 5, i32 1, i32 0, i32 0}, /' %{error} "register t1 of space0 is bound twice"
; RUN: sed 's/!24, !25, !26/!28, !24, !25, !26/' %{error} "in the root signature of 'main': "
; RUN: sed 's/"RootFlags", i32 1/"RootFlags", i32 -1/' %{error} "its flags 0xffffffff are not all known"
; RUN: sed 's/"RootFlags", i32 1/"RootFlags", null/' %{error} "element 4 is malformed"
; RUN: sed 's/^!24 = .*/!24 = !{}/' %{error} "element 1 is malformed"
; RUN: sed "s/!24, !25, !26/$(yes '!24, ' | head -4095 | tr -d '\n')!25, !26/" %{error} "register t1 of space0 is bound twice"
; RUN: sed 's/!21, i32 2/!21, i32 3/' %{error} "only versions 1.0 and 1.1"
; RUN: sed 's/!21, i32 2/null, i32 2/' %{error} "the list of elements is not a tuple"
; RUN: sed 's/!21, i32 2/!21/' %{error} "malformed !dx.rootsignatures"
; RUN: sed 's/!{!20}/!{!20, !20}/' %{error} "'main' has two root signatures"
; RUN: not test -e %t/bad.dxil

;--- root.ll
!dx.rootsignatures = !{!20}
!20 = !{ptr @main, !21, i32 2}
!21 = !{!22, !23, !27, !29, !{!"RootFlags", i32 1}}
!22 = !{!"RootConstants", i32 0, i32 3, i32 0, i32 1}
!23 = !{!"DescriptorTable", i32 0, !24, !25, !26}
!24 = !{!"SRV", i32 1, i32 1, i32 0, i32 -1, i32 4}
!25 = !{!"UAV", i32 3, i32 0, i32 0, i32 -1, i32 2}
!26 = !{!"UAV", i32 -1, i32 5, i32 7, i32 -1, i32 2}
!27 = !{!"DescriptorTable", i32 0, !28}
!28 = !{!"Sampler", i32 2, i32 4, i32 0, i32 -1, i32 0}
!29 = !{!"StaticSampler", i32 85, i32 1, i32 1, i32 1, float 0.0, i32 16, i32 4, i32 2, float 0.0, float 8.0, i32 9, i32 0, i32 0, i32 0}
!30 = !{!"RootSRV", i32 1, i32 9, i32 0, i32 0}
!31 = !{!"RootSRV", i32 5, i32 9, i32 0, i32 0}
!32 = !{!"RootSRV", i32 0, i32 1, i32 0, i32 0}
!33 = !{!"RootUAV", i32 0, i32 5, i32 7, i32 0}
