#include "dxilgen/Core/Code/Types.h"

namespace dxilgen::code {

uint64_t TypeTable::countMembers(TypeId T) const {
  const Type &Whole = Types[T];
  if (Whole.is(TypeClass::Array) || Whole.is(TypeClass::Vector))
    return Whole.Number;
  return Whole.is(TypeClass::Struct) ? Whole.Elements.Count : 0;
}

TypeId TypeTable::member(TypeId T, uint64_t Position) const {
  if (Position >= countMembers(T))
    return {};
  return elements(T)[Types[T].is(TypeClass::Struct) ? Position : 0];
}

TypeId TypeTable::get(Type Wanted, Span<TypeId> Parts) {
  Interner::Hash Hash = Index.startHash();
  Hash.add(uint32_t(Wanted.Class)).addWide(Wanted.Number);
  for (TypeId Part : Parts)
    Hash.add(Part.Index);
  auto IsSame = [&](uint32_t I) {
    const Type &Known = Types[TypeId(I)];
    return Known.Class == Wanted.Class && Known.Number == Wanted.Number &&
           Known.IsPacked == Wanted.IsPacked &&
           Known.IsVarArg == Wanted.IsVarArg &&
           Elements[Known.Elements] == Parts;
  };
  return TypeId(Index.intern(Hash, IsSame, [&] {
    Wanted.Elements = Elements.add(Parts);
    Wanted.Name = {};
    return Types.add(Wanted).Index;
  }));
}

TypeId TypeTable::get(TypeClass Class, uint64_t Number, Span<TypeId> Parts) {
  Type Wanted{Class};
  Wanted.Number = Number;
  return get(Wanted, Parts);
}

TypeId TypeTable::getStruct(Span<TypeId> Members, bool IsPacked) {
  return get({TypeClass::Struct, IsPacked}, Members);
}

TypeId TypeTable::getFunction(Span<TypeId> Signature, bool IsVarArg) {
  Type Wanted{TypeClass::Function};
  Wanted.IsVarArg = IsVarArg;
  return get(Wanted, Signature);
}

TypeId TypeTable::createStruct(std::string_view Name, Span<TypeId> Members,
                               bool IsPacked) {
  Type New{TypeClass::Struct, IsPacked};
  New.IsIdentified = true;
  New.Elements = Elements.add(Members);
  New.Name = Names.add(toSpan(Name));
  return Types.add(New);
}

TypeId TypeTable::createOpaqueStruct(std::string_view Name) {
  TypeId New = createStruct(Name, {});
  Types[New].IsOpaque = true;
  return New;
}

void TypeTable::reserve(size_t Count) {
  constexpr size_t UsualElements = 3, UsualName = 8;
  Count += size();
  Types.reserve(Count);
  Elements.reserve(UsualElements * Count);
  Names.reserve(UsualName * Count);
}

} // namespace dxilgen::code
