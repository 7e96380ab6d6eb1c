# The libraries behind core.h. They have their own copy of the core, compiled for size, since they ship in games.
# The static one has everything. Of the shared ones, libdxilgen-core only reads, and libdxilgen-build also builds and edits.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/lib/Core/*.cpp")
# They open no file, and the locales that decoding brings would be half of a DLL.
list(FILTER sources EXCLUDE REGEX "/Support/Reading.cpp$")
foreach(source IN LISTS sources)
  # A static program that only builds, or only reads, should take no object of the other kind.
  string(REGEX REPLACE "^.*/lib/Core/(CAPI/Builder|CAPI/Edit|CAPI/Result|[^/]+).*$" "\\1" library "${source}")
  string(REPLACE / "" library ${library})
  set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${library})
endforeach()
set(for_writing ${sources})
list(FILTER for_writing INCLUDE REGEX "/lib/Core/(Build/|Declare/|Edit/|Fold/|CAPI/Builder|CAPI/Edit)")
list(REMOVE_ITEM sources ${for_writing})

set(for_size -Oz)
if(MSVC)
  set(for_size /O1)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # In link-time optimisation, GCC 12 crashes without the first, and deletes a live store without the second.
  list(APPEND for_size -fno-declone-ctor-dtor -fno-ipa-modref)
endif()
set(DXILGEN_SIZE_FLAGS "${for_size}" CACHE STRING "The options that optimise the C libraries of the core for size")
set(for_size "$<$<NOT:$<CONFIG:Debug,None>>:${DXILGEN_SIZE_FLAGS}>")

function(dxilgen_add_c_core target kind)
  add_library(${target} ${kind} ${ARGN})
  add_dependencies(${target} dxilgen-generated)
  dxilgen_configure_target(${target})
  dxilgen_compile_as_core(${target})
  dxilgen_export_c_headers(${target})
  # Other targets have the same files, and tools would go through each of them again.
  set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden UNITY_BUILD_MODE GROUP
    EXPORT_COMPILE_COMMANDS OFF)
  target_compile_options(${target} PRIVATE "${for_size}")
endfunction()

# Defines dxilgen::<name>-<kind>, whose file is libdxilgen-<name>.
function(dxilgen_add_c_library name kind)
  set(target dxilgen-${name}-${kind})
  string(TOUPPER ${kind} keyword)
  dxilgen_add_c_core(${target} ${keyword} ${ARGN})
  add_library(dxilgen::${name}-${kind} ALIAS ${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME dxilgen-${name} EXPORT_NAME ${name}-${kind})
  set_property(GLOBAL APPEND PROPERTY DXILGEN_LIBRARIES ${target})
endfunction()

dxilgen_add_c_library(core static ${sources} ${for_writing})
if(NOT MSVC AND NOT APPLE)
  target_link_options(dxilgen-core-static INTERFACE LINKER:--gc-sections)
endif()
if(MSVC)
  # dxilgen-core.lib belongs to the DLL.
  set_target_properties(dxilgen-core-static PROPERTIES OUTPUT_NAME dxilgen-core-static)
elseif(MINGW)
  # A program in C should need no DLL of the compiler's.
  target_link_libraries(dxilgen-core-static INTERFACE -static-libstdc++ -static-libgcc
    -Wl,--push-state,-Bstatic,-lstdc++,-lgcc_eh,-lpthread,--pop-state)
endif()

get_property(has_shared GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(NOT has_shared OR NOT DXILGEN_BUILD_SHARED)
  return()
endif()

dxilgen_add_c_core(dxilgen-core-objects OBJECT ${sources})
target_compile_definitions(dxilgen-core-objects PRIVATE DXILGEN_EXPORTS)
dxilgen_add_c_library(core shared $<TARGET_OBJECTS:dxilgen-core-objects>)
dxilgen_add_c_library(build shared $<TARGET_OBJECTS:dxilgen-core-objects> ${for_writing})
dxilgen_install_pkg_config(dxilgen-core "Checks, reflects and disassembles DXIL shaders")
dxilgen_install_pkg_config(dxilgen-build "Builds, edits, checks, reflects and disassembles DXIL shaders")

set(has_ipo OFF)
if(NOT DXILGEN_SANITIZE AND NOT DXILGEN_BUILD_FUZZERS)
  # This drops the code that the C functions do not reach, which MinGW's linker alone cannot.
  include(CheckIPOSupported)
  check_ipo_supported(RESULT has_ipo LANGUAGES CXX)
endif()
set_target_properties(dxilgen-core-objects dxilgen-core-shared dxilgen-build-shared PROPERTIES
  INTERPROCEDURAL_OPTIMIZATION_RELEASE ${has_ipo} INTERPROCEDURAL_OPTIMIZATION_MINSIZEREL ${has_ipo})

# The tables' relocations take 140 KB less in a form that glibc reads from 2.36.
include(CheckSourceCompiles)
set(CMAKE_REQUIRED_QUIET ON)
set(CMAKE_REQUIRED_LINK_OPTIONS LINKER:--fatal-warnings,-z,pack-relative-relocs)
check_source_compiles(CXX "#include <features.h>\nstatic_assert(__GLIBC_PREREQ(2, 36), \"\");\nint main() {}"
  DXILGEN_HAS_PACKED_RELOCATIONS)

foreach(target dxilgen-core-shared dxilgen-build-shared)
  dxilgen_export_c_functions(${target})
  if(DXILGEN_HAS_PACKED_RELOCATIONS)
    target_link_options(${target} PRIVATE LINKER:-z,pack-relative-relocs)
  endif()
  if(has_ipo AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_link_options(${target} PRIVATE "${for_size}" "$<$<AND:$<BOOL:${MINGW}>,$<NOT:$<CONFIG:Debug>>>:-fwhole-program>")
  endif()
endforeach()
