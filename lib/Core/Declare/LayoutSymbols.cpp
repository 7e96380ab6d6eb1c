// Reflection's types are DXC's: a bool is an i32, minimum precision has 16
// bits, and a matrix is an array of vectors.

#include "Interface/LayoutSymbols.h"
#include "dxilgen/Core/Code/OpTypes.h"

namespace dxilgen {

using namespace code;

const ScalarForm &getScalarForm(const Layout &L) {
  return *std::find_if(
      std::begin(ScalarForms), std::end(ScalarForms),
      [&](const ScalarForm &Form) { return Form.Scalar == L.scalarKind(); });
}

std::string LayoutSymbols::takeName(const std::string &Wanted) {
  std::string Name = Wanted;
  while (!Names.try_emplace(Name).second)
    Name = format("{0}.{1}", Wanted, Names[Wanted]++);
  return Name;
}

TypeId LayoutSymbols::declareField(const Layout &L, FieldAnnotation &Field) {
  using Kind = Layout::Kind;
  if (L.kind() == Kind::Struct)
    return declareStruct("struct." + L.name(), L);
  if (L.kind() == Kind::Array)
    return Types.getArray(declareField(L.element(), Field), L.count());
  const ScalarForm &Form = getScalarForm(L);
  OverloadKind Own = spec::findComponentFormat(Form.Component)->Overload;
  TypeId Scalar =
      getScalarType(Types, Own == OverloadKind::I1 ? OverloadKind::I32 : Own);
  (Own == Form.Value ? Has16Bit : HasMinimum) |= getWidth(Own) == 16;
  Field.Component = Form.Component;
  if (L.kind() == Kind::Scalar)
    return Scalar;
  if (L.kind() == Kind::Vector) {
    Field.VectorSize = L.count();
    return Types.getVector(Scalar, L.count());
  }
  uint32_t Lanes = L.element().count();
  Field.Matrix =
      L.order() == MatrixOrder::RowMajor
          ? MatrixShape{L.count(), Lanes, MatrixOrientation::RowMajor}
          : MatrixShape{Lanes, L.count(), MatrixOrientation::ColumnMajor};
  return Types.getArray(Types.getVector(Scalar, Lanes), L.count());
}

/// Adds \p Member to the bit-fields of \p Word, after any bits that have no
/// name.
static void addBits(FieldAnnotation &Word, const LayoutField &Member) {
  uint32_t Taken = 0;
  for (const FieldAnnotation &Earlier : Word.BitFields)
    Taken += Earlier.BitWidth;
  auto Add = [&](std::string_view Name, uint32_t Width) {
    FieldAnnotation &Bits = Word.BitFields.emplace_back();
    Bits.Name = Name;
    Bits.Component = getScalarForm(Member.Type).Component;
    Bits.BitWidth = Width;
  };
  if (Member.BitOffset > Taken)
    Add("", Member.BitOffset - Taken);
  Add(Member.Name, Member.BitWidth);
}

TypeId LayoutSymbols::declareStruct(const std::string &Name, const Layout &L) {
  TypeId &Whole = Declared[format("{0} {1}", Name,
                                  reinterpret_cast<uintptr_t>(&L.fields()))];
  if (Whole)
    return Whole;
  Held.push_back(L);
  StructAnnotation Struct{{}, L.size()};
  std::vector<TypeId> Fields;
  std::string Key = Name;
  for (const LayoutField &Member : L.fields()) {
    // The word that holds bit-fields has no name of its own.
    FieldAnnotation Field{Member.BitWidth ? "" : Member.Name, Member.Offset};
    Field.IsUsed = true;
    TypeId T = declareField(Member.Type, Field);
    Key +=
        format("\n{0} {1} {2} {3} {4} {5}", Member.Name, spellType(Member.Type),
               T.Index, Member.Offset, Member.BitOffset, Member.BitWidth);
    bool SharesWord = Member.BitOffset && !Fields.empty() &&
                      Struct.Fields.back().Offset == Member.Offset;
    if (!SharesWord) {
      Fields.push_back(T);
      Struct.Fields.push_back(std::move(Field));
    }
    if (Member.BitWidth)
      addBits(Struct.Fields.back(), Member);
  }
  TypeId &Known = Distinct[Key];
  if (!Known) {
    Struct.Type = Known = Types.createStruct(takeName(Name), Fields);
    Annotations.push_back(std::move(Struct));
  }
  return Whole = Known;
}

Result<TypeId> LayoutSymbols::declare(const ResourceRecord &R, const Layout &L,
                                      bool Native16Bit) {
  TypeId Symbol;
  if (R.Stride) {
    // An annotation has a constant buffer's offsets, wherever its struct is
    // used.
    Layout Holder = Layout::structure("", {{ElementFieldName, L}});
    Layout InRows = Holder.repack(LayoutPacking::Rows);
    Symbol = declareStruct(format("{0}<{1}>", R.getTypeName(), spellType(L)),
                           InRows.error() ? Holder : InRows);
  } else {
    Symbol = declareStruct("CBuffer." + R.Name, L);
  }
  if (HasMinimum && (Has16Bit || Native16Bit))
    return refuse(DiagID::Argument,
                  "would mix minimum precision with native 16-bit types");
  return Symbol;
}

} // namespace dxilgen
