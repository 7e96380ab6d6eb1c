find_package(benchmark REQUIRED)

function(dxilgen_add_benchmark name source)
  add_executable(${name} ${source})
  dxilgen_configure_target(${name})
  set_target_properties(${name} PROPERTIES DXILGEN_LLVM_LINKAGE STATIC)
  target_link_libraries(${name} PRIVATE ${ARGN})
  target_link_options(${name} PRIVATE LINKER:--strip-debug)
endfunction()

dxilgen_add_benchmark(builder-benchmark BuilderBenchmark.cpp dxilgen::IR benchmark::benchmark)
dxilgen_add_benchmark(edit-benchmark EditBenchmark.cpp dxilgen::Core dxilgen::Tools)
dxilgen_add_benchmark(reader-benchmark ReaderBenchmark.cpp dxilgen::Container)
dxilgen_add_benchmark(shader-benchmark ShaderBenchmark.cpp dxilgen::Builder dxilgen::Core)
