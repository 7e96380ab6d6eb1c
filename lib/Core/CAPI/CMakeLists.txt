# libdxilgen-core, static and shared. It has its own copy of the core, compiled for size, since it ships in games.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/lib/Core/*.cpp")
# It opens no file, and the locales that decoding brings would be half of the DLL.
list(FILTER sources EXCLUDE REGEX "/Support/Reading.cpp$")
foreach(source IN LISTS sources)
  string(REGEX REPLACE "^.*/lib/Core/([^/]+)/.*$" "\\1" library "${source}")
  set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${library})
endforeach()

set(for_size -Os)
if(MSVC)
  set(for_size /O1)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # In link-time optimisation, GCC 12 crashes without the second, and deletes a live store without the third.
  set(for_size -Oz -fno-declone-ctor-dtor -fno-ipa-modref)
endif()

# dxilgen_add_c_core(<name> <STATIC|SHARED>) defines dxilgen::core-<name>.
function(dxilgen_add_c_core name kind)
  set(target dxilgen-core-${name})
  add_library(${target} ${kind} ${sources})
  add_library(dxilgen::core-${name} ALIAS ${target})
  add_dependencies(${target} dxilgen-generated)
  dxilgen_configure_target(${target})
  dxilgen_compile_as_core(${target})
  dxilgen_export_c_headers(${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME dxilgen-core EXPORT_NAME core-${name}
    CXX_VISIBILITY_PRESET hidden UNITY_BUILD_MODE GROUP)
  target_compile_options(${target} PRIVATE "$<$<NOT:$<CONFIG:Debug>>:${for_size}>")
  set_property(GLOBAL APPEND PROPERTY DXILGEN_LIBRARIES ${target})
endfunction()

dxilgen_add_c_core(static STATIC)
if(MSVC)
  # dxilgen-core.lib belongs to the DLL.
  set_target_properties(dxilgen-core-static PROPERTIES OUTPUT_NAME dxilgen-core-static)
endif()

if(MINGW)
  # A program in C should need no DLL of the compiler's.
  target_link_libraries(dxilgen-core-static INTERFACE -static-libstdc++ -static-libgcc
    -Wl,--push-state,-Bstatic,-lstdc++,-lgcc_eh,-lpthread,--pop-state)
endif()

get_property(has_shared GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(has_shared AND DXILGEN_BUILD_SHARED)
  dxilgen_add_c_core(shared SHARED)
  dxilgen_export_c_functions(dxilgen-core-shared)
  dxilgen_install_pkg_config(dxilgen-core "Checks, reflects, disassembles and builds DXIL shaders")
endif()

if(TARGET dxilgen-core-shared AND NOT DXILGEN_SANITIZE AND NOT DXILGEN_BUILD_FUZZERS)
  # This drops the code that the C functions do not reach, which MinGW's linker alone cannot.
  include(CheckIPOSupported)
  check_ipo_supported(RESULT has_ipo LANGUAGES CXX)
  set_target_properties(dxilgen-core-shared PROPERTIES
    INTERPROCEDURAL_OPTIMIZATION_RELEASE ${has_ipo} INTERPROCEDURAL_OPTIMIZATION_MINSIZEREL ${has_ipo})
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_link_options(dxilgen-core-shared PRIVATE "$<$<NOT:$<CONFIG:Debug>>:${for_size}>"
      $<$<BOOL:${MINGW}>:-fwhole-program>)
  endif()
endif()
