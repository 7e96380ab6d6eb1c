dxilgen_add_library(Table)
add_dependencies(dxilgenTable dxilgen-generated)
