# How dxilgen's own libraries and programs are built. Each takes the .cpp files in and below its folder.

# Folders need LLVM 22, but for these, which need none, and these, which build with any LLVM that we support.
set(DXILGEN_CORE_FOLDERS "/(lib/Core(/.*)?|utils/(Support|ShaderSupport|dxil-info|dxil-edit)|unit/Core[A-Za-z]*)$")
set(DXILGEN_PORTABLE_FOLDERS "/(IR|Layout|LayoutTypes|Support|LLVMSupport|TableGen)$")

# Adds every folder below the given ones that has a CMakeLists.txt, and that can be built.
function(dxilgen_add_subdirectories)
  # A project that includes this one builds only what it uses.
  set(exclusion EXCLUDE_FROM_ALL)
  if(PROJECT_IS_TOP_LEVEL OR DXILGEN_INSTALL OR DXILGEN_BUILD_TESTS)
    set(exclusion "")
  endif()
  foreach(parent IN LISTS ARGN)
    file(GLOB lists CONFIGURE_DEPENDS "${parent}/*/CMakeLists.txt")
    foreach(list IN LISTS lists)
      cmake_path(GET list PARENT_PATH folder)
      file(RELATIVE_PATH name "${PROJECT_SOURCE_DIR}" "${folder}")
      if(DXILGEN_HAS_LOWERING OR "/${name}" MATCHES "${DXILGEN_CORE_FOLDERS}"
         OR (DXILGEN_WITH_LLVM AND "/${name}" MATCHES "${DXILGEN_PORTABLE_FOLDERS}"))
        add_subdirectory("${folder}" ${exclusion})
      endif()
    endforeach()
  endforeach()
endfunction()

