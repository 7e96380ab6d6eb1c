dxilgen_add_library(Lowering USES dxilgen::CoreDeclare dxilgen::Resource
  LLVM Demangle Analysis BitReader Core ScalarOpts Support TargetParser TransformUtils)
target_include_directories(dxilgenLowering PRIVATE "${PROJECT_SOURCE_DIR}/lib/Core")
