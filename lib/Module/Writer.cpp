// Writes metadata by its format.

#include "Format.h"
#include "Internal.h"
#include "Pointees.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::format;

namespace {

/// Makes one tuple. It changes no value, though the format hands it references.
class Writer {
public:
  static constexpr bool Reads = false;

  explicit Writer(LLVMContext &Context) : Context(Context) {}

  void size(unsigned Count) { Fields.resize(Count); }
  template <typename P> bool has(P, const void *Value) const { return Value; }
  template <typename P, typename T>
  void field(P Position, const T &Value, const char * = nullptr) {
    set(unsigned(Position), write(Value));
  }
  template <typename P, typename Mapper>
  void group(P Position, const char *, Mapper Map) {
    Writer Inner(Context);
    Map(Inner);
    set(unsigned(Position), Inner.finish());
  }
  template <typename P, typename T, typename... Mapper>
  void tag(P Tag, const T &Value, const char *, Mapper... Map) {
    if (isSet(Value))
      Fields.append({write(uint32_t(Tag)), write(unwrap(Value), Map...)});
  }

  void rest(const OtherTags &Others) {
    for (auto [Tag, MD] : Others)
      Fields.append({write(Tag), MD});
  }
  template <typename T, typename Mapper>
  void pairs(unsigned First, std::vector<T> &List, Mapper Map) {
    for (auto [I, Item] : enumerate(List))
      Map(First + 2 * I, Item);
  }
  template <typename T>
  void array(unsigned Position, const std::vector<T> &List, const char *) {
    field(Position, ConstantDataArray::get(Context, List));
  }
  void require(bool, const char *, const char *) {}

  /// Null if all its fields are.
  MDNode *finish() {
    return all_of(Fields, std::logical_not()) ? nullptr
                                              : MDNode::get(Context, Fields);
  }

  template <typename T> Metadata *write(const T &Value) {
    if constexpr (std::is_enum_v<T>)
      return write(uint32_t(Value));
    else if constexpr (std::is_integral_v<T>)
      return write(ConstantInt::get(
          Context,
          APInt(64, Value).trunc(std::is_same_v<T, bool> ? 1 : 8 * sizeof(T))));
    else if constexpr (std::is_convertible_v<T, Constant *>)
      return ConstantAsMetadata::get(Value);
    else if constexpr (std::is_convertible_v<T, Type *>)
      return write(UndefValue::get(Value));
    else
      return write(Value, [](Writer &F, T &Parts) { map(F, Parts); });
  }
  template <typename T, typename Mapper>
  Metadata *write(const T &Value, Mapper Map) {
    Writer Inner(Context);
    Map(Inner, const_cast<T &>(Value));
    return MDNode::get(Context, Inner.Fields);
  }
  template <typename Wire, typename T> Metadata *write(As<Wire, T> Wrapped) {
    return write(Wire(Wrapped.Value));
  }
  template <typename T> Metadata *write(const std::vector<T> &List) {
    Writer Items(Context);
    for (const T &Item : List)
      Items.Fields.push_back(write(Item));
    return Items.finish();
  }
  template <typename T> Metadata *write(Always<T> Wrapped) {
    return Wrapped.List.empty() ? MDNode::get(Context, {})
                                : write(Wrapped.List);
  }
  Metadata *write(const std::string &Text) {
    return MDString::get(Context, Text);
  }
  Metadata *write(float Value) {
    return write(ConstantFP::get(Context, APFloat(Value)));
  }
  static Metadata *write(MDTuple *Tuple) { return Tuple; }

private:
  void set(unsigned Position, Metadata *MD) {
    if (Position >= Fields.size())
      Fields.resize(Position + 1);
    Fields[Position] = MD;
  }

  template <typename T> static const T &unwrap(const T &Value) { return Value; }
  template <typename T> static const T &unwrap(const std::optional<T> &Value) {
    return *Value;
  }

  LLVMContext &Context;
  SmallVector<Metadata *, 12> Fields;
};

MDTuple *writeResources(LLVMContext &Context, const ResourceRecords &All) {
  Writer Lists(Context);
  for (auto [Class, Records] : enumerate(All.ByClass))
    Lists.field(Class, Records);
  return cast_if_present<MDTuple>(Lists.finish());
}

/// Gathers the named metadata of one module.
class Describer {
public:
  Describer(LLVMContext &Context, const ModuleInfo &Info)
      : Context(Context), Info(const_cast<ModuleInfo &>(Info)) {}

