#include "dxilgen/Core/Reflect/Disassemble.h"
#include "dxilgen/Core/Bitcode/Bitcode.h"
#include "dxilgen/Core/Code/Printer.h"
#include "dxilgen/Core/Container/Container.h"

namespace dxilgen::code {

static Result<std::string> printModuleIn(std::string_view Input,
                                         std::string_view PartName,
                                         std::string_view Bitcode) {
  Result<Module> M = readModuleIn(Input, PartName, Bitcode);
  if (!M)
    return M.failure();
  return print(*M, getTextLimit(Bitcode.size()));
}

Result<std::string> disassemble(std::string_view Input,
                                std::string_view PartName) {
  auto Refuse = [](std::string Cause) {
    return Failure{DiagID::FileKind, std::move(Cause)};
  };
  if (isBitcode(Input))
    return PartName.empty()
               ? printModuleIn(Input, {}, Input)
               : Refuse("this is bare bitcode, which has no parts");
  Result<std::vector<Part>> Parts = splitContainer(Input);
  if (!Parts)
    return Parts.failure();
  if (Fault E = checkIsNotBeforeDXIL(*Parts))
    return E;

  std::string Others;
  for (std::string_view Name : ModuleParts) {
    std::optional<std::string_view> Data = findPart(*Parts, Name);
    if (!Data)
      continue;
    if (!PartName.empty() && Name != PartName) {
      Others.append(Others.empty() ? "; it has " : " and ").append(Name);
      continue;
    }
    Result<Program> Found = readProgram({Name, *Data});
    return Found ? printModuleIn(Input, Name, Found->Bitcode) : Found.failure();
  }
  return Refuse(Others.empty() ? "this container holds no shader's code"
                               : "this container has no module in a part " +
                                     std::string(PartName) + Others);
}

} // namespace dxilgen::code
