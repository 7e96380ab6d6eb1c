; LLVM's readers find every part of a container, and its shader runs.

; RUN: rm -rf %t && split-file %s %t
; RUN: container-driver container %S/Inputs/resources.ll %t/a.dxil
; RUN: obj2yaml %t/a.dxil | FileCheck %s --match-full-lines
; RUN: %run-dxil %t/a.dxil %t/pipeline.yaml

; CHECK:      Hash: [ 0x1, 0x1, 0x1, 0x1, 0x1, 0x1, 0x1, 0x1, 0x1, 0x1,
; CHECK-NEXT:         0x1, 0x1, 0x1, 0x1, 0x1, 0x1 ]
; CHECK:      - Name: SFI0
; CHECK:        Max64UAVs: true
; CHECK:      - Name: ISG1
; CHECK:        Parameters: []
; CHECK:      - Name: OSG1
; CHECK:        Parameters: []
; CHECK:      - Name: PSV0
; CHECK:        ShaderStage: 5
; CHECK-NEXT:   MinimumWaveLaneCount: 0
; CHECK-NEXT:   MaximumWaveLaneCount: 4294967295
; CHECK:        NumThreadsX: 1
; CHECK-NEXT:   NumThreadsY: 2
; CHECK-NEXT:   NumThreadsZ: 3
; CHECK-NEXT:   EntryName: main
; CHECK:        - Type: CBV
; CHECK:          LowerBound: 3
; CHECK:        - Type: Sampler
; CHECK:          LowerBound: 4
; CHECK-NEXT:     UpperBound: 5
; CHECK:        - Type: SRVTyped
; CHECK:          Kind: TypedBuffer
; CHECK:        - Type: UAVTyped
; CHECK:        - Type: UAVStructuredWithCounter
; CHECK-NEXT:     Space: 7
; CHECK-NEXT:     LowerBound: 5
; CHECK-NEXT:     UpperBound: 4294967295
; CHECK:      - Name: HASH
; CHECK:        IncludesSource: false
; CHECK:      - Name: DXIL
; CHECK:        MajorVersion: 6
; CHECK-NEXT:   MinorVersion: 0
; CHECK-NEXT:   ShaderKind: 5
; CHECK:        DXILMajorVersion: 1
; CHECK-NEXT:   DXILMinorVersion: 0

; The HASH part is the MD5 of the bitcode.
; RUN: llvm-objcopy --dump-section=DXIL=%t/a.bc --dump-section=HASH=%t/a.hash %t/a.dxil %t/copy.dxil
; RUN: test "00000000$(md5sum < %t/a.bc | cut -c-32)" = "$(od -An -v -tx1 %t/a.hash | tr -d ' \n')"

; The same module gives the same bytes, from text, from a container or from today's bitcode.
; RUN: container-driver container %t/a.dxil %t/b.dxil && cmp %t/a.dxil %t/b.dxil
; RUN: llvm-as %S/Inputs/resources.ll -o - | container-driver container - %t/b.dxil && cmp %t/a.dxil %t/b.dxil

; PSV0 and HASH follow the validator's version. DXC's validator accepts these sizes.
; DEFINE: %{dump} = %S/Inputs/resources.ll | container-driver container - %t/b.dxil && obj2yaml %t/b.dxil
; RUN: sed '/^!1 =/s/8/0/' %{dump} | FileCheck %s --check-prefix=PSV -DSIZE=116 -DVERSION=0 --implicit-check-not=HASH
; RUN: sed '/^!1 =/s/8/4/' %{dump} | FileCheck %s --check-prefix=PSV -DSIZE=140 -DVERSION=1 --implicit-check-not=HASH
; RUN: sed '/^!1 =/s/8/6/' %{dump} | FileCheck %s --check-prefix=PSV -DSIZE=192 -DVERSION=2
; RUN: sed '/^!1 =/s/8/9/' %{dump} | FileCheck %s --check-prefix=PSV -DSIZE=200 -DVERSION=3
; PSV:      Name: PSV0
; PSV-NEXT: Size: [[SIZE]]
; PSV:      Version: [[VERSION]]

