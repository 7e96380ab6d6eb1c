// Turns a shader's names into identifiers that C and C++ both take.

#ifndef DXILGEN_UTILS_DXIL_INFO_CNAMES_H
#define DXILGEN_UTILS_DXIL_INFO_CNAMES_H

#include "llvm/ADT/StringSet.h"
#include <string>

namespace dxilgen {

/// Hands out the distinct identifiers of one scope.
class CNames {
public:
  std::string claim(llvm::StringRef Wanted);

private:
  llvm::StringSet<> Taken;
  llvm::StringMap<unsigned> Repeats;
};

} // namespace dxilgen

#endif
