; The metadata of a compute shader without resources. Tests append their code to it.
target triple = "dxil-ms-dx"
!dx.version = !{!900}
!dx.valver = !{!901}
!dx.shaderModel = !{!902}
!dx.entryPoints = !{!903}
!900 = !{i32 1, i32 6}
!901 = !{i32 1, i32 8}
!902 = !{!"cs", i32 6, i32 6}
!903 = !{ptr @main, !"main", null, null, !904}
!904 = !{i32 0, i64 0, i32 4, !905}
!905 = !{i32 1, i32 1, i32 1}
