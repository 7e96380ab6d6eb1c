// Takes one input to its output.

#ifndef DXILGEN_UTILS_DXIL_LOWER_COMPILE_H
#define DXILGEN_UTILS_DXIL_LOWER_COMPILE_H

#include "dxilgen/Lowering/Lowering.h"

namespace dxilgen {

enum class FileType { Text, Container };
enum class ResourceListing { None, Table, JSON };

struct CompileOptions {
  LoweringOptions Lowering;
  FileType Output = FileType::Text;
  ResourceListing Listing = ResourceListing::None;
  bool ComputeHash = false;
  bool StripsDebugInfo = false;
  /// Empty to keep the debug information in the container.
  std::string DebugOutput = "";
};

/// A job of a Batch. An empty \p Output is none.
bool compile(llvm::StringRef Input, llvm::StringRef Bytes,
             llvm::StringRef Output, const CompileOptions &Options);

} // namespace dxilgen

#endif
