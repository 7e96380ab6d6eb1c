dxilgen_add_program(dxil-link USES dxilgen::Link dxilgenLLVMProgramSupport dxilgenShaderSupport LLVM Core Support)
