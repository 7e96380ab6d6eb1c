function(dxilgen_add_fuzzer name)
  add_executable(${name}-fuzzer ${ARGN})
  dxilgen_configure_target(${name}-fuzzer)
  target_link_options(${name}-fuzzer PRIVATE -fsanitize=fuzzer)
endfunction()

dxilgen_add_fuzzer(bitcode BitcodeFuzzer.cpp)
target_include_directories(bitcode-fuzzer PRIVATE ../unit/Encoding)
target_link_libraries(bitcode-fuzzer PRIVATE dxilgen::Edit)

dxilgen_add_fuzzer(container ContainerFuzzer.cpp)
target_link_libraries(container-fuzzer PRIVATE dxilgen::Tools)

set(info "${PROJECT_SOURCE_DIR}/utils/dxil-info")
dxilgen_add_fuzzer(hlsl HlslFuzzer.cpp "${info}/LayoutPrinters.cpp" "${info}/LayoutCStruct.cpp")
target_include_directories(hlsl-fuzzer PRIVATE "${info}")
target_link_libraries(hlsl-fuzzer PRIVATE dxilgen::HLSL dxilgen::LayoutTypes)

dxilgen_add_fuzzer(lowering LoweringFuzzer.cpp)
target_link_libraries(lowering-fuzzer PRIVATE dxilgen::Container dxilgen::Lowering dxilgen::Verify)
