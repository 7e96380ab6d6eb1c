// Finds included files as Windows would, in any letter case.

#ifndef DXILGEN_LIB_HLSL_INCLUDES_H
#define DXILGEN_LIB_HLSL_INCLUDES_H

#include "Source.h"
#include "llvm/ADT/StringMap.h"

namespace dxilgen::hlsl {

/// The name in "name" or <name>; empty if \p Line is neither.
std::string readFileName(llvm::ArrayRef<Token> Line);

class IncludeFinder {
public:
  IncludeFinder(Sources &Input, const ReaderOptions &Options)
      : Input(Input), Options(Options) {}

  /// The path of the file \p Name, or nothing. \p Open has the files being
  /// read, the innermost last. Two spellings that fit alike are an error.
  std::string find(llvm::StringRef Name, llvm::ArrayRef<llvm::StringRef> Open,
                   const char *Place);

private:
  std::string findIn(llvm::StringRef Folder, llvm::StringRef Name,
                     const char *Place);

  Sources &Input;
  const ReaderOptions &Options;
  /// The entries of each folder that was listed, by their lower-case names.
  llvm::StringMap<llvm::StringMap<llvm::SmallVector<std::string, 1>>> Listed;
};

} // namespace dxilgen::hlsl

#endif
