dxilgen_add_core_library(Support)
# For Reading.cpp, since C++20 deprecates the only facets for UTF-16 that every standard library has.
target_compile_definitions(dxilgenCoreSupport PRIVATE
  _LIBCPP_DISABLE_DEPRECATION_WARNINGS _SILENCE_CXX20_CODECVT_FACETS_DEPRECATION_WARNING)
