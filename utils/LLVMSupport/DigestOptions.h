// The options that say whether a shader is verified, and what digest it gets.

#ifndef DXILGEN_UTILS_SUPPORT_DIGESTOPTIONS_H
#define DXILGEN_UTILS_SUPPORT_DIGESTOPTIONS_H

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

namespace dxilgen {

class DigestOptions {
public:
  explicit DigestOptions(llvm::cl::OptionCategory &Category);

  bool verifies() const { return !NoVerify; }
  /// Whether the command line chooses a digest.
  bool choosesDigest() const {
    return ComputeHash || Digest.getNumOccurrences();
  }
  /// Whether a container gets the computed hash, and not BYPASS.
  llvm::Expected<bool> computesHash() const;

private:
  enum class Kind { Hash, Bypass };
  llvm::cl::opt<Kind> Digest;
  llvm::cl::opt<bool> ComputeHash, NoVerify;
};

} // namespace dxilgen

#endif
