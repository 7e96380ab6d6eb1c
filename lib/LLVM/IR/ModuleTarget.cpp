#include "dxilgen/IR/ModuleTarget.h"
#include "dxilgen/Core/Calls/Calls.h"
#include "dxilgen/Support/Diagnostic.h"
#include "dxilgen/Support/LLVMVersions.h"
#include "dxilgen/Table/Facts.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace dxilgen {

using spec::valueOf;

/// Nothing unless \p MD is an integer of at most 64 bits.
static std::optional<uint64_t> getInteger(const Metadata *MD) {
  auto *Wrapper = dyn_cast_if_present<ConstantAsMetadata>(MD);
  auto *Value = Wrapper ? dyn_cast<ConstantInt>(Wrapper->getValue()) : nullptr;
  return Value ? Value->getValue().tryZExtValue() : std::nullopt;
}

static Expected<ShaderTarget> readTriple(const Module &M, StringRef Triple) {
  auto Fail = [&](const Twine &Problem) {
    return diagnose(DiagID::Target,
                    "target triple '" + Triple + "' " + Problem +
                        "; expected one like dxil-pc-shadermodel6.6-compute");
  };
  SmallVector<StringRef, 4> Parts;
  Triple.split(Parts, '-');
  StringRef Version = Parts[0];
  unsigned Minor;
  if (Version != "dxil" &&
      (!Version.consume_front("dxilv1.") || Version.getAsInteger(10, Minor)))
    return Fail("is not DXIL");
  // The vendor is optional.
  if (Parts.size() > 1 && !Parts[1].starts_with("shadermodel"))
    Parts.erase(&Parts[1]);
  if (Parts.size() < 2 || !Parts[1].consume_front("shadermodel"))
    return Fail("names no shader model");
  std::optional<ShaderModel> Model = parseShaderModel(Parts[1]);
  if (!Model || !spec::isKnown(*Model))
    return Fail("has shader model '" + Parts[1] + "'" +
                code::explainUnknownModel());
  std::optional<ShaderStage> Stage =
      Parts.size() == 3 ? parseStage(Parts[2]) : std::nullopt;
  if (!Stage)
    return Fail("does not end in a shader stage");

  // Module::getModuleFlag trusts the flags to be well formed.
  ShaderTarget Target{*Model, *Stage};
  if (const NamedMDNode *Flags = M.getModuleFlagsMetadata())
    for (const MDNode *Flag : Flags->operands()) {
      if (Flag->getNumOperands() != 3 ||
          !Flag->getOperand(1).equalsStr("dx.nativelowprec"))
        continue;
      std::optional<uint64_t> Value = getInteger(Flag->getOperand(2));
      if (!Value)
        return diagnose(DiagID::Target,
                        "module flag 'dx.nativelowprec' must be an integer");
      Target.Native16Bit = *Value;
    }
  return Target;
}

static Expected<bool> readNative16Bit(const Module &M) {
  constexpr unsigned PropertiesField =
      valueOf(spec::EntryPointField::Properties);
  // The first entry holds the flags of the whole module, in a library too.
  const NamedMDNode *Entries = M.getNamedMetadata(spec::kDxilEntryPointsMDName);
  if (!Entries || !Entries->getNumOperands())
    return false;
  const MDNode *Entry = Entries->getOperand(0);
  if (Entry->getNumOperands() <= PropertiesField)
    return diagnose(DiagID::Target,
                    "an entry of !dx.entryPoints must have 5 fields");
  if (!Entry->getOperand(PropertiesField))
    return false;
  auto *Properties = dyn_cast<MDNode>(Entry->getOperand(PropertiesField));
  if (!Properties || Properties->getNumOperands() % 2)
    return diagnose(
        DiagID::Target,
        "an entry point's properties must be pairs of a tag and a value");
  for (unsigned I = 0; I != Properties->getNumOperands(); I += 2) {
    if (getInteger(Properties->getOperand(I)) !=
        uint64_t(spec::EntryTag::ShaderFlags))
      continue;
    std::optional<uint64_t> Flags = getInteger(Properties->getOperand(I + 1));
    if (!Flags)
      return diagnose(DiagID::Target,
                      "an entry point's shader flags must be an integer");
    return bool(*Flags &
                spec::maskOf(spec::ShaderFlagBit::UseNativeLowPrecision));
  }
  return false;
}

static Expected<ShaderTarget> readMetadata(const Module &M) {
  using Field = spec::ShaderModelField;
  const NamedMDNode *Named = M.getNamedMetadata(spec::kDxilShaderModelMDName);
  if (!Named)
    return diagnose(
        DiagID::Target,
        "the target triple is dxil-ms-dx, but !dx.shaderModel is missing");
  const MDNode *Node =
      Named->getNumOperands() == 1 ? Named->getOperand(0) : nullptr;
  auto *Kind = Node && Node->getNumOperands() == valueOf(Field::NumFields)
                   ? dyn_cast_if_present<MDString>(
                         Node->getOperand(valueOf(Field::Type)))
                   : nullptr;
  std::optional<uint64_t> Major, Minor;
  if (Kind) {
    Major = getInteger(Node->getOperand(valueOf(Field::Major)));
    Minor = getInteger(Node->getOperand(valueOf(Field::Minor)));
  }
  if (!Major || !Minor)
    return diagnose(
        DiagID::Target,
        "!dx.shaderModel must be one node like !{!\"cs\", i32 6, i32 0}");
  Expected<ShaderTarget> Target =
      toExpected(code::parseProfile(Kind->getString(), *Major, *Minor));
  if (Target)
    if (Error Failure = readNative16Bit(M).moveInto(Target->Native16Bit))
      return Failure;
  return Target;
}

Expected<ShaderTarget> getModuleTarget(const Module &M) {
  StringRef Triple = getTriple(M);
  if (Triple.empty())
    return diagnose(DiagID::Target,
                    "the module has no target triple; expected one "
                    "like dxil-pc-shadermodel6.6-compute");
  return Triple == "dxil-ms-dx" ? readMetadata(M) : readTriple(M, Triple);
}

} // namespace dxilgen
