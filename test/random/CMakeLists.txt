add_executable(random-programs)
dxilgen_add_folder_sources(random-programs
  USES dxilgen::Container dxilgen::Lowering
  LLVM AsmParser Core OrcJIT Passes Support native)
set_target_properties(random-programs PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test/bin")
