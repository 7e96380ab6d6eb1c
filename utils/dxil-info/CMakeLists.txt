if(DXILGEN_HAS_LOWERING)
  dxilgen_add_program(dxil-info EXCEPT WithoutLLVM
    USES dxilgen::HLSL dxilgen::LayoutTypes dxilgen::Tools dxilgenLLVMProgramSupport dxilgenShaderSupport LLVM Core Support)
else()
  dxilgen_add_program(dxil-info EXCEPT WithLLVM USES dxilgen::Core dxilgenShaderSupport)
endif()
target_include_directories(dxil-info PRIVATE .)
