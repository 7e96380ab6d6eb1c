# What libdxilgen-core and libdxilgen have in common: a user in C needs nothing of C++, and sees only our functions.

function(dxilgen_export_c_headers target)
  set_target_properties(${target} PROPERTIES INTERFACE_COMPILE_FEATURES "")
  target_include_directories(${target} PRIVATE "${PROJECT_BINARY_DIR}/include"
    PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  target_link_libraries(${target} INTERFACE dxilgenCHeader)
endfunction()

function(dxilgen_export_c_functions target)
  set_target_properties(${target} PROPERTIES DEFINE_SYMBOL DXILGEN_EXPORTS VERSION ${PROJECT_VERSION} SOVERSION 0)
  dxilgen_drop_unused(${target})
  if(WIN32)
    set_target_properties(${target} PROPERTIES PREFIX "")
    target_link_options(${target} PRIVATE $<$<BOOL:${MINGW}>:-static>)
  elseif(NOT APPLE)
    # The standard library's templates would be exported whatever our own visibility is.
    set(exports "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map")
    target_link_options(${target} PRIVATE "LINKER:--version-script=${exports}")
    set_target_properties(${target} PROPERTIES LINK_DEPENDS "${exports}")
  endif()
endfunction()

function(dxilgen_install_pkg_config name description)
  if(DXILGEN_INSTALL)
    file(RELATIVE_PATH to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/dxilgen.pc.in" ${name}.pc @ONLY)
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
  endif()
endfunction()
