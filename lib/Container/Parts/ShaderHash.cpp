// HASH: the MD5 of the bitcode, or of the source.

#include "Parts.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MD5.h"

using namespace llvm;

namespace dxilgen::container {
namespace {

struct ShaderHash {
  ulittle32_t IncludesSource;
  Digest Hash;
};

} // namespace

Buffer writeShaderHash(StringRef Bitcode) {
  Buffer Out;
  append(Out,
         ShaderHash{ulittle32_t(0), MD5::hash(arrayRefFromStringRef(Bitcode))});
  return Out;
}

Error checkShaderHash(StringRef Part, StringRef Bitcode) {
  if (Error E = checkSize(Part, sizeof(ShaderHash)))
    return E;
  if (Bitcode.empty() || at<ShaderHash>(Part)->IncludesSource ||
      Part == toStringRef(writeShaderHash(Bitcode)))
    return Error::success();
  return createStringError("does not match its bitcode");
}

} // namespace dxilgen::container