  MetadataList describe() && {
    MDTuple *Resources = writeResources(Context, Info.Resources);
    if (Resources)
      add(spec::kDxilResourcesMDName, Resources);
    add(spec::kDxilVersionMDName, Info.Version);
    if (Info.Validator)
      add(spec::kDxilValidatorVersionMDName, *Info.Validator);
    add(spec::kDxilShaderModelMDName, Info.Target, mapShaderModel);
    addAnnotations(spec::TypeSystemTag::Struct,
                   Info.Annotations.Structs.size());
    addAnnotations(spec::TypeSystemTag::Function,
                   Info.Annotations.Functions.size());
    if (!Info.Dependencies.empty())
      add(spec::kDxilViewIdStateMDName, packed(Info.Dependencies));
    for (const Subobject &S : Info.Subobjects)
      add(spec::kDxilSubobjectsMDName, S);
    addEntries(Resources);
    for (const RootSignatureSource &Root : Info.RootSignatures)
      add(RootSignaturesName, Root);
    if (!Info.RootSignature.empty())
      add(spec::kDxilRootSignatureMDName, packed(Info.RootSignature));
    if (!Info.Counters.empty())
      add(spec::kDxilCountersMDName, Info.Counters, mapCounters<Writer>);
    if (Info.Compiler)
      add(CompilerVersionName, *Info.Compiler);
    for (const OpaquePart &Part : Info.OpaqueParts)
      add(OpaquePartsName, Part);
    return std::move(All);
  }

private:
  template <typename T, typename... Mapper>
  void add(StringRef Name, const T &Value, Mapper... Map) {
    if (All.empty() || All.back().Name != Name)
      All.push_back({Name});
    All.back().Nodes.push_back(
        cast<MDNode>(Writer(Context).write(Value, Map...)));
  }

  static void mapShaderModel(Writer &F, ShaderTarget Target) {
    using Field = spec::ShaderModelField;
    F.field(Field::Type,
            std::string(spec::findStageRule(Target.Stage)->Profile));
    F.field(Field::Major, uint32_t(Target.Model.Major));
    F.field(Field::Minor, uint32_t(Target.Model.Minor));
  }

  void addAnnotations(spec::TypeSystemTag Tag, size_t Count) {
    if (Count)
      add(spec::kDxilTypeSystemMDName, Info.Annotations,
          [&](Writer &F, TypeAnnotations &A) { mapAnnotations(F, Tag, A); });
  }

  void addEntries(MDTuple *Resources) {
    bool IsLibrary = needsLibrary(Info.Target.Stage);
    std::vector<EntryRecord> Records(IsLibrary);
    for (const EntryPoint &Entry : Info.Entries) {
      EntryRecord &R = Records.emplace_back(EntryRecord{Entry});
      R.HasWaveRanges = Info.hasModel(8);
      if (IsLibrary)
        R.Stage = Entry.Stage;
    }
    if (Records.empty())
      return;
    Records[0].Entry.Flags = Info.Flags;
    Records[0].Resources = Resources;
    Records[0].Entry.AutoBindingSpace = Info.AutoBindingSpace;
    for (const EntryRecord &R : Records)
      add(spec::kDxilEntryPointsMDName, R);
  }

  LLVMContext &Context;
  ModuleInfo &Info;
  MetadataList All;
};

} // namespace

void dxilgen::addResourceRecords(Module &M, const ResourceRecords &All) {
  if (MDTuple *Node = writeResources(M.getContext(), All))
    M.getOrInsertNamedMetadata(spec::kDxilResourcesMDName)->addOperand(Node);
}

MetadataList dxilgen::describeModule(LLVMContext &Context,
                                     const ModuleInfo &Info) {
  return Describer(Context, Info).describe();
}

void dxilgen::writeModuleInfo(Module &M, const ModuleInfo &Info) {
  for (NamedMDNode &Named : make_early_inc_range(M.named_metadata()))
    if (isDescribed(Named.getName()))
      M.eraseNamedMetadata(&Named);
  M.setTargetTriple(Triple(FinishedTriple));
  for (const NamedNodes &Named : describeModule(M.getContext(), Info)) {
    NamedMDNode *New = M.getOrInsertNamedMetadata(Named.Name);
    for (MDNode *Node : Named.Nodes)
      New->addOperand(Node);
  }
  DeclaredPointees Pointees(M);
  for (const ResourceRecord &R : Info.Resources.all())
    if (auto *Variable = dyn_cast<GlobalVariable>(R.Symbol);
        Variable && R.Declared && R.Declared != Pointees.ofSymbol(*Variable))
      declarePointees(*Variable, R.Declared);
}
