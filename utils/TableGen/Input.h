// Parses a file of records and the files that it includes.

#ifndef DXILGEN_UTILS_TABLEGEN_INPUT_H
#define DXILGEN_UTILS_TABLEGEN_INPUT_H

#include "llvm/ADT/StringRef.h"
#include <set>
#include <string>
#include <vector>

namespace llvm {
class RecordKeeper;
} // namespace llvm

namespace dxilgen::tblgen {

/// \p Path is "-" for standard input. Adds each file read to \p Files. Prints
/// what is wrong and returns false on failure.
bool parseRecords(llvm::StringRef Path,
                  const std::vector<std::string> &IncludeDirs,
                  llvm::RecordKeeper &Records, std::set<std::string> &Files);

} // namespace dxilgen::tblgen

#endif
