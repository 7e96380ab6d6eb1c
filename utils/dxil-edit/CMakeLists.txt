dxilgen_add_program(dxil-edit USES dxilgen::CoreEdit dxilgenShaderSupport)
