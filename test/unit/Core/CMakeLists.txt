dxilgen_add_unit_test(Core USES dxilgen::Core)
target_include_directories(CoreTests PRIVATE "${PROJECT_SOURCE_DIR}/lib/Core")
set_target_properties(CoreTests PROPERTIES CXX_STANDARD 20 UNITY_BUILD ${DXILGEN_UNITY} UNITY_BUILD_BATCH_SIZE 0)
