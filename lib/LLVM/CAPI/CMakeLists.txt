# libdxilgen holds a copy of LLVM that it hides, so its users need none, and may have another.
add_library(dxilgenCAPI SHARED CAPI.cpp)
add_library(dxilgen::CAPI ALIAS dxilgenCAPI)
dxilgen_configure_target(dxilgenCAPI)
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
set_target_properties(dxilgenCAPI PROPERTIES
  OUTPUT_NAME dxilgen EXPORT_NAME CAPI VERSION ${PROJECT_VERSION} SOVERSION 0
  DXILGEN_LLVM_LINKAGE STATIC INTERFACE_COMPILE_FEATURES "" LINK_DEPENDS "${exports}")
target_link_libraries(dxilgenCAPI PRIVATE dxilgen::Lowering dxilgen::Tools)
target_include_directories(dxilgenCAPI INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_compile_definitions(dxilgenCAPI PRIVATE DXILGEN_VERSION="${PROJECT_VERSION}")
target_link_options(dxilgenCAPI PRIVATE "LINKER:--version-script=${exports}" LINKER:--as-needed LINKER:--gc-sections
  $<$<CONFIG:Release>:LINKER:--strip-debug>)

if(DXILGEN_INSTALL)
  file(RELATIVE_PATH DXILGEN_PC_TO_PREFIX "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
  configure_file(dxilgen.pc.in dxilgen.pc @ONLY)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/dxilgen.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endif()
