dxilgen_add_library(Verify USES dxilgen::Analysis LLVM Analysis Core Support TransformUtils)
# Programs that link this target count on getting that one.
target_link_libraries(dxilgenVerify INTERFACE dxilgen::Resource)
