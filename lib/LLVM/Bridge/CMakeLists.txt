dxilgen_add_library(Bridge USES dxilgen::Core dxilgen::IR LLVM AsmParser BitReader Core Support TransformUtils)
# Each folder of headers that the bridge implements has a target of its name.
foreach(name IN ITEMS Analysis Bitcode Container Module Verify)
  dxilgen_name_libraries(${name} dxilgen::Bridge)
endforeach()
