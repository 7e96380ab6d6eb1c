// Small questions about modules and their records.

#include "Format.h"
#include "dxilgen/Core/Code/DebugInfo.h"

namespace dxilgen {

using namespace code;
using namespace code::schema;

MetadataUse code::classifyMetadata(std::string_view Name) {
  auto IsAmong = [&](std::initializer_list<const char *> Names) {
    return contains(Names, Name);
  };
  if (IsAmong({spec::kDxilResourcesMDName, spec::kDxilVersionMDName,
               spec::kDxilValidatorVersionMDName, spec::kDxilShaderModelMDName,
               spec::kDxilEntryPointsMDName, spec::kDxilRootSignatureMDName,
               spec::kDxilViewIdStateMDName, spec::kDxilSubobjectsMDName,
               spec::kDxilTypeSystemMDName, spec::kDxilCountersMDName,
               RootSignaturesName, CompilerVersionName, RowOrdersName,
               OpaquePartsName}))
    return MetadataUse::Described;
  if (IsAmong({ModuleFlagsName, SignaturesName, NodesName,
               spec::kDxilDxrPayloadAnnotationsMDName,
               spec::kDxilTargetTypesMDName}))
    return MetadataUse::Read;
  return Name.starts_with("dxilgen.") || Name.starts_with("llvm.dbg.") ||
                 IsAmong({"llvm.ident", spec::kDxilIntermediateOptionsMDName,
                          spec::kDxilSourceContentsMDName,
                          spec::kDxilSourceDefinesMDName,
                          spec::kDxilSourceMainFileNameMDName,
                          spec::kDxilSourceArgsMDName,
                          spec::kDxilDxcBindingTableMDName})
             ? MetadataUse::Known
             : MetadataUse::Unknown;
}

bool code::isFinishedMetadata(std::string_view Name) {
  return Name == spec::kDxilShaderModelMDName ||
         Name == spec::kDxilEntryPointsMDName ||
         Name == spec::kDxilResourcesMDName;
}

bool code::isForBitcode(std::string_view Name) {
  return Name != RootSignaturesName && !Name.starts_with("dxilgen.") &&
         (!Name.starts_with("llvm.") || Name == "llvm.ident" ||
          Name == CompileUnitsName);
}

namespace {

/// Walks the format of a property list, and notes the tags that it would write.
struct TagFinder {
  static constexpr bool Reads = false;
  template <typename T, typename... Mapper>
  void tag(spec::EntryTag Tag, const T &Given, const char *, Mapper...) {
    if (isSet(Given))
      Found |= spec::maskOf(Tag);
  }
  void rest(const OtherTags &) {}
  template <typename... Any> void field(Any &&...) {}

