dxilgen_add_subdirectories(.)
dxilgen_name_libraries(Core dxilgen::CoreEdit dxilgen::CoreReflect dxilgen::CoreVerify)
