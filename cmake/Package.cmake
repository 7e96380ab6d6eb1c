# Installs a relocatable package, and makes a .deb and a .tar.gz of it with CPack.

add_library(dxilgenCHeader INTERFACE)
add_library(dxilgen::CHeader ALIAS dxilgenCHeader)
set_target_properties(dxilgenCHeader PROPERTIES EXPORT_NAME CHeader)
# The release's C header is committed, so that a project which includes this one gets it without building anything.
set(header_dir "${PROJECT_SOURCE_DIR}/generated")
if(DXILGEN_SPEC STREQUAL "preview")
  set(header_dir "${DXILGEN_GENERATED_DIR}")
  add_dependencies(dxilgenCHeader dxilgen-generated)
endif()
target_include_directories(dxilgenCHeader INTERFACE
  "$<BUILD_INTERFACE:${header_dir}>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")

get_property(libraries GLOBAL PROPERTY DXILGEN_LIBRARIES)
get_property(programs GLOBAL PROPERTY DXILGEN_PROGRAMS)
set(targets ${libraries} ${programs} dxilgenCHeader)
if(DXILGEN_HAS_LOWERING)
  set_target_properties(dxilgen-plugin PROPERTIES EXPORT_NAME plugin)
  if(NOT TARGET dxilgen::plugin)
    add_library(dxilgen::plugin ALIAS dxilgen-plugin)
  endif()
  list(APPEND targets dxilgenCAPI dxilgen-plugin)
endif()

add_custom_target(dxilgen-package-files)
add_dependencies(dxilgen-package-files ${targets})

if(NOT DXILGEN_INSTALL)
  return()
endif()

set(DXILGEN_PACKAGE_DIR "${CMAKE_INSTALL_LIBDIR}/cmake/dxilgen")
set(DXILGEN_DATA_DIR "${CMAKE_INSTALL_DATADIR}/dxilgen")

install(TARGETS ${targets} EXPORT dxilgenTargets LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}")
install(EXPORT dxilgenTargets NAMESPACE dxilgen:: DESTINATION "${DXILGEN_PACKAGE_DIR}")
if(DXILGEN_HAS_LOWERING)
  install(DIRECTORY include/dxilgen TYPE INCLUDE)
else()
  install(DIRECTORY include/dxilgen/IR include/dxilgen/Layout include/dxilgen/Support include/dxilgen/Table
    DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/dxilgen")
endif()
install(DIRECTORY "${DXILGEN_GENERATED_DIR}" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/dxilgen"
  FILES_MATCHING PATTERN "*.inc")
install(FILES "${DXILGEN_GENERATED_DIR}/dxil_ops.h" TYPE INCLUDE)
# The installed records are those that the tables were made from, so each file is the first of its name.
set(installed "")
foreach(folder IN LISTS DXILGEN_TD_DIRS)
  file(GLOB records CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*.td" "${folder}/spec/*.td")
  list(REMOVE_ITEM records ${installed})
  list(APPEND installed ${records})
  foreach(record IN LISTS records)
    cmake_path(GET record PARENT_PATH parent)
    install(FILES "${folder}/${record}" DESTINATION "${DXILGEN_DATA_DIR}/td/${parent}")
  endforeach()
endforeach()
install(FILES "${DXILGEN_GENERATED_DIR}/dxil-ops.json" generated/dxil-ops.schema.json docs/reflection.schema.json
  "${DXILGEN_GENERATED_DIR}/dxil_ops.rs" "${DXILGEN_GENERATED_DIR}/dxil_ops.py" DESTINATION "${DXILGEN_DATA_DIR}")
install(FILES LICENSE NOTICE "${DXILGEN_GENERATED_DIR}/operations.md" "${DXILGEN_GENERATED_DIR}/facts.md"
  DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/dxilgen")

# Whether `target` uses LLVM, itself or through another of our libraries.
function(dxilgen_needs_llvm target result)
  get_target_property(needs ${target} DXILGEN_USES_LLVM)
  get_target_property(links ${target} LINK_LIBRARIES)
  foreach(link IN LISTS links)
    if(NOT needs AND link MATCHES "^dxilgen" AND TARGET "${link}")
      dxilgen_needs_llvm(${link} needs)
    endif()
  endforeach()
  set(${result} ${needs} PARENT_SCOPE)
endfunction()

set(DXILGEN_LLVM_COMPONENTS "")
foreach(library IN LISTS libraries)
  dxilgen_needs_llvm(${library} needs)
  if(needs)
    get_target_property(name ${library} EXPORT_NAME)
    list(APPEND DXILGEN_LLVM_COMPONENTS ${name})
  endif()
endforeach()

include(CMakePackageConfigHelpers)
set(staging "${PROJECT_BINARY_DIR}/package")
configure_package_config_file(cmake/dxilgenConfig.cmake.in "${staging}/dxilgenConfig.cmake"
  INSTALL_DESTINATION "${DXILGEN_PACKAGE_DIR}" PATH_VARS DXILGEN_DATA_DIR NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file("${staging}/dxilgenConfigVersion.cmake" COMPATIBILITY AnyNewerVersion)
install(FILES "${staging}/dxilgenConfig.cmake" "${staging}/dxilgenConfigVersion.cmake" cmake/dxilgenTableGen.cmake
  DESTINATION "${DXILGEN_PACKAGE_DIR}")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_VENDOR "The dxilgen project")
  set(CPACK_PACKAGE_CONTACT "The dxilgen project")
  set(CPACK_PACKAGE_DESCRIPTION "Tables of DXIL operations for C, C++, Rust, Python and JSON; libraries and programs for LLVM ${LLVM_VERSION_MAJOR}.")
  set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_SOURCE_IGNORE_FILES "/\\.git" "/build[^/]*/")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "llvm-${LLVM_VERSION_MAJOR}-dev, libzstd-dev")
  include(CPack)
endif()
