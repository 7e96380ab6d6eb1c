dxilgen_add_program(dxil-info LLVM Support Core IRReader BitReader)
foreach(library Table IR Layout LayoutTypes Verify Container)
  target_link_libraries(dxil-info PRIVATE $<TARGET_NAME_IF_EXISTS:dxilgen${library}>)
endforeach()
