dxilgen_add_library(Lowering
  USES dxilgen::IR dxilgen::LayoutTypes dxilgen::Resource
  LLVM Analysis Core ScalarOpts Support TargetParser TransformUtils)
