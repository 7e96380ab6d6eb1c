# What the programs share. It is not installed.
find_package(Threads REQUIRED)
add_library(dxilgenProgramSupport STATIC)
target_include_directories(dxilgenProgramSupport PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
dxilgen_add_folder_sources(dxilgenProgramSupport USES dxilgen::CoreSupport Threads::Threads)
set_target_properties(dxilgenProgramSupport PROPERTIES CXX_STANDARD 20 UNITY_BUILD ${DXILGEN_UNITY} UNITY_BUILD_BATCH_SIZE 0)
string(COMPARE NOTEQUAL "${DXILGEN_SANITIZE}" "" sanitized)
target_compile_definitions(dxilgenProgramSupport PRIVATE DXILGEN_SANITIZED=${sanitized})
