// Describes the variables of constant and structured buffers for Direct3D's
// reflection. IR has names only for a constant buffer's own members, and knows
// no matrices or signs.

#include "Finish.h"
#include "Lowering/Memory/CBuffers.h"
#include "dxilgen/Core/Module/Sizes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace dxilgen;
using spec::ComponentType;

static std::optional<ComponentType> getComponent(Type *T) {
  if (T->isIntegerTy(1))
    return ComponentType::I1;
  std::optional<OverloadKind> Kind = getOverloadKind(T);
  for (const spec::ComponentFormat &Format : spec::getComponentFormats())
    if (Format.Overload == Kind &&
        Format.SignatureType != spec::DxilProgramSigCompType::Unknown &&
        *spec::getName(Format.Component) != 'U')
      return Format.Component;
  return std::nullopt;
}

namespace {

class Annotator {
public:
  Annotator(CBufferOffsets &Offsets, const FrontEndInfo &FrontEnd,
            ModuleInfo &Info)
      : Offsets(Offsets), Info(Info), All(Info.Annotations) {
    for (const StructAnnotation &Each : FrontEnd.Info.Annotations.Structs)
      Given[FrontEnd.Info.get(Each.Type)] = &Each;
  }

  /// Takes the stated annotations of all the structs in \p T.
  void addStated(Type *T) {
    if (!Seen.insert(T).second)
      return;
    for (Type *Part : T->subtypes())
      addStated(Part);
    if (const StructAnnotation *Found = Given.lookup(T))
      All.Structs.emplace_back(*Found).Type = Info.refer(T);
  }

  /// \p Plain is \p Fields without its padding. \p Names may lack any.
  void addStruct(StructType *Plain, StructType *Fields,
                 const CBufferOffsets::Packing &Where,
                 function_ref<std::string(unsigned Field)> Names = nullptr) {
    if (!Seen.insert(Plain).second ||
        Where.Offsets.size() != Fields->getNumElements())
      return;
    StructAnnotation Struct{Info.refer(Plain), uint32_t(Where.Size)};
    for (auto [I, Padded] : enumerate(Fields->elements())) {
      size_t Number = Struct.Fields.size();
      if (getPaddingSize(Padded) || Number == Plain->getNumElements())
        continue;
      FieldAnnotation Field = describe(Plain->getElementType(Number), Padded);
      Field.Name = Names ? Names(I) : "";
      if (Field.Name.empty())
        Field.Name = "member" + std::to_string(Number);
      Field.Offset = Where.Offsets[I];
      Field.IsUsed = true;
      Struct.Fields.push_back(std::move(Field));
    }
    if (!Struct.Fields.empty() &&
        Struct.Fields.size() == Plain->getNumElements())
      All.Structs.push_back(std::move(Struct));
  }

  /// For the symbol of a structured buffer. An annotation has a constant
  /// buffer's offsets, wherever its struct is used.
  void addElement(StructType *Symbol) {
    SaveAndRestore Tight(IsStructured, true);
    addStruct(Symbol, Symbol, Offsets.getPacking(Symbol),
              [](unsigned) { return ElementFieldName; });
  }

private:
  /// Also through the struct that pads each element of an array.
  static Type *getArrayElement(Type *Padded) {
    if (std::optional<PeeledArray> Peeled = matchPeeledArray(Padded))
      return Peeled->Element;
    return Padded->isArrayTy() ? Padded->getArrayElementType() : Padded;
  }

  FieldAnnotation describe(Type *Plain, Type *Padded) {
    for (; Plain->isArrayTy(); Plain = Plain->getArrayElementType())
      Padded = getArrayElement(Padded);
    FieldAnnotation Field;
    if (auto *Struct = dyn_cast<StructType>(Plain)) {
      if (StructType *Fields = getFields(Padded))
        addStruct(Struct, Fields,
                  IsStructured ? Offsets.getPacking(Padded)
                               : Offsets.getMembers(Padded));
      return Field;
    }
    Field.Component = getComponent(Plain->getScalarType());
    if (auto *Vector = dyn_cast<FixedVectorType>(Plain))
      Field.VectorSize = Vector->getNumElements();
    return Field;
  }

  CBufferOffsets &Offsets;
  ModuleInfo &Info;
  TypeAnnotations &All;
  DenseMap<const Type *, const StructAnnotation *> Given;
  SmallPtrSet<Type *, 8> Seen;
  bool IsStructured = false;
};

} // namespace

/// Whether reflection, which packs the element by Direct3D's rules, would say
/// what is true. It cannot know the bytes in which clang keeps bit-fields.
static bool canReflect(const ModuleInfo &Info, const ResourceRecord &R) {
  code::TypeId Struct = R.getStruct(Info.outline());
  SetVector<Type *> Parts;
  Parts.insert(Info.get(Struct));
  for (size_t I = 0; I != Parts.size(); ++I)
    Parts.insert_range(Parts[I]->subtypes());
  return R.Stride ==
             code::TypeSizes(Info.outline().Types, Info.Target.Native16Bit)
                 .getSize(Struct) &&
         all_of(Parts, [](Type *T) {
           return T->getNumContainedTypes() || getComponent(T);
         });
}

void dxilgen::annotateBuffers(ModuleInfo &Info, ArrayRef<Resource> Resources,
                              CBuffers &Buffers, const FrontEndInfo &FrontEnd) {
  DenseMap<std::pair<const void *, unsigned>, StringRef> Names;
  for (GlobalVariable *Variable : Buffers.memberVariables()) {
    const CBuffers::Member *Member = Buffers.findMember(Variable);
    Names.try_emplace({Member->Layout, Member->Field}, Variable->getName());
  }
  Annotator Structs(Buffers.Offsets, FrontEnd, Info);
  for (const Resource &R : Resources) {
    const ResourceRecord &Record = Info.Resources[R.Type.Class][R.Binding.ID];
    const CBufferOffsets::Placement *Where =
        R.Type.Class == spec::ResourceClass::CBuffer
            ? Buffers.Offsets.place(R.Type.Handle)
            : nullptr;
    auto *Symbol = cast<StructType>(Info.get(Record.getStruct(Info.outline())));
    if (R.Symbol)
      Structs.addStated(R.Symbol);
    else if (Where)
      Structs.addStruct(Symbol, Where->Fields, *Where, [&](unsigned Field) {
        return demangle(Names.lookup({Where, Field}));
      });
    else if (Record.Stride && canReflect(Info, Record))
      Structs.addElement(Symbol);
  }
}
