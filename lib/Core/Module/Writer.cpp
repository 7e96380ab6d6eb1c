// Writes metadata by its format.

#include "Format.h"
#include "dxilgen/Core/Support/Bytes.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen::code {

using namespace schema;

namespace {

/// Adds equal metadata once.
class NodePool {
public:
  explicit NodePool(Module &M) : M(M) {}

  MetadataId get(Value Constant) {
    MetadataId &Known = Constants[Constant.key()];
    return Known || !Constant ? Known
                              : Known = M.Metadata.addConstant(Constant);
  }
  MetadataId get(const std::string &Text) {
    MetadataId &Known = Strings[Text];
    return Known ? Known : Known = M.Metadata.addString(Text);
  }
  MetadataId get(const std::vector<MetadataId> &Operands) {
    MetadataId &Known = Tuples[Operands];
    return Known ? Known : Known = M.Metadata.addTuple(Operands);
  }

  Module &M;

private:
  std::unordered_map<uint32_t, MetadataId> Constants;
  std::unordered_map<std::string, MetadataId> Strings;
  std::map<std::vector<MetadataId>, MetadataId> Tuples;
};

/// Makes one tuple. It changes no value, though the format hands it references.
class TupleWriter {
public:
  static constexpr bool Reads = false;

  explicit TupleWriter(NodePool &Nodes) : Nodes(Nodes), M(Nodes.M) {}

  void size(unsigned Count) { Fields.resize(Count); }
  template <typename P, typename T> bool has(P, T Given) const {
    return bool(Given);
  }
  template <typename P, typename T>
  void field(P Position, const T &Item, const char * = nullptr) {
    set(unsigned(Position), write(Item));
  }
  template <typename P, typename Mapper>
  void group(P Position, const char *, Mapper Map) {
    TupleWriter Inner(Nodes);
    Map(Inner);
    set(unsigned(Position), Inner.finish());
  }
  template <typename P, typename T, typename... Mapper>
  void tag(P Tag, const T &Item, const char *, Mapper... Map) {
    if (isSet(Item))
      Fields.insert(Fields.end(),
                    {write(uint32_t(Tag)), write(unwrap(Item), Map...)});
  }

  void rest(const OtherTags &Others) {
    for (auto [Tag, MD] : Others)
      Fields.insert(Fields.end(), {write(Tag), MD});
  }
  template <typename T, typename Mapper>
  void pairs(unsigned First, std::vector<T> &List, Mapper Map) {
    for (auto [I, Item] : enumerate(List))
      Map(First + 2 * I, Item);
  }
  template <typename T>
  void array(unsigned Position, const std::vector<T> &List, const char *) {
    TypeId Array =
        M.Types.getArray(M.Types.getInteger(8 * sizeof(T)), List.size());
    field(Position, Value(M.Constants.getData(
                        M.Types, Array,
                        std::vector<uint64_t>(List.begin(), List.end()))));
  }
  void require(bool, const char *, const char *) {}

  /// Nothing if all its fields are.
  MetadataId finish() {
    return allOf(Fields, [](MetadataId MD) { return !MD; }) ? MetadataId()
                                                            : Nodes.get(Fields);
  }

