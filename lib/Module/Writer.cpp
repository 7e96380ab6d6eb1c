// Writes metadata by its format.

#include "Format.h"
#include "Internal.h"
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
  Metadata *write(const std::vector<uint8_t> &Bytes) {
    return write(ConstantDataArray::get(Context, Bytes));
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

  template <typename T> static bool isSet(const T &Value) {
    return bool(Value);
  }
  template <typename T> static bool isSet(const std::vector<T> &List) {
    return !List.empty();
  }
  template <typename Wire, typename T> static bool isSet(As<Wire, T> Wrapped) {
    return Wrapped.Value;
  }
  template <typename T> static const T &unwrap(const T &Value) { return Value; }
  template <typename T> static const T &unwrap(const std::optional<T> &Value) {
    return *Value;
  }

  LLVMContext &Context;
  SmallVector<Metadata *, 12> Fields;
};

template <typename T> void add(Module &M, StringRef Name, const T &Value) {
  M.getOrInsertNamedMetadata(Name)->addOperand(
      cast<MDNode>(Writer(M.getContext()).write(Value)));
}

void addShaderModel(Module &M, ShaderTarget Target) {
  using Field = spec::ShaderModelField;
  Writer F(M.getContext());
  F.field(Field::Type, std::string(spec::findStageRule(Target.Stage)->Profile));
  F.field(Field::Major, uint32_t(Target.Model.Major));
  F.field(Field::Minor, uint32_t(Target.Model.Minor));
  M.getOrInsertNamedMetadata(spec::kDxilShaderModelMDName)
      ->addOperand(F.finish());
}

void addEntries(Module &M, const ModuleInfo &Info, MDTuple *Resources) {
  // Some stages exist only in a library.
  bool IsLibrary = StringRef(spec::findStageRule(Info.Target.Stage)->Profile) ==
                   spec::findStageRule(ShaderStage::Library)->Profile;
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
    add(M, spec::kDxilEntryPointsMDName, R);
}

} // namespace

MDTuple *dxilgen::addResourceRecords(Module &M, const ResourceRecords &All) {
  Writer Lists(M.getContext());
  for (auto [Class, Records] : enumerate(All.ByClass))
    Lists.field(Class, Records);
  auto *Node = cast_if_present<MDTuple>(Lists.finish());
  if (Node)
    M.getOrInsertNamedMetadata(spec::kDxilResourcesMDName)->addOperand(Node);
  return Node;
}

void dxilgen::writeModuleInfo(Module &M, const ModuleInfo &Info) {
  for (const char *Name :
       {spec::kDxilResourcesMDName, spec::kDxilVersionMDName,
        spec::kDxilValidatorVersionMDName, spec::kDxilShaderModelMDName,
        spec::kDxilEntryPointsMDName, RootSignaturesName})
    if (NamedMDNode *Old = M.getNamedMetadata(Name))
      M.eraseNamedMetadata(Old);
  M.setTargetTriple(Triple(FinishedTriple));
  MDTuple *Resources = addResourceRecords(M, Info.Resources);
  add(M, spec::kDxilVersionMDName, Info.Version);
  if (Info.Validator)
    add(M, spec::kDxilValidatorVersionMDName, *Info.Validator);
  addShaderModel(M, Info.Target);
  addEntries(M, Info, Resources);
  for (const RootSignatureSource &Root : Info.RootSignatures)
    add(M, RootSignaturesName, Root);
}
