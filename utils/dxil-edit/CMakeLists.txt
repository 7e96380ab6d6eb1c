dxilgen_add_program(dxil-edit USES dxilgen::Edit dxilgenProgramSupport LLVM Support)