; Version 4, which LLVM cannot read, ends its header of 56 bytes with the size of group-shared memory.
; RUN: %finish %t/shared.ll cs_6_10 10 | container-driver hashed - %t/preview.dxil
; RUN: od -An -v -w60 -tu4 -j116 -N60 %t/preview.dxil | grep -E '^ +56 .* 64$'
; A preview model is never hashed.
; RUN: od -An -tx1 -j4 -N16 %t/preview.dxil | grep -E '^( 02){16}$'

; RUN: sed '/^!5 =/s/!{i32 0/!{i32 11, !{i32 32}, i32 0/' %{dump} | FileCheck %s --check-prefix=WAVE -DMIN=32 -DMAX=32
; RUN: sed '/^!5 =/s/!{i32 0/!{i32 23, !{i32 8, i32 64, i32 16}, i32 0/' %{dump} | FileCheck %s --check-prefix=WAVE -DMIN=8 -DMAX=64
; RUN: sed '/^!5 =/s/!{i32 0/!{i32 23, !{i32 16, i32 0, i32 0}, i32 0/' %{dump} | FileCheck %s --check-prefix=WAVE -DMIN=16 -DMAX=16
; WAVE:      MinimumWaveLaneCount: [[MIN]]{{$}}
; WAVE-NEXT: MaximumWaveLaneCount: [[MAX]]{{$}}

; DEFINE: %{error} = %S/Inputs/resources.ll | %fails container-driver container - %t/bad.dxil | grep -F
; RUN: sed 's/dxil-ms-dx/dxil-pc-shadermodel6.0-compute/' %{error} "a container needs a finished module"
; RUN: sed 's/"cs"/"xs"/' %{error} "!dx.shaderModel has the unknown stage 'xs'"
; RUN: sed '/^!0 =/s/i32 0/i32 3/' %{error} "!dx.version must be 1.0 for this shader model, not 1.3"
; RUN: sed '/^![02] =/s/i32 0/i32 9/' %{error} "needs validator 1.9 or later, not 1.8"
; RUN: sed '/^!1 =/s/i32 8/!"8"/' %{error} "malformed !dx.valver: the minor version is not an integer"
; RUN: sed '/^!5 =/s/, i32 4.*/}/' %{error} "lacks the property NumThreads, which compute shaders need"
; RUN: sed '/^!5 =/s/, i32 3}/}/' %{error} "malformed record 0 of !dx.entryPoints: a dimension is not an integer"
; RUN: sed '/^!4 =/s/!3/null/' %{error} "the entry point's resources are not those of !dx.resources"
; RUN: sed '/^!3 =/s/, !{!14}//' %{error} "malformed !dx.resources: its content is not four lists"
; RUN: sed '/^!3 =/s/!11, !12/!12, !11/' %{error} "malformed UAV 0 of !dx.resources: the ID is not its position"
; RUN: sed '/^!12 =/s/i32 -1/i32 -2/' %{error} "malformed UAV 1 of !dx.resources: the range is not"
; RUN: sed '/^!14 =/s/i32 4/i32 -1/' %{error} "has not been given registers"
; RUN: sed '/^!10 =/s/i32 10/i32 99/' %{error} "malformed SRV 0 of !dx.resources: the kind is not"
; RUN: sed '/^!10 =/s/ptr @In/ptr undef/' %{error} "the symbol of SRV 'In' (t1, space0) must be a variable"
; RUN: not test -e %t/bad.dxil

;--- shared.ll
@words = external addrspace(3) global [10 x float]
@vectors = external addrspace(3) global [2 x <3 x float>]
define void @main() {
  ret void
}

;--- pipeline.yaml
Buffers:
- {Name: In, Format: Float32, Data: [1.5]}
- {Name: Constants, Format: Float32, Data: [2.0, 0.0, 0.0, 0.0]}
- {Name: Out, Format: Float32, Data: [0.0]}
- {Name: Expected, Format: Float32, Data: [3.5]}
DescriptorSets:
- Resources:
  - {Name: In, Kind: Buffer, DirectXBinding: {Register: 1, Space: 0}}
  - {Name: Out, Kind: RWBuffer, DirectXBinding: {Register: 2, Space: 0}}
  - {Name: Constants, Kind: ConstantBuffer, DirectXBinding: {Register: 3, Space: 0}}
Results:
- {Result: Out, Rule: BufferExact, Actual: Out, Expected: Expected}