function(dxilgen_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_17)
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    VISIBILITY_INLINES_HIDDEN ON
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin"
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib"
    ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
  # For the headers that libraries share with each other, but not with users.
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/lib/LLVM")
  target_compile_definitions(${target} PRIVATE DXILGEN_VERSION="${PROJECT_VERSION}"
    DXILGEN_MAJOR=${PROJECT_VERSION_MAJOR} DXILGEN_MINOR=${PROJECT_VERSION_MINOR})
  if(MSVC)
    # Numbers are narrowed on purpose in many places (4244, 4267), and /bigobj is for the joined files.
    target_compile_options(${target} PRIVATE /W3 /wd4244 /wd4267 /permissive- /utf-8 /Zc:__cplusplus /bigobj /Gy /Gw /GR-
      $<$<BOOL:${DXILGEN_WERROR}>:/WX>)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
    return()
  endif()
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers
    -fno-exceptions -ffunction-sections
    $<$<NOT:$<PLATFORM_ID:Windows,Emscripten,Darwin>>:-fdata-sections -fno-semantic-interposition>
    $<$<BOOL:${DXILGEN_WERROR}>:-Werror>
    $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>
    $<$<BOOL:${DXILGEN_BUILD_FUZZERS}>:-fsanitize=fuzzer-no-link>)
  if(DXILGEN_BUILD_FUZZERS)
    target_link_options(${target} PUBLIC -fsanitize=fuzzer-no-link)
  endif()
  if(DXILGEN_SANITIZE)
    target_compile_options(${target} PRIVATE
      -fsanitize=${DXILGEN_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC -fsanitize=${DXILGEN_SANITIZE})
  endif()
endfunction()

# The core is standard C++20. Its users need only C++17.
function(dxilgen_compile_as_core target)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/lib/Core")
  set_target_properties(${target} PROPERTIES CXX_STANDARD 20 CXX_EXTENSIONS OFF
    UNITY_BUILD ${DXILGEN_UNITY} UNITY_BUILD_MODE BATCH UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-Wpedantic>)
endfunction()

# Leaves out of a program or a shared library the code and the libraries that it does not use.
function(dxilgen_drop_unused target)
  if(APPLE)
    target_link_options(${target} PRIVATE LINKER:-dead_strip)
  elseif(NOT MSVC)
    target_link_options(${target} PRIVATE LINKER:--as-needed LINKER:--gc-sections)
  endif()
  # LLVM's archives bring debug information that doubles the size, and that Valgrind cannot read.
  if(NOT MSVC AND NOT APPLE AND NOT DXILGEN_SANITIZE AND NOT DXILGEN_BUILD_FUZZERS)
    target_link_options(${target} PRIVATE $<$<CONFIG:Release>:LINKER:--strip-debug>)
  endif()
endfunction()

# Makes `target` use the LLVM components that follow. Two copies of LLVM in one process abort at start-up, so the
# final program chooses the copy, by its DXILGEN_LLVM_LINKAGE property: STATIC, SHARED (libLLVM) or HOST (none: a
# plugin). Without the property it gets what LLVM's own programs use.
function(dxilgen_use_llvm target)
  llvm_map_components_to_libnames(archives ${ARGN})
  set(default STATIC)
  if(LLVM_LINK_LLVM_DYLIB)
    set(default SHARED)
  endif()
  set(chosen "$<TARGET_PROPERTY:DXILGEN_LLVM_LINKAGE>")
  set(linkage "$<IF:$<BOOL:${chosen}>,${chosen},${default}>")
  list(TRANSFORM archives REPLACE "^(.+)$" "$<$<STREQUAL:${linkage},STATIC>:\\1>")
  target_link_libraries(${target} PUBLIC ${archives} "$<$<STREQUAL:${linkage},SHARED>:LLVM>")
  target_include_directories(${target} SYSTEM PUBLIC "$<BUILD_INTERFACE:${LLVM_INCLUDE_DIRS}>")
  # The installed package defines this target for the LLVM that it finds.
  target_link_libraries(${target} PUBLIC "$<INSTALL_INTERFACE:dxilgen::LLVM${LLVM_VERSION_MAJOR}>")
  set_target_properties(${target} PROPERTIES DXILGEN_USES_LLVM ON)
endfunction()

function(dxilgen_add_folder_sources target)
  cmake_parse_arguments(ARG "" EXCEPT "USES;LLVM" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
  if(ARG_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "^${ARG_EXCEPT}")
  endif()
  target_sources(${target} PRIVATE ${sources})
  dxilgen_configure_target(${target})
  target_link_libraries(${target} PUBLIC ${ARG_USES})
  if(ARG_LLVM)
    dxilgen_use_llvm(${target} ${ARG_LLVM})
  endif()
  # Reading the headers of LLVM and of the standard library would be most of the work of compiling each file.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${DXILGEN_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "all/${folder}" group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# dxilgen_add_library(<Name> [PRIVATE] [USES <target>...] [LLVM <component>...]) defines dxilgen::<Name>.
# A private one is not installed.
function(dxilgen_add_library name)
  cmake_parse_arguments(ARG PRIVATE "" "" ${ARGN})
  add_library(dxilgen${name} STATIC)
  add_library(dxilgen::${name} ALIAS dxilgen${name})
  set_target_properties(dxilgen${name} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(dxilgen${name} PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  dxilgen_add_folder_sources(dxilgen${name} ${ARGN})
  if(NOT ARG_PRIVATE)
    set_property(GLOBAL APPEND PROPERTY DXILGEN_LIBRARIES dxilgen${name})
  endif()
endfunction()

# dxilgen_add_core_library(<Name> <target>...) defines dxilgen::Core<Name>.
function(dxilgen_add_core_library name)
  dxilgen_add_library(Core${name} USES ${ARGN})
  dxilgen_compile_as_core(dxilgenCore${name})
endfunction()

# dxilgen_name_libraries(<Name> <target>...) defines dxilgen::<Name>, which stands for the targets.
function(dxilgen_name_libraries name)
  add_library(dxilgen${name} INTERFACE)
  add_library(dxilgen::${name} ALIAS dxilgen${name})
  set_target_properties(dxilgen${name} PROPERTIES EXPORT_NAME ${name})
  target_link_libraries(dxilgen${name} INTERFACE ${ARGN})
  set_property(GLOBAL APPEND PROPERTY DXILGEN_LIBRARIES dxilgen${name})
endfunction()

# dxilgen_add_program(<name> [EXCEPT <path>] [USES <target>...] [LLVM <component>...]) defines dxilgen::<name>.
# LLVM is linked statically: loading libLLVM takes ten times as long as lowering a small shader.
function(dxilgen_add_program name)
  add_executable(${name})
  add_executable(dxilgen::${name} ALIAS ${name})
  set_target_properties(${name} PROPERTIES DXILGEN_LLVM_LINKAGE STATIC)
  dxilgen_add_folder_sources(${name} ${ARGN})
  dxilgen_drop_unused(${name})
  if(NOT DXILGEN_SANITIZE AND NOT DXILGEN_BUILD_FUZZERS)
    dxilgen_link_runtime(${name})
  endif()
  set_property(GLOBAL APPEND PROPERTY DXILGEN_PROGRAMS ${name})
endfunction()
