// Writes the versions and the entry-point records of a lowered module.

#include "Shader.h"
#include "dxilgen/Resource/ShaderFlags.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace dxilgen;

namespace {

enum PropertyTag : uint32_t {
  ShaderFlags = 0,
  NumThreads = 4,
  ShaderKind = 8,
  WaveSize = 11,
  WaveSizeRange = 23
};

StringRef getProfileName(ShaderStage Stage) {
  switch (Stage) {
  case ShaderStage::Pixel:
    return "ps";
  case ShaderStage::Vertex:
    return "vs";
  case ShaderStage::Geometry:
    return "gs";
  case ShaderStage::Hull:
    return "hs";
  case ShaderStage::Domain:
    return "ds";
  case ShaderStage::Compute:
    return "cs";
  case ShaderStage::Mesh:
    return "ms";
  case ShaderStage::Amplification:
    return "as";
  default:
    return "lib";
  }
}

class MetadataWriter {
public:
  MetadataWriter(Module &M, const Shader &S)
      : M(M), Context(M.getContext()), S(S) {}

  void addVersions() {
    ShaderModel Model = S.Target.Model;
    add("dx.version", list({1, Model.Minor}));
    add("dx.valver",
        list({S.Validator.getMajor(), S.Validator.getMinor().value_or(0)}));
    add("dx.shaderModel",
        MDNode::get(Context,
                    {MDString::get(Context, getProfileName(S.Target.Stage)),
                     number(Model.Major), number(Model.Minor)}));
  }

  /// A library's flags and resources go in a record that has no function.
  void addEntries(uint64_t Flags) {
    NamedMDNode *Named = M.getNamedMetadata("dx.resources");
    MDNode *Resources = Named ? Named->getOperand(0) : nullptr;
    if (getProfileName(S.Target.Stage) != "lib")
      return addEntry(&S.Entries[0], Flags, Resources, false);
    addEntry(nullptr, Flags, Resources, false);
    for (const EntryPoint &Entry : S.Entries)
      addEntry(&Entry, 0, nullptr, true);
  }

private:
  void addEntry(const EntryPoint *Entry, uint64_t Flags, MDNode *Resources,
                bool WithKind) {
    SmallVector<Metadata *> Properties;
    if (Flags)
      Properties.append({number(ShaderFlags), number(Flags, 64)});
    if (WithKind)
      Properties.append({number(ShaderKind), number(uint32_t(Entry->Stage))});
    if (Entry && !Entry->GroupSize.empty())
      Properties.append({number(NumThreads), list(Entry->GroupSize)});
    if (Entry && !Entry->WaveSize.empty()) {
      if (S.hasModel(8))
        Properties.append({number(WaveSizeRange), list(Entry->WaveSize)});
      else
        Properties.append({number(WaveSize), list(Entry->WaveSize[0])});
    }
    Metadata *Fields[] = {
        Entry ? ValueAsMetadata::get(Entry->F) : nullptr,
        MDString::get(Context, Entry ? Entry->F->getName() : ""),
        /*signatures*/ nullptr, Resources,
        Properties.empty() ? nullptr : MDNode::get(Context, Properties)};
    add("dx.entryPoints", MDNode::get(Context, Fields));
  }

  Metadata *number(uint64_t Value, unsigned Bits = 32) {
    return ConstantAsMetadata::get(
        ConstantInt::get(IntegerType::get(Context, Bits), Value));
  }

  MDNode *list(ArrayRef<uint32_t> Numbers) {
    SmallVector<Metadata *, 3> Fields;
    for (uint32_t N : Numbers)
      Fields.push_back(number(N));
    return MDNode::get(Context, Fields);
  }

  void add(StringRef Name, MDNode *Node) {
    M.getOrInsertNamedMetadata(Name)->addOperand(Node);
  }

  Module &M;
  LLVMContext &Context;
  const Shader &S;
};

} // namespace

Error dxilgen::emitShaderMetadata(Module &M, const Shader &S,
                                  const OperationTable &Table) {
  Expected<uint64_t> Flags =
      computeShaderFlags(M, S.Target, S.Validator, Table);
  if (!Flags)
    return Flags.takeError();
  for (NamedMDNode &Named : make_early_inc_range(M.named_metadata()))
    if (!is_contained({"dx.resources", "dx.rootsignatures"}, Named.getName()))
      M.eraseNamedMetadata(&Named);
  MetadataWriter Writer(M, S);
  Writer.addVersions();
  Writer.addEntries(*Flags | S.OptionFlags);
  return Error::success();
}
