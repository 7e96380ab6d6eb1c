dxilgen_add_subdirectories(.)
dxilgen_name_libraries(Core dxilgen::CoreBuild dxilgen::CoreEdit dxilgen::CoreReflect dxilgen::CoreVerify)
