// Encodes resources as records with their symbols, and as annotation words.

#include "Bridge/Interface/Bridged.h"
#include "dxilgen/Layout/LayoutTypes.h"
#include "dxilgen/Resource/ResourceTable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace dxilgen;
using spec::ResourceClass;
using spec::ResourceKind;

static ResourceRecord createRecord(const Resource &R, code::Value Symbol) {
  const ResourceType &T = R.Type;
  ResourceRecord Record{T.Class, T.Kind, Symbol, R.Name, R.Binding};
  if (T.Component != spec::ComponentType::Invalid)
    Record.Component = T.Component;
  else if (T.Kind == ResourceKind::StructuredBuffer)
    Record.Stride = T.Stride;
  else if (getShape(T.Kind).IsFeedback)
    Record.Feedback = T.Feedback;
  Record.SampleCount = T.SampleCount;
  Record.HasCounter = R.Counter != CounterUse::None;
  Record.RasterizerOrdered = T.RasterizerOrdered;
  Record.GloballyCoherent = R.GloballyCoherent;
  Record.ReorderCoherent = R.ReorderCoherent;
  Record.Has64BitAtomics = R.Has64BitAtomics;
  Record.Size = T.Size;
  Record.Sampler = T.Sampler;
  return Record;
}

std::pair<uint32_t, uint32_t> Resource::getAnnotation() const {
  auto [Basic, Detail] = createRecord(*this, {}).getProperties(
      Type.ComponentCount, Type.AlignLog2);
  return {Basic, Detail};
}

namespace {

/// The types of resource symbols: what the source declared, with no target
/// type.
class SymbolTypes {
public:
  Type *get(const Resource &R) {
    Type *Single = R.Symbol ? R.Symbol : ByHandle.lookup(R.Type.Handle);
    if (!Single)
      Single = ByHandle[R.Type.Handle] = create(R);
    uint32_t Size = R.Binding.Size;
    if (Size == 1)
      return Single;
    return ArrayType::get(Single,
                          Size == ResourceBinding::Unbounded ? 0 : Size);
  }

private:
  static std::string nameElement(const ResourceType &T) {
    Type *Ty = T.Element, *Scalar = Ty->getScalarType();
    if (auto *Struct = dyn_cast<StructType>(Ty); Struct && Struct->hasName())
      return Struct->getName().str();
    if (Ty->isAggregateType() || Ty->isTargetExtTy())
      return "struct";
    unsigned Bits = Scalar->getScalarSizeInBits();
    std::string Name = Bits == 16 ? "half" : Bits == 32 ? "float" : "double";
    if (Scalar->isIntegerTy())
      Name = (T.Component == spec::ComponentType::U16 ||
                      T.Component == spec::ComponentType::U32
                  ? "uint"
                  : "int") +
             utostr(Bits) + "_t";
    auto *Vector = dyn_cast<FixedVectorType>(Ty);
    return Vector ? Name + utostr(Vector->getNumElements()) : Name;
  }

  /// Such as RWBuffer<float4>. LLVM's createElementStruct misreads memory for
  /// an element that it has no name for.
  static std::string name(const Resource &R) {
    std::string Name = createRecord(R, {}).getTypeName();
    return R.Type.Element ? Name + "<" + nameElement(R.Type) + ">" : Name;
  }

  /// The validator reads a typed resource's element from the first field.
  Type *create(const Resource &R) {
    LLVMContext &Context = R.Type.Handle->getContext();
    Type *Contents =
        R.Type.Element ? unpad(R.Type.Element) : Type::getInt32Ty(Context);
    if (R.Type.Class != ResourceClass::CBuffer)
      return StructType::create(Context, Contents, name(R));
    return StructType::create(
        Context, Contents->isStructTy() ? Contents->subtypes() : Contents,
        "CBuffer." + R.Name);
  }

  Type *unpad(Type *Ty) {
    if (Type *Known = Unpadded.lookup(Ty))
      return Known;
    Type *Result = Ty;
    if (std::optional<uint32_t> Bytes = getPaddingSize(Ty))
      Result = ArrayType::get(Type::getInt8Ty(Ty->getContext()), *Bytes);
    else if (auto *Layout = dyn_cast<TargetExtType>(Ty))
      Result = unpad(Layout->getTypeParameter(0));
    else if (std::optional<PeeledArray> Peeled = matchPeeledArray(Ty))
      Result = ArrayType::get(unpad(Peeled->Element), Peeled->Count);
    else if (auto *Array = dyn_cast<ArrayType>(Ty))
      Result = ArrayType::get(unpad(Array->getElementType()),
                              Array->getNumElements());
    else if (auto *Struct = dyn_cast<StructType>(Ty))
      Result = unpadFields(Struct);
    return Unpadded[Ty] = Result;
  }

  Type *unpadFields(StructType *Struct) {
    SmallVector<Type *> Fields;
    // clang pads a packed struct with bytes.
    auto IsBytes = [&](Type *Field) {
      return Struct->isPacked() && Field->isArrayTy() &&
             Field->getArrayElementType()->isIntegerTy(8);
    };
    for (Type *Field : Struct->elements())
      if (!getPaddingSize(Field) && !IsBytes(Field))
        Fields.push_back(unpad(Field));
    if (Struct->hasName() && equal(Fields, Struct->elements()))
      return Struct;
    // Reflection needs a name for each. A struct that is in both kinds of
    // buffer comes as two types.
    StringRef Own = Struct->hasName() ? Struct->getName() : "anon";
    Own.consume_front("struct.");
    std::string Name = ("struct." + Own).str();
    StructType *Same = StructType::getTypeByName(Struct->getContext(), Name);
    return Same && !Same->isPacked() && equal(Fields, Same->elements())
               ? Same
               : StructType::create(Struct->getContext(), Fields, Name);
  }

  DenseMap<Type *, Type *> ByHandle, Unpadded;
};

} // namespace

void ResourceTable::createRecords(Module &M, ModuleInfo &Info) const {
  SymbolTypes Types;
  for (const Resource &R : Resources) {
    // A name of the user's must not land among LLVM's or DXIL's reserved ones.
    StringRef Name = R.Name;
    bool Reserved = Name.empty() || Name.contains('.');
    auto *Symbol = new GlobalVariable(
        M, Types.get(R), /*isConstant=*/true, GlobalValue::ExternalLinkage,
        nullptr, Twine(Reserved ? "resource." : "") + Name);
    Info.Resources[R.Type.Class].push_back(
        createRecord(R, Info.refer(*Symbol)));
  }
}

std::vector<GlobalVariable *> ResourceTable::emitMetadata(Module &M) const {
  ModuleInfo Info;
  createRecords(M, Info);
  addResourceRecords(M, Info);
  std::vector<GlobalVariable *> Symbols;
  for (const Resource &R : Resources)
    Symbols.push_back(
        Info.getSymbol(Info.Resources[R.Type.Class][R.Binding.ID]));
  return Symbols;
}