  uint64_t Found = 0;
};

} // namespace

uint64_t getStatedTags(const EntryPoint &Entry) {
  EntryRecord Record{Entry, Entry.Stage};
  TagFinder Tags;
  mapTags(Tags, Record);
  return Tags.Found;
}

void completeStage(EntryPoint &Entry) {
  if (Entry.Stage == ShaderStage::Amplification)
    Entry.Amplification = {*std::exchange(Entry.NumThreads, {})};
  if (Entry.Mesh)
    Entry.Mesh->NumThreads = *std::exchange(Entry.NumThreads, {});
  if (Entry.Geometry) {
    for (const SignatureElement &E : Entry.Outputs)
      Entry.Geometry->StreamMask |= spec::maskOf(E.Stream);
    Entry.Geometry->StreamMask = std::max(Entry.Geometry->StreamMask, 1u);
  }
  if (Entry.Stage != ShaderStage::Node) {
    if (Entry.Stage != ShaderStage::Compute && Entry.Stage != ShaderStage::Mesh)
      Entry.NumThreads.reset();
    return;
  }
  NodeState &Node = Entry.Node;
  Entry.NumThreads = Entry.NumThreads.value_or(Extent3D{1, 1, 1});
  Node.ID = Node.ID.value_or(NodeID());
  if (Node.ID->Name.empty())
    Node.ID->Name = Entry.Name;
  Node.LocalRootTableIndex = Node.LocalRootTableIndex.value_or(-1);
}

bool needsLibrary(ShaderStage Stage) {
  return std::string_view(spec::findStageRule(Stage)->Profile) ==
         spec::findStageRule(ShaderStage::Library)->Profile;
}

Value getBindingConstant(Module &M, TypeId T, ResourceClass Class,
                         const ResourceBinding &Binding) {
  const Value Fields[] = {M.getInteger(32, Binding.LowerBound),
                          M.getInteger(32, Binding.getUpperBound()),
                          M.getInteger(32, Binding.Space),
                          M.getInteger(8, spec::valueOf(Class))};
  // Only in a module that the verifier will refuse.
  if (!std::equal(std::begin(Fields), std::end(Fields),
                  M.Types.elements(T).begin(), M.Types.elements(T).end(),
                  [&](Value V, TypeId Own) { return M.typeOf(V) == Own; }))
    return M.Constants.getUndef(T);
  return M.Constants.getAggregate(M.Types, T, Fields);
}

const spec::ResourceShape &getShape(spec::ResourceKind Kind) {
  static constexpr spec::ResourceShape None{};
  const spec::ResourceShape *Shape = spec::findResourceShape(Kind);
  return Shape ? *Shape : None;
}

const char *getClassName(ResourceClass Class) {
  static constexpr const char *Names[] = {"SRV", "UAV", "cbuffer", "sampler"};
  return Names[unsigned(Class)];
}

const char *getDescriptorName(ResourceClass Class) {
  return Class == ResourceClass::CBuffer ? "CBV" : spec::getName(Class);
}

TypeId ResourceRecord::getStruct(const Module &M) const {
  TypeId T = M.Types.stripArrays(getDeclared(M));
  return M.Types[T].is(TypeClass::Struct) ? T : TypeId();
}

uint32_t ResourceRecord::countComponents(const Module &M) const {
  // The first member of its struct is the element.
  const TypeId Struct = getShape(Kind).IsTyped ? getStruct(M) : TypeId(),
               Element = Struct ? M.Types.member(Struct, 0) : TypeId();
  return Element
             ? clampToWord(std::max<uint64_t>(M.Types.countMembers(Element), 1))
             : 0;
}

PropertyWords ResourceRecord::getProperties(uint32_t Components,
                                            uint32_t AlignLog2) const {
  using Bit = spec::BasicPropertyBit;
  using TypedBit = spec::TypedPropertyBit;
  auto Place = [](auto Number, auto First) {
    return uint32_t(Number) << spec::valueOf(First);
  };
  uint32_t Basic = Place(Kind, Bit::ResourceKind) |
                   Place(AlignLog2, Bit::BaseAlignLog2) |
                   Place(Class == ResourceClass::UAV, Bit::IsUAV) |
                   Place(RasterizerOrdered, Bit::IsROV) |
                   Place(GloballyCoherent, Bit::IsGloballyCoherent) |
                   Place(ReorderCoherent, Bit::IsReorderCoherent) |
                   Place(HasCounter || Sampler == spec::SamplerKind::Comparison,
                         Bit::SamplerCmpOrHasCounter);
  if (Components && Component)
    return {Basic, Place(*Component, TypedBit::CompType) |
                       Place(Components, TypedBit::CompCount) |
                       Place(SampleCount, TypedBit::SampleCount)};
  // Each kind has only one of these.
  return {Basic, Stride.value_or(0) | Size |
                     (Feedback ? spec::valueOf(*Feedback) : 0)};
}

std::string ResourceRecord::getTypeName() const {
  bool IsWritable = Class == ResourceClass::UAV && !getShape(Kind).IsFeedback;
  return format("{0}{1}",
                !IsWritable         ? ""
                : RasterizerOrdered ? "RasterizerOrdered"
                                    : "RW",
                Kind == spec::ResourceKind::TypedBuffer ? "Buffer"
                : Kind == spec::ResourceKind::RawBuffer ? "ByteAddressBuffer"
                                                        : spec::getName(Kind));
}

std::string ResourceRecord::describe() const {
  return format("{0} '{1}' ({2}{3}, space{4})", getClassName(Class),
                Name.substr(0, 1000), getRegisterLetter(Class),
                Binding.LowerBound, Binding.Space);
}

} // namespace dxilgen
