// Describes each constant buffer's variables for Direct3D's reflection. IR has
// names only for the buffer's own members, and knows no matrices or signs.

#include "Finish.h"
#include "Lowering/Memory/CBuffers.h"
#include "llvm/Demangle/Demangle.h"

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

static void addDeclaration(FieldAnnotation &Field, const Layout &L) {
  constexpr ComponentType Components[] = {
      ComponentType::I1,  ComponentType::I16, ComponentType::U16,
      ComponentType::F16, ComponentType::I32, ComponentType::U32,
      ComponentType::F32, ComponentType::I64, ComponentType::U64,
      ComponentType::F64};
  Field.Component = Components[unsigned(L.scalarKind())];
  if (L.kind() != Layout::Kind::Matrix)
    return;
  uint32_t Lanes = std::max(L.element().count(), 1u);
  Field.VectorSize = 0;
  Field.Matrix =
      L.order() == MatrixOrder::RowMajor
          ? MatrixShape{L.count(), Lanes, MatrixOrientation::RowMajor}
          : MatrixShape{Lanes, L.count(), MatrixOrientation::ColumnMajor};
}

namespace {

class Annotator {
public:
  Annotator(CBufferOffsets &Offsets, TypeAnnotations &All)
      : Offsets(Offsets), All(All) {}

  /// \p Plain is \p Fields without its padding. \p Names may lack any.
  void addStruct(StructType *Plain, StructType *Fields,
                 const CBufferOffsets::Packing &Where, const Layout *Declared,
                 function_ref<std::string(unsigned Field)> Names = nullptr) {
    if (!Seen.insert(Plain).second ||
        Where.Offsets.size() != Fields->getNumElements())
      return;
    std::vector<const LayoutField *> Members =
        Declared ? Declared->fieldsByOffset()
                 : std::vector<const LayoutField *>();
    StructAnnotation Struct{Plain, uint32_t(Where.Size)};
    for (auto [I, Padded] : enumerate(Fields->elements())) {
      size_t Number = Struct.Fields.size();
      if (getPaddingSize(Padded) || Number == Plain->getNumElements())
        continue;
      const LayoutField *Member =
          Number < Members.size() ? Members[Number] : nullptr;
      FieldAnnotation Field = describe(Plain->getElementType(Number), Padded,
                                       Member ? &Member->Type : nullptr);
      Field.Name = Member ? Member->Name : Names ? Names(I) : "";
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

private:
  /// Also through the struct that pads each element of an array.
  static Type *getArrayElement(Type *Padded) {
    if (std::optional<PeeledArray> Peeled = matchPeeledArray(Padded))
      return Peeled->Element;
    return Padded->isArrayTy() ? Padded->getArrayElementType() : Padded;
  }

  FieldAnnotation describe(Type *Plain, Type *Padded, const Layout *Declared) {
    for (; Plain->isArrayTy(); Plain = Plain->getArrayElementType())
      Padded = getArrayElement(Padded);
    std::optional<Layout> Element =
        Declared ? std::optional(*Declared) : std::nullopt;
    while (Element && Element->kind() == Layout::Kind::Array)
      Element = Element->element();

    FieldAnnotation Field;
    if (auto *Struct = dyn_cast<StructType>(Plain)) {
      if (StructType *Fields = getFields(Padded))
        addStruct(Struct, Fields, Offsets.getMembers(Padded),
                  Element ? &*Element : nullptr);
      return Field;
    }
    Field.Component = getComponent(Plain->getScalarType());
    if (auto *Vector = dyn_cast<FixedVectorType>(Plain))
      Field.VectorSize = Vector->getNumElements();
    if (Element)
      addDeclaration(Field, *Element);
    return Field;
  }

  CBufferOffsets &Offsets;
  TypeAnnotations &All;
  SmallPtrSet<Type *, 8> Seen;
};

} // namespace

void dxilgen::annotateConstantBuffers(ModuleInfo &Info,
                                      ArrayRef<Resource> Resources,
                                      CBuffers &Buffers,
                                      const StatedShader &Stated) {
  DenseMap<std::pair<const void *, unsigned>, StringRef> Names;
  for (GlobalVariable *Variable : Buffers.memberVariables()) {
    const CBuffers::Member *Member = Buffers.findMember(Variable);
    Names.try_emplace({Member->Layout, Member->Field}, Variable->getName());
  }
  Annotator Structs(Buffers.Offsets, Info.Annotations);
  for (const Resource &R : Resources) {
    const CBufferOffsets::Placement *Where =
        R.Type.Class == dxil::ResourceClass::CBuffer
            ? Buffers.Offsets.place(R.Type.Handle)
            : nullptr;
    if (!Where)
      continue;
    std::optional<Layout> Declared = Stated.Resources.lookup(R.Name).Contents;
    Structs.addStruct(
        Info.Resources[R.Type.Class][R.Binding.ID].getStruct(), Where->Fields,
        *Where, Declared ? &*Declared : nullptr,
        [&](unsigned Field) { return demangle(Names.lookup({Where, Field})); });
  }
}
