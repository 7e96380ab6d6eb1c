dxilgen_add_library(Verify USES dxilgen::Analysis LLVM Core Support)
# Programs that link this target count on getting that one.
target_link_libraries(dxilgenVerify INTERFACE dxilgen::Resource)
