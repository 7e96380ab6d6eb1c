// The options of dxil-info layout.

#ifndef DXILGEN_UTILS_DXIL_INFO_LAYOUTOPTIONS_H
#define DXILGEN_UTILS_DXIL_INFO_LAYOUTOPTIONS_H

#include "Arguments.h"

namespace dxilgen::layout_options {

inline constexpr Option
    AsJSON = {"json", nullptr, "Print each buffer's name, size and members"},
    AsDXILType = {"dxil-type", nullptr, "Print the LLVM types for DXIL"},
    AsSPIRVType = {"spirv-type", nullptr, "Print the LLVM types for SPIR-V"},
    AsCStruct = {"c-struct", nullptr, "Print padded structs for C and C++"},
    Native16Bit = {"enable-16bit-types", nullptr,
                   "Make half 16 bits wide, and allow int16_t and the like"},
    RowMajor = {"row-major", nullptr,
                "Make matrices row-major by default, as DXC's -Zpr does"},
    OnlyBuffer = {"buffer", "NAME", "Show only this buffer"},
    OnlyStruct = {"struct", "TYPE", "Show this type in place of the buffers"},
    Structured = {"structured", nullptr,
                  "Show the elements of structured buffers too; with --struct, "
                  "pack the type as one"},
    Defines = {"D", "NAME[=VALUE]", "Define a macro", /*Repeats=*/true},
    IncludeFolders = {"I", "FOLDER", "Search this folder for #include files",
                      /*Repeats=*/true};

inline std::vector<Option> getAll() {
  return {AsJSON,      AsDXILType, AsSPIRVType,   AsCStruct,
          Native16Bit, RowMajor,   OnlyBuffer,    OnlyStruct,
          Structured,  Defines,    IncludeFolders};
}

} // namespace dxilgen::layout_options

#endif
