dxilgen_add_program(dxil-tblgen USES dxilgenLLVMProgramSupport LLVM Support TableGen)
# The generator shares Table's hand-written headers, but cannot link a library that is made from its output.
target_include_directories(dxil-tblgen PRIVATE "${PROJECT_SOURCE_DIR}/include")
file(RELATIVE_PATH td "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/dxilgen/td")
target_compile_definitions(dxil-tblgen PRIVATE DXILGEN_TD_FROM_BIN="${td}")
# The emitters give their functions the same names.
set_target_properties(dxil-tblgen PROPERTIES UNITY_BUILD OFF)
