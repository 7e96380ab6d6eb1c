# dxilgen_tablegen(<output> <records.td> <generator option>... [INCLUDE_DIRS <folder>...])
#
# Adds a rule that runs dxil-tblgen. A relative <output> is in the current build folder; list it among a target's
# sources. The records can include dxilgen's own, such as "DXIL.td".
function(dxilgen_tablegen output records)
  cmake_parse_arguments(PARSE_ARGV 2 ARG "" "" INCLUDE_DIRS)
  get_filename_component(output "${output}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  get_filename_component(records "${records}" ABSOLUTE)
  get_filename_component(folder "${output}" DIRECTORY)
  get_filename_component(name "${output}" NAME)
  get_property(own GLOBAL PROPERTY DXILGEN_TD_DIR)
  set(options ${ARG_UNPARSED_ARGUMENTS})
  foreach(include IN LISTS ARG_INCLUDE_DIRS own)
    get_filename_component(include "${include}" ABSOLUTE)
    list(APPEND options -I "${include}")
  endforeach()
  # Only Ninja remembers that a rule has run when its output stays untouched.
  if(CMAKE_GENERATOR MATCHES "Ninja")
    list(APPEND options --write-if-changed)
  endif()
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND dxilgen::dxil-tblgen ${options} "${records}" -o "${output}" -d "${output}.d"
    DEPENDS dxilgen::dxil-tblgen "${records}"
    DEPFILE "${output}.d"
    COMMENT "Generating ${name}"
    VERBATIM)
endfunction()
