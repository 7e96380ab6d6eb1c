dxilgen_add_library(Lowering USES dxilgen::Resource dxilgen::Verify
  LLVM Analysis BitReader Core ScalarOpts Support TargetParser TransformUtils)
