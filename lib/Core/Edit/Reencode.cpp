// Writes a shader's modules again, and changes nothing else.

#include "Draft.h"
#include "dxilgen/Core/Bitcode/Bitcode.h"

namespace dxilgen::code::editing {

Result<DigestKind> splitUndamaged(std::string_view Input,
                                  std::vector<Part> &Parts) {
  if (Fault E = splitContainer(Input).moveInto(Parts))
    return E;
  if (Fault E = checkIsNotBeforeDXIL(Parts))
    return E;
  return checkHashes(Input, Parts);
}

static Result<std::string> reencodeModule(std::string_view Input,
                                          std::string_view PartName,
                                          std::string_view Bitcode) {
  Result<Module> M = readModuleIn(Input, PartName, Bitcode);
  if (!M)
    return M.failure();
  return writeModule(*M);
}

Result<std::string> reencode(std::string_view Input) {
  if (isBitcode(Input))
    return reencodeModule(Input, {}, Input);
  std::vector<Part> Parts;
  // A new digest must not vouch for damage.
  Result<DigestKind> Digest = splitUndamaged(Input, Parts);
  if (!Digest)
    return Digest.failure();
  std::map<std::string_view, std::string> Changed;
  for (std::string_view Name : ModuleParts) {
    std::optional<std::string_view> Data = findPart(Parts, Name);
    if (!Data)
      continue;
    Result<Program> Found = readProgram({Name, *Data});
    Result<std::string> Bitcode =
        Found ? reencodeModule(Input, Name, Found->Bitcode) : Found.failure();
    if (!Bitcode)
      return Bitcode;
    Found->Bitcode = *Bitcode;
    Changed[Name] = writeProgram(*Found);
    // ILDN stays, since it names a file that the user already has.
    std::optional<std::string_view> Hash =
        findPart(Parts, spec::ShaderHashPart);
    if (Name == spec::DXILPart && Hash && !isHashOfSource(*Hash))
      Changed[spec::ShaderHashPart] = writeShaderHash(*Bitcode);
  }
  for (Part &Each : Parts)
    if (auto New = Changed.find(Each.Name); New != Changed.end())
      Each.Data = New->second;
  return joinContainer(Parts, *Digest);
}

} // namespace dxilgen::code::editing
