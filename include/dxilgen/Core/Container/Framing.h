// A container as a list of named parts, with its digest; and the parts that
// frame bitcode. Any bytes are safe, and results point into them.

#ifndef DXILGEN_CORE_CONTAINER_FRAMING_H
#define DXILGEN_CORE_CONTAINER_FRAMING_H

#include "dxilgen/Core/Code/Storage.h"
#include "dxilgen/Core/Support/Result.h"
#include "dxilgen/Table/Target.h"
#include <optional>

namespace dxilgen::code {

struct Part {
  /// The name has four characters.
  std::string_view Name, Data;
};

/// The first three stand for no hash at all.
enum class DigestKind : uint8_t {
  Unsigned,
  Bypass,
  PreviewBypass,
  Retail,
  /// Only Direct3D's debug layer accepts it.
  Debug,
  /// The parts alone, as `dxc -Fre` writes them.
  NoHeader
};

/// Without what follows the size that its header gives.
std::string_view trimContainer(std::string_view Bytes);

/// In the order of its table. It checks that they lie apart and inside the
/// file, and that their names differ, but does not look into them.
Result<std::vector<Part>> splitContainer(std::string_view Bytes);
Result<std::string> joinContainer(Span<Part> Parts, DigestKind Digest);
/// Takes a container and its parts. The validator wants them in the order of
/// the table, with nothing between or after them.
Fault checkIsDense(std::string_view Bytes, Span<Part> Parts);
std::optional<std::string_view> findPart(Span<Part> Parts,
                                         std::string_view Name);

/// Fails for a shader of model 5.1 or earlier, which has the same kind of file.
Fault checkIsNotBeforeDXIL(Span<Part> Parts);

/// Takes a container and its parts. It fails if the digest or the HASH part is
/// not that of the contents.
Result<DigestKind> checkHashes(std::string_view Bytes, Span<Part> Parts);

/// The HASH part for the bitcode of the DXIL part.
std::string writeShaderHash(std::string_view Bitcode);
/// Whether a HASH part says that it is of the source, not of the bitcode.
bool isHashOfSource(std::string_view HashPart);

/// What the parts DXIL, ILDB and STAT hold.
struct Program {
  ShaderModel Model;
  ShaderStage Stage = ShaderStage::Library;
  /// Of DXIL.
  uint8_t MajorVersion = 1, MinorVersion = 0;
  std::string_view Bitcode;
};
Result<Program> readProgram(Part Source);
std::string writeProgram(const Program &Contents);

} // namespace dxilgen::code

#endif
