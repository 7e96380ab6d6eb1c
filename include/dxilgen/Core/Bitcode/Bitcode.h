// Reads and writes DXIL's own IR as LLVM 3.7 bitcode.

#ifndef DXILGEN_CORE_BITCODE_BITCODE_H
#define DXILGEN_CORE_BITCODE_BITCODE_H

#include "dxilgen/Core/Code/Module.h"
#include "dxilgen/Core/Support/Result.h"

namespace dxilgen::code {

constexpr std::string_view BitcodeMagic = "BC\xC0\xDE";

constexpr bool isBitcode(std::string_view Bytes) {
  return Bytes.substr(0, BitcodeMagic.size()) == BitcodeMagic;
}

/// No type or constant that the reader gives is nested more deeply.
constexpr unsigned MaxNesting = 1024;
constexpr unsigned MaxIntegerWidth = 1024;

struct ReadOptions {
  /// Leaves every function's code empty, without looking at it.
  bool SkipBodies = false;
  /// Where the bitcode starts in its file, for the byte that an error names.
  size_t Offset = 0;
};

/// Any bytes are safe. Time and memory are at most a fixed multiple of their
/// number, and the module does not point into them.
///
/// Every index in the module is in range, and every instruction has the
/// operands that its kind needs. Their types fit too, but for the arguments of
/// calls. The module may still be invalid.
Result<Module> readModule(std::string_view Bitcode,
                          const ReadOptions &Options = {});

/// The types, constants and metadata that nothing uses are left out. The same
/// module always gives the same bytes.
///
/// It fails if a body was skipped, a block does not end in its only terminator,
/// or something that was erased is still used.
Result<std::string> writeModule(const Module &M);

} // namespace dxilgen::code

#endif
