# Finds LLVM: the one that LLVM_DIR names (a cache or environment variable), or else the newest that we support.
# DXILGEN_HAS_LOWERING says whether it serves for more than the generator and the builder.

set(DXILGEN_HAS_LOWERING OFF)
if(NOT DXILGEN_WITH_LLVM)
  return()
endif()

set(majors 22 21 20 19)
if(LLVM_DIR OR DEFINED ENV{LLVM_DIR})
  # Asking for a version would make CMake pass over this one in silence.
  find_package(LLVM CONFIG QUIET GLOBAL)
else()
  # A prefix that the user names comes before the system's. LLVM's version file accepts only its own minor version.
  foreach(scope IN ITEMS "NO_SYSTEM_ENVIRONMENT_PATH;NO_CMAKE_SYSTEM_PATH" "PATHS;/usr/lib/llvm-MAJOR")
    foreach(major IN LISTS majors)
      string(REPLACE MAJOR ${major} options "${scope}")
      if(NOT LLVM_FOUND)
        find_package(LLVM ${major}.1 CONFIG QUIET GLOBAL ${options})
      endif()
    endforeach()
  endforeach()
endif()

if(NOT LLVM_FOUND)
  message(FATAL_ERROR "dxilgen needs LLVM 19, 20, 21 or 22: install one, or set LLVM_DIR. "
    "-DDXILGEN_WITH_LLVM=OFF builds the core, dxil-info and dxil-edit with none")
elseif(NOT LLVM_VERSION_MAJOR IN_LIST majors)
  message(FATAL_ERROR "dxilgen needs LLVM 19, 20, 21 or 22, but ${LLVM_DIR} has ${LLVM_PACKAGE_VERSION}")
endif()

if(LLVM_VERSION_MAJOR LESS 22)
  message(NOTICE "dxilgen: with LLVM ${LLVM_VERSION_MAJOR}, only the core, layouts, dxil-tblgen and DXILOpBuilder "
    "are built; the lowering and the tools for LLVM's text need LLVM 22")
else()
  set(DXILGEN_HAS_LOWERING ON)
endif()
