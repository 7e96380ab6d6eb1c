// Reflection's types are DXC's: a bool is an i32, minimum precision has 16
// bits, and a matrix is an array of vectors.

#include "Layouts.h"
#include "IR/Interface/Types.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::builder;
using spec::ComponentType;
using Kind = Layout::Kind;

namespace {

struct ScalarForm {
  LayoutScalar Scalar;
  ComponentType Component;
  /// The type of the caller's values.
  OverloadKind Value;
};

/// A type of LLVM's stands for the first that has it.
constexpr ScalarForm ScalarForms[] = {
    {LayoutScalar::Bool, ComponentType::I1, OverloadKind::I1},
    {LayoutScalar::Int16, ComponentType::I16, OverloadKind::I16},
    {LayoutScalar::UInt16, ComponentType::U16, OverloadKind::I16},
    {LayoutScalar::Float16, ComponentType::F16, OverloadKind::F16},
    {LayoutScalar::Int32, ComponentType::I32, OverloadKind::I32},
    {LayoutScalar::UInt32, ComponentType::U32, OverloadKind::I32},
    {LayoutScalar::Float32, ComponentType::F32, OverloadKind::F32},
    {LayoutScalar::Int64, ComponentType::I64, OverloadKind::I64},
    {LayoutScalar::UInt64, ComponentType::U64, OverloadKind::I64},
    {LayoutScalar::Float64, ComponentType::F64, OverloadKind::F64},
    {LayoutScalar::MinInt16, ComponentType::I16, OverloadKind::I32},
    {LayoutScalar::MinUInt16, ComponentType::U16, OverloadKind::I32},
    {LayoutScalar::MinFloat16, ComponentType::F16, OverloadKind::F32}};

} // namespace

static const ScalarForm &getForm(const Layout &L) {
  return *find_if(ScalarForms, [&](const ScalarForm &Form) {
    return Form.Scalar == L.scalarKind();
  });
}

StringRef builder::dropNumbers(StringRef Name) {
  for (;;) {
    auto [Stem, Last] = Name.rsplit('.');
    if (Stem.empty() || Last.empty() || !all_of(Last, isDigit))
      return Name;
    Name = Stem;
  }
}

static Expected<Layout> check(Layout L) {
  if (const LayoutError *Fault = L.error())
    return diagnose(DiagID::Layout, Fault->message());
  return L;
}

Expected<Layout> LayoutTranslator::packStruct(StructType *T, unsigned Depth) {
  if (auto Found = Packed.find(T); Found != Packed.end())
    return Found->second;
  std::vector<LayoutMember> Members;
  for (Type *Field : T->elements()) {
    Expected<Layout> Own = pack(Field, Depth + 1);
    if (!Own)
      return Own;
    Members.push_back({"member" + utostr(Members.size()), *Own});
  }
  StringRef Name = T->hasName() ? dropNumbers(T->getName()) : "anon";
  Name.consume_front("struct.");
  Layout Whole =
      Layout::structure(Name.str(), std::move(Members), LayoutPacking::Tight);
  if (!Whole.error())
    Packed.emplace(T, Whole);
  return check(Whole);
}

Expected<Layout> LayoutTranslator::pack(Type *T, unsigned Depth) {
  if (Depth > MaxLayoutDepth)
    return diagnose(DiagID::Limit, "arrays and structs nest more than " +
                                       Twine(MaxLayoutDepth) + " deep");
  if (auto *Struct = dyn_cast<StructType>(T); Struct && !Struct->isOpaque())
    return packStruct(Struct, Depth);
  auto *Vector = dyn_cast<FixedVectorType>(T);
  if (Vector || T->isArrayTy()) {
    Expected<Layout> Element = pack(T->getContainedType(0), Depth + 1);
    if (!Element)
      return Element;
    uint64_t Count =
        Vector ? Vector->getNumElements() : T->getArrayNumElements();
    // A long vector lies as an array does.
    return check(Vector && Count <= 4
                     ? Layout::vector(Element->scalarKind(), Count)
                     : Layout::array(*Element, Count, LayoutPacking::Tight));
  }
  for (const ScalarForm &Form : ScalarForms)
    if (getOverloadKind(T) == Form.Value)
      return Layout::scalar(Form.Scalar);
  return diagnose(DiagID::Layout, "a buffer cannot hold " + describe(T) +
                                      ", since HLSL has no such type");
}

Type *LayoutTranslator::getValueType(const Layout &L) {
  if (L.kind() == Kind::Scalar)
    return getScalarType(Context, getForm(L).Value);
  if (L.kind() == Kind::Vector)
    return FixedVectorType::get(getValueType(L.element()), L.count());
  if (L.kind() != Kind::Struct)
    return ArrayType::get(getValueType(L.element()), L.count());
  if (auto Found = ValueTypes.find(&L.fields()); Found != ValueTypes.end())
    return Found->second.Value;
  SmallVector<Type *> Fields;
  for (const LayoutField &Field : L.fields())
    Fields.push_back(getValueType(Field.Type));
  Type *Whole = StructType::get(Context, Fields);
  ValueTypes.insert({&L.fields(), {L, Whole}});
  return Whole;
}

