# Links a program with no shared library at all, where that is possible: loading them is a third of the time that a
# small shader takes.

set(DXILGEN_LINKS_STATIC OFF)
if(DXILGEN_WITH_LLVM)
  get_target_property(kind LLVMSupport TYPE)
endif()
if(DXILGEN_STATIC_PROGRAMS AND kind STREQUAL STATIC_LIBRARY AND NOT DXILGEN_SANITIZE AND NOT DXILGEN_BUILD_FUZZERS)
  include(CheckLinkerFlag)
  check_linker_flag(CXX "-static;-lz;-lzstd" DXILGEN_HAS_STATIC_LIBRARIES)
  set(DXILGEN_LINKS_STATIC ${DXILGEN_HAS_STATIC_LIBRARIES})
endif()

if(DXILGEN_LINKS_STATIC)
  # LLVM names its shared libraries by their paths, which a static link refuses.
  set(is_static "$<BOOL:$<TARGET_PROPERTY:DXILGEN_IS_STATIC>>")
  get_target_property(system LLVMSupport INTERFACE_LINK_LIBRARIES)
  list(TRANSFORM system REPLACE "^(.*\\.so.*|.*::.*)$" "$<$<NOT:${is_static}>:\\1>")
  set_property(TARGET LLVMSupport PROPERTY INTERFACE_LINK_LIBRARIES ${system} "$<${is_static}:z>" "$<${is_static}:zstd>")
endif()

function(dxilgen_link_runtime program)
  if(DXILGEN_LINKS_STATIC)
    set_target_properties(${program} PROPERTIES DXILGEN_IS_STATIC ON)
    # The linker warns that LLVM can look users up. It does so only to expand a tilde, which no program asks for.
    target_link_options(${program} PRIVATE -static)
  elseif(MINGW)
    target_link_options(${program} PRIVATE -static)
  elseif(NOT WIN32 AND NOT APPLE)
    target_link_options(${program} PRIVATE -no-pie -static-libstdc++ -static-libgcc)
  endif()
endfunction()
