#include "dxilgen/Core/Edit/Edit.h"
#include "Input.h"
#include <map>

namespace dxilgen::code {

static Result<std::string> reencode(std::string_view Input,
                                    std::string_view PartName,
                                    std::string_view Bitcode) {
  Result<Module> M = readModuleIn(Input, PartName, Bitcode);
  if (!M)
    return M.failure();
  return writeModule(*M);
}

static Result<std::string> reencodeParts(std::string_view Input,
                                         std::vector<Part> Parts,
                                         DigestKind Digest) {
  std::map<std::string_view, std::string> Changed;
  for (std::string_view Name : ModuleParts) {
    std::optional<std::string_view> Data = findPart(Parts, Name);
    if (!Data)
      continue;
    Result<Program> Found = readProgram({Name, *Data});
    Result<std::string> Bitcode =
        Found ? reencode(Input, Name, Found->Bitcode) : Found.failure();
    if (!Bitcode)
      return Bitcode;
    Found->Bitcode = *Bitcode;
    Changed[Name] = writeProgram(*Found);
    // ILDN stays, since it names a file that the user already has.
    std::optional<std::string_view> Hash =
        findPart(Parts, spec::ShaderHashPart);
    if (Name == spec::DXILPart && Hash && isHashOfBitcode(*Hash))
      Changed[spec::ShaderHashPart] = writeShaderHash(*Bitcode);
  }
  for (Part &Each : Parts)
    if (auto New = Changed.find(Each.Name); New != Changed.end())
      Each.Data = New->second;
  return joinContainer(Parts, Digest);
}

Result<std::string> edit(std::string_view Input, const EditOptions &Options) {
  if (isBitcode(Input))
    return Options.Reencodes ? reencode(Input, {}, Input) : std::string(Input);
  Result<std::vector<Part>> Parts = splitContainer(Input);
  if (!Parts)
    return Parts.failure();
  if (Fault E = checkIsNotBeforeDXIL(*Parts))
    return E;
  // A new digest must not vouch for damage.
  Result<DigestKind> Digest = checkHashes(Input, *Parts);
  if (!Digest)
    return Digest.failure();
  return Options.Reencodes ? reencodeParts(Input, std::move(*Parts), *Digest)
                           : std::string(Input);
}

} // namespace dxilgen::code
