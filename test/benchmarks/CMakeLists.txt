find_package(benchmark REQUIRED)

add_executable(builder-benchmark BuilderBenchmark.cpp)
dxilgen_configure_target(builder-benchmark)
set_target_properties(builder-benchmark PROPERTIES DXILGEN_LLVM_LINKAGE STATIC)
target_link_libraries(builder-benchmark PRIVATE dxilgen::IR benchmark::benchmark)
target_link_options(builder-benchmark PRIVATE LINKER:--strip-debug)

add_executable(reader-benchmark ReaderBenchmark.cpp)
dxilgen_configure_target(reader-benchmark)
set_target_properties(reader-benchmark PROPERTIES DXILGEN_LLVM_LINKAGE STATIC)
target_link_libraries(reader-benchmark PRIVATE dxilgen::Container)
target_link_options(reader-benchmark PRIVATE LINKER:--strip-debug)

add_executable(shader-benchmark ShaderBenchmark.cpp)
dxilgen_configure_target(shader-benchmark)
set_target_properties(shader-benchmark PROPERTIES DXILGEN_LLVM_LINKAGE STATIC)
target_link_libraries(shader-benchmark PRIVATE dxilgen::Builder dxilgen::Core)
target_link_options(shader-benchmark PRIVATE LINKER:--strip-debug)
