dxilgen_add_library(Lowering USES dxilgen::Resource
  LLVM Demangle Analysis BitReader Core ScalarOpts Support TargetParser TransformUtils)
