dxilgen_add_library(Lowering USES dxilgen::Resource dxilgen::Verify
  LLVM Demangle Analysis BitReader Core ScalarOpts Support TargetParser TransformUtils)
