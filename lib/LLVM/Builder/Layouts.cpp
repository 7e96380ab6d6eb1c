#include "Layouts.h"
#include "IR/Interface/Types.h"
#include "dxilgen/Core/Code/OpTypes.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::builder;
using Kind = Layout::Kind;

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
  return diagnose(DiagID::Layout, "a buffer cannot hold " +
                                      dxilgen::describe(T) +
                                      ", since HLSL has no such type");
}

Type *LayoutTranslator::getValueType(const Layout &L) {
  if (L.kind() == Kind::Scalar)
    return getScalarType(Context, getScalarForm(L).Value);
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

Type *LayoutTranslator::translate(code::TypeId T) {
  if (Type *Known = Translated[T])
    return Known;
  SmallVector<Type *> Parts;
  for (code::TypeId Part : Types.elements(T))
    Parts.push_back(translate(Part));
  const code::Type &Own = Types[T];
  return Translated[T] =
             Own.is(code::TypeClass::Struct)
                 ? StructType::create(Context, Parts, Types.name(T))
             : Own.is(code::TypeClass::Array)
                 ? ArrayType::get(Parts[0], Own.Number)
             : Own.is(code::TypeClass::Vector)
                 ? FixedVectorType::get(Parts[0], Own.Number)
                 : getScalarType(Context, *code::toOverload(Types, T).Kind);
}

Expected<StructType *> LayoutTranslator::getSymbol(const ResourceRecord &R,
                                                   const Layout &L,
                                                   bool Native16Bit) {
  code::Result<code::TypeId> Symbol = Symbols.declare(R, L, Native16Bit);
  if (!Symbol)
    return toError(Symbol.takeFault());
  for (StructAnnotation &Struct : std::exchange(Symbols.Annotations, {})) {
    Struct.Type = Info.refer(translate(Struct.Type));
    Info.Annotations.Structs.push_back(std::move(Struct));
  }
  return cast<StructType>(translate(*Symbol));
}
