// Only a verified shader gets the hash unasked.

#include "DigestOptions.h"

using namespace llvm;
using namespace dxilgen;

DigestOptions::DigestOptions(cl::OptionCategory &Category)
    : Digest("digest", cl::desc("The digest in a container's header"),
             cl::values(clEnumValN(Kind::Hash, "hash",
                                   "The validator's hash (default)"),
                        clEnumValN(Kind::Bypass, "bypass",
                                   "BYPASS (default with --no-verify)")),
             cl::cat(Category)),
      ComputeHash("compute-hash", cl::desc("The same as --digest=hash"),
                  cl::cat(Category)),
      NoVerify("no-verify",
               cl::desc("Write the shader even if it is not valid"),
               cl::cat(Category)) {}

Expected<bool> DigestOptions::computesHash() const {
  if (!Digest.getNumOccurrences())
    return ComputeHash || verifies();
  if (ComputeHash && Digest == Kind::Bypass)
    return createStringError(
        "give --compute-hash or --digest=bypass, not both");
  return Digest == Kind::Hash;
}
