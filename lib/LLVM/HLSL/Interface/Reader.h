// Reads the constant buffers that an HLSL file declares.

#ifndef DXILGEN_LIB_HLSL_READER_H
#define DXILGEN_LIB_HLSL_READER_H

#include "dxilgen/Layout/Layout.h"
#include "llvm/Support/Error.h"

namespace dxilgen::hlsl {

struct ReaderOptions {
  bool Native16Bit = false;
  MatrixOrder DefaultOrder = MatrixOrder::ColumnMajor;
  /// Each is NAME or NAME=VALUE.
  std::vector<std::string> Defines;
  std::vector<std::string> IncludeFolders;
  /// If false, an #include is an error and no file is opened.
  bool AllowIncludes = true;
  /// If not empty, other buffers are left out, and so are their errors.
  std::string OnlyBuffer;
  /// If not empty, a type to show in place of all buffers.
  std::string OnlyStruct;
  /// Whether to list structured buffers too, or to pack OnlyStruct as their
  /// element. One that OnlyBuffer names is listed in any case.
  bool Structured = false;
};

struct Buffer {
  std::string Name;
  /// A valid struct.
  Layout Contents;
  /// Tight for the element of a structured buffer.
  LayoutPacking Packing = LayoutPacking::Rows;
};

/// Reads a file, or standard input for "-", up to the limit on input size.
llvm::Expected<std::string> readFile(llvm::StringRef Path);

/// Lists $Globals, if it has members, and then each buffer in the order of
/// declaration. An error in the text has its file, line and column.
llvm::Expected<std::vector<Buffer>> readBuffers(llvm::StringRef Path,
                                                llvm::StringRef Bytes,
                                                const ReaderOptions &Options);

} // namespace dxilgen::hlsl

#endif