  template <typename T> MetadataId write(const T &Item) {
    if constexpr (std::is_enum_v<T>)
      return write(uint32_t(Item));
    else if constexpr (std::is_integral_v<T>)
      return Nodes.get(
          M.getInteger(std::is_same_v<T, bool> ? 1 : 8 * sizeof(T), Item));
    else if constexpr (std::is_convertible_v<T, Value>)
      return Nodes.get(Item);
    else
      return write(Item, [](TupleWriter &F, T &Parts) { map(F, Parts); });
  }
  template <typename T, typename Mapper>
  MetadataId write(const T &Item, Mapper Map) {
    TupleWriter Inner(Nodes);
    Map(Inner, const_cast<T &>(Item));
    return Nodes.get(Inner.Fields);
  }
  template <typename Wire, typename T> MetadataId write(As<Wire, T> Wrapped) {
    return write(Wire(Wrapped.Value));
  }
  template <typename T> MetadataId write(const std::vector<T> &List) {
    TupleWriter Items(Nodes);
    for (const T &Item : List)
      Items.Fields.push_back(write(Item));
    return Items.finish();
  }
  template <typename T> MetadataId write(Always<T> Wrapped) {
    return Wrapped.List.empty() ? Nodes.get(std::vector<MetadataId>())
                                : write(Wrapped.List);
  }
  MetadataId write(const std::string &Text) { return Nodes.get(Text); }
  MetadataId write(float Number) {
    return Nodes.get(M.Constants.getScalar(
        M.Types, M.Types.get(TypeClass::Float), bitCast<uint32_t>(Number)));
  }
  MetadataId write(TypeId T) { return Nodes.get(M.Constants.getUndef(T)); }
  static MetadataId write(MetadataId Tuple) { return Tuple; }

private:
  void set(unsigned Position, MetadataId MD) {
    if (Position >= Fields.size())
      Fields.resize(Position + 1);
    Fields[Position] = MD;
  }

  template <typename T> static const T &unwrap(const T &Item) { return Item; }
  template <typename T> static const T &unwrap(const std::optional<T> &Item) {
    return *Item;
  }

  NodePool &Nodes;
  Module &M;
  std::vector<MetadataId> Fields;
};

/// Gathers the named metadata of one module.
class Describer {
public:
  Describer(Module &M, const ModuleInfo &Info)
      : Nodes(M), Info(const_cast<ModuleInfo &>(Info)) {}

  std::vector<NamedMetadata> describe() && {
    TupleWriter Lists(Nodes);
    for (auto [Class, Records] : enumerate(Info.Resources.ByClass))
      Lists.field(Class, Records);
    MetadataId Resources = Lists.finish();
    if (Resources)
      add(spec::kDxilResourcesMDName, Resources);
    add(spec::kDxilVersionMDName, Info.Version);
    if (Info.Validator)
      add(spec::kDxilValidatorVersionMDName, *Info.Validator);
    ShaderTarget Target = Info.Target;
    add(spec::kDxilShaderModelMDName,
        ProfileRecord{spec::findStageRule(Target.Stage)->Profile,
                      Target.Model.Major, Target.Model.Minor});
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
      add(spec::kDxilCountersMDName, Info.Counters, mapCounters<TupleWriter>);
    if (Info.Compiler)
      add(CompilerVersionName, *Info.Compiler);
    for (const RowOrder &Order : Info.RowOrders)
      add(RowOrdersName, Order);
    for (const OpaquePart &Part : Info.OpaqueParts)
      add(OpaquePartsName, Part);
    return std::move(All);
  }

private:
  template <typename T, typename... Mapper>
  void add(std::string_view Name, const T &Item, Mapper... Map) {
    if (All.empty() || All.back().Name != Name)
      All.push_back({std::string(Name)});
    All.back().Nodes.push_back(TupleWriter(Nodes).write(Item, Map...));
  }

  void addAnnotations(spec::TypeSystemTag Tag, size_t Count) {
    if (Count)
      add(spec::kDxilTypeSystemMDName, Info.Annotations,
          [&](TupleWriter &F, TypeAnnotations &A) {
            mapAnnotations(F, Tag, A);
          });
  }

  void addEntries(MetadataId Resources) {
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

  NodePool Nodes;
  ModuleInfo &Info;
  std::vector<NamedMetadata> All;
};

} // namespace

std::vector<NamedMetadata> describeModule(Module &M, const ModuleInfo &Info) {
  return Describer(M, Info).describe();
}

void writeModuleInfo(Module &M, const ModuleInfo &Info) {
  std::erase_if(M.Named, [](const NamedMetadata &Named) {
    return classifyMetadata(Named.Name) == MetadataUse::Described;
  });
  M.Triple = FinishedTriple;
  M.DataLayout = Info.Target.Native16Bit ? spec::kNewLayoutString
                                         : spec::kLegacyLayoutString;
  append(M.Named, describeModule(M, Info));
}

} // namespace dxilgen::code