bool LayoutTranslator::liesAlike(const Layout &L, Type *T) {
  const DataLayout &DL = M.getDataLayout();
  if (!L.size())
    return true;
  // LLVM has a bit for each bool of a vector.
  if (!T->isAggregateType())
    return !T->isVectorTy() || !T->isIntOrIntVectorTy(1);
  if (T->isArrayTy())
    return DL.getTypeAllocSize(T->getArrayElementType()) == L.stride() &&
           liesAlike(L.element(), T->getArrayElementType());
  auto *Struct = cast<StructType>(T);
  for (auto [Field, Own, Offset] :
       zip(L.fields(), Struct->elements(),
           DL.getStructLayout(Struct)->getMemberOffsets()))
    if (Field.BitWidth || Field.Offset != Offset || !liesAlike(Field.Type, Own))
      return false;
  return true;
}

Type *LayoutTranslator::declare(const Layout &L, FieldAnnotation &Field) {
  if (L.kind() == Kind::Struct)
    return declareStruct("struct." + L.name(), L);
  if (L.kind() == Kind::Array)
    return ArrayType::get(declare(L.element(), Field), L.count());
  const ScalarForm &Form = getForm(L);
  OverloadKind Own = spec::findComponentFormat(Form.Component)->Overload;
  Type *Scalar =
      getScalarType(Context, Own == OverloadKind::I1 ? OverloadKind::I32 : Own);
  (Own == Form.Value ? Has16Bit : HasMinimum) |=
      Scalar->getScalarSizeInBits() == 16;
  Field.Component = Form.Component;
  if (L.kind() == Kind::Scalar)
    return Scalar;
  if (L.kind() == Kind::Vector) {
    Field.VectorSize = L.count();
    return FixedVectorType::get(Scalar, L.count());
  }
  uint32_t Lanes = L.element().count();
  Field.Matrix =
      L.order() == MatrixOrder::RowMajor
          ? MatrixShape{L.count(), Lanes, MatrixOrientation::RowMajor}
          : MatrixShape{Lanes, L.count(), MatrixOrientation::ColumnMajor};
  return ArrayType::get(FixedVectorType::get(Scalar, Lanes), L.count());
}

/// Adds \p Member to the bit-fields of \p Word, after any bits that have no
/// name.
static void addBits(FieldAnnotation &Word, const LayoutField &Member) {
  uint32_t Taken = 0;
  for (const FieldAnnotation &Earlier : Word.BitFields)
    Taken += Earlier.BitWidth;
  auto Add = [&](StringRef Name, uint32_t Width) {
    FieldAnnotation &Bits = Word.BitFields.emplace_back();
    Bits.Name = Name;
    Bits.Component = getForm(Member.Type).Component;
    Bits.BitWidth = Width;
  };
  if (Member.BitOffset > Taken)
    Add("", Member.BitOffset - Taken);
  Add(Member.Name, Member.BitWidth);
}

StructType *LayoutTranslator::declareStruct(const std::string &Name,
                                            const Layout &L) {
  if (auto Found = Declared.find({&L.fields(), Name}); Found != Declared.end())
    return Found->second.Value;
  StructAnnotation Struct{{}, L.size()};
  SmallVector<Type *> Fields;
  std::string Key = Name;
  for (const LayoutField &Member : L.fields()) {
    // The word that holds bit-fields has no name of its own.
    FieldAnnotation Field{Member.BitWidth ? "" : Member.Name, Member.Offset};
    Field.IsUsed = true;
    Type *T = declare(Member.Type, Field);
    Key += formatv("\n{0} {1} {2} {3} {4} {5}", Member.Name,
                   spellType(Member.Type), static_cast<void *>(T),
                   Member.Offset, +Member.BitOffset, +Member.BitWidth);
    bool SharesWord = Member.BitOffset && !Fields.empty() &&
                      Struct.Fields.back().Offset == Member.Offset;
    if (!SharesWord) {
      Fields.push_back(T);
      Struct.Fields.push_back(std::move(Field));
    }
    if (Member.BitWidth)
      addBits(Struct.Fields.back(), Member);
  }
  StructType *&Known = Distinct[Key];
  if (!Known) {
    Known = StructType::create(Context, Fields, Name);
    Struct.Type = Info.refer(Known);
    Info.Annotations.Structs.push_back(std::move(Struct));
  }
  Declared.insert({{&L.fields(), Name}, {L, Known}});
  return Known;
}

StructType *LayoutTranslator::getBufferSymbol(StringRef Name, const Layout &L) {
  return declareStruct(("CBuffer." + Name).str(), L);
}

StructType *LayoutTranslator::getElementSymbol(StringRef Template,
                                               const Layout &L) {
  // An annotation has a constant buffer's offsets, wherever its struct is used.
  Layout Holder = Layout::structure("", {{ElementFieldName, L}});
  Layout InRows = Holder.repack(LayoutPacking::Rows);
  return declareStruct((Template + "<" + spellType(L) + ">").str(),
                       InRows.error() ? Holder : InRows);
}
