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

# The same as the program, but with the C library's allocator.
function(dxilgen_add_malloc_baseline name library)
  file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/utils/dxil-${name}/*.cpp")
  dxilgen_add_benchmark(${name}-benchmark "${sources}" ${library} dxilgenLLVMProgramSupport dxilgenShaderSupport)
  set_target_properties(${name}-benchmark PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  dxilgen_drop_unused(${name}-benchmark)
  dxilgen_link_runtime(${name}-benchmark)
endfunction()

dxilgen_add_malloc_baseline(link dxilgen::Link)
dxilgen_add_malloc_baseline(lower dxilgen::Lowering)
dxilgen_add_malloc_baseline(pack dxilgen::Tools)
