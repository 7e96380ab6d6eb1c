// Takes one input to its output, in a context of its own.

#ifndef DXILGEN_UTILS_DXIL_LOWER_COMPILE_H
#define DXILGEN_UTILS_DXIL_LOWER_COMPILE_H

#include "dxilgen/Lowering/Lowering.h"
#include <string>
#include <vector>

namespace dxilgen {

enum class FileType { Text, Container };
enum class ResourceListing { None, Table, JSON };

struct CompileOptions {
  LoweringOptions Lowering;
  FileType Output = FileType::Text;
  ResourceListing Listing = ResourceListing::None;
  bool ComputeHash = false;
  /// The process is about to end, so freeing the module would be wasted time.
  bool IsOnlyJob = false;
};

struct Job {
  std::string Input;
  /// Empty for none.
  std::string Output;

  std::vector<std::string> Warnings, Errors;
  std::string Listing;
};

/// Sets the process up so that an input on which LLVM crashes, aborts or runs
/// out of memory is an error of its own job. Call once, before any thread
/// starts.
void containCrashes(unsigned Threads, uint64_t LargestInput);

/// Safe to call for several jobs at once.
void compile(Job &J, const CompileOptions &Options);

} // namespace dxilgen

#endif
