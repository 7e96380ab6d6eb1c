dxilgen_add_program(dxil-link USES dxilgen::Link dxilgenLLVMProgramSupport LLVM Core Support)
