find_package(benchmark REQUIRED)

function(dxilgen_add_benchmark name source)
  add_executable(${name} ${source})
  dxilgen_configure_target(${name})
  set_target_properties(${name} PROPERTIES DXILGEN_LLVM_LINKAGE STATIC)
  target_link_libraries(${name} PRIVATE ${ARGN})
  target_link_options(${name} PRIVATE LINKER:--strip-debug)
endfunction()

dxilgen_add_benchmark(builder-benchmark BuilderBenchmark.cpp dxilgen::IR benchmark::benchmark)
dxilgen_add_benchmark(check-benchmark CheckBenchmark.cpp dxilgen::Container)
dxilgen_add_benchmark(dxc-benchmark DxcBenchmark.cpp dxilgen::Core ${CMAKE_DL_LIBS})
dxilgen_add_benchmark(edit-benchmark EditBenchmark.cpp dxilgen::Core dxilgen::Tools)
dxilgen_add_benchmark(reader-benchmark ReaderBenchmark.cpp dxilgen::Container)
dxilgen_add_benchmark(shader-benchmark ShaderBenchmark.cpp dxilgen::Builder dxilgen::Core)

# The same as dxil-lower, but with the C library's allocator.
file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/utils/dxil-lower/*.cpp")
dxilgen_add_benchmark(lower-benchmark "${sources}" dxilgen::Lowering dxilgenLLVMProgramSupport dxilgenShaderSupport)
set_target_properties(lower-benchmark PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
dxilgen_drop_unused(lower-benchmark)
dxilgen_link_runtime(lower-benchmark)
