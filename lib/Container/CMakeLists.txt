dxilgen_add_library(Container USES dxilgen::Analysis dxilgen::Bitcode
  LLVM AsmParser BinaryFormat BitReader Core FrontendHLSL MC Support)
# Programs that link this target count on getting that one.
target_link_libraries(dxilgenContainer INTERFACE dxilgen::Resource)
