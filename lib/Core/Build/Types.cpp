// Types, constants, and groups of lanes.

#include "State.h"
#include "dxilgen/Core/Support/Bytes.h"
#include "dxilgen/Core/Support/Reals.h"

namespace dxilgen::build {

TypeId State::getScalar(DataType T) {
  if (fail(checkDataType(T)))
    return I32;
  return code::getScalarType(M.Types,
                             spec::findComponentFormat(T.Component)->Overload);
}

Type Builder::scalarType(DataType T) {
  Self->begin("scalarType");
  return Self->give(Self->getScalar(T));
}

Type Builder::voidType() {
  Self->begin("voidType");
  return Self->give(code::TypeTable::Void);
}

Type Builder::integerType(unsigned Width) {
  State &S = *Self;
  S.begin("integerType");
  if (!code::contains({1u, 8u, 16u, 32u, 64u}, Width))
    S.fail("an integer has 1, 8, 16, 32 or 64 bits, not {0}", Width);
  return S.give(S.Failed ? S.I32 : S.M.Types.getInteger(Width));
}

static TypeId getVectorType(State &S, TypeId Scalar, uint64_t Count) {
  if (!S.M.Types[Scalar].width() || !Count || Count > MaxVectorLength)
    S.fail("a vector has 1 to {0} numbers, not {1} x {2}", MaxVectorLength,
           Count, S.describe(Scalar));
  return S.Failed ? S.I32 : S.M.Types.getVector(Scalar, uint32_t(Count));
}

Type Builder::vectorType(Type Scalar, uint32_t Count) {
  State &S = *Self;
  S.begin("vectorType");
  return S.give(getVectorType(S, S.get(Scalar), Count));
}

Type Builder::arrayType(Type Element, uint64_t Count) {
  State &S = *Self;
  S.begin("arrayType");
  return S.give(S.M.Types.getArray(S.getData(Element), Count));
}

void checkAddressSpace(State &S, uint32_t AddressSpace) {
  if (AddressSpace > spec::kNodeRecordAddrSpace)
    S.fail("DXIL has no address space {0}", AddressSpace);
}

Type Builder::pointerType(Type Pointee, uint32_t AddressSpace) {
  State &S = *Self;
  S.begin("pointerType");
  checkAddressSpace(S, AddressSpace);
  return S.give(S.M.Types.getPointer(S.getData(Pointee), AddressSpace));
}

Type Builder::structType(std::string_view Name, Span<Type> Members) {
  State &S = *Self;
  S.begin("structType");
  std::vector<TypeId> Fields;
  for (Type Member : Members)
    Fields.push_back(S.getData(Member));
  if (code::contains(Name, '\0'))
    S.fail("a name cannot hold a null character");
  if (S.Failed || Name.empty())
    return S.give(S.M.Types.getStruct(Fields));
  std::string Own(Name);
  TypeId &Known = S.Structs[Own];
  if (Name.starts_with("dx.types."))
    S.fail(S.Typing.getStruct(Own, Fields).moveInto(Known));
  else if (!Known)
    Known = S.M.Types.createStruct(S.Symbols.takeName(Own), Fields);
  else if (S.M.Types.elements(Known) != Span(Fields))
    S.fail("there is a struct '{0}' already, with other members", Name);
  return S.give(S.Failed ? S.I32 : Known);
}

Type Builder::typeOf(Value V) {
  Self->begin("typeOf");
  return Self->give(Self->get(V)[0].Type);
}

//===--- Constants --------------------------------------------------------===//

TypedValue State::constant(TypeId T, uint64_t Bits) {
  if (M.Types[T].width())
    return {M.Constants.getScalar(M.Types, T, Bits), T};
  fail("it takes an integer or a float, not {0}", describe(T));
  return undef(T);
}

Value Builder::i32(uint32_t Number) {
  Self->begin("i32");
  return Self->give(Self->number(Number));
}

Value Builder::f32(float Number) {
  Self->begin("f32");
  return Self->give(Self->constant(Self->F32, code::bitCast<uint32_t>(Number)));
}

Value Builder::boolean(bool Truth) {
  Self->begin("boolean");
  return Self->give(Self->constant(Self->I1, Truth));
}

Value Builder::constant(Type T, uint64_t Bits) {
  Self->begin("constant");
  return Self->give(Self->constant(Self->getData(T), Bits));
}

Value Builder::real(Type T, double Number) {
  State &S = *Self;
  S.begin("real");
  TypeId Own = S.getData(T);
  if (!S.M.Types[Own].isFloat())
    S.fail("it takes half, float or double, not {0}", S.describe(Own));
  unsigned Width = S.M.Types[Own].width();
  return S.give(
      S.constant(Own, S.Failed ? 0 : code::encodeReal(Number, Width)));
}

Value Builder::undef(Type T) {
  Self->begin("undef");
  return Self->give(Self->undef(Self->getData(T)));
}

Value Builder::zero(Type T) {
  State &S = *Self;
  S.begin("zero");
  TypeId Own = S.getData(T);
  return S.give({S.M.Constants.getZero(S.M.Types, Own), Own});
}

Value Builder::aggregate(Type T, Span<Value> Members) {
  State &S = *Self;
  S.begin("aggregate");
  TypeId Whole = S.getData(T);
  std::vector<code::Value> Parts;
  for (Value Member : Members)
    for (TypedValue Part : S.get(Member)) {
      if (Part.Type != S.M.Types.member(Whole, Parts.size()) ||
          !code::Module::isConstant(Part.V))
        S.fail("member {0} is no constant that {1} has room for there",
               Parts.size(), S.describe(Whole));
      Parts.push_back(Part.V);
    }
  if (Parts.size() != S.M.Types.countMembers(Whole))
    S.fail("{0} has {1} members, not {2}", S.describe(Whole),
           S.M.Types.countMembers(Whole), Parts.size());
  return S.give(
      S.Failed ? S.undef(Whole)
               : TypedValue{S.M.Constants.getAggregate(S.M.Types, Whole, Parts),
                            Whole});
}

//===--- Groups -----------------------------------------------------------===//

Value Builder::group(Span<Value> Parts) {
  constexpr size_t MaxLanes = 1 << 16;
  State &S = *Self;
  S.begin("group");
  Lanes All;
  for (Value Part : Parts)
    if (All.size() <= MaxLanes)
      code::append(All, S.get(Part));
  if (All.empty() || All.size() > MaxLanes)
    S.fail("a group has 1 to {0} lanes", MaxLanes);
  return S.give(All);
}

uint32_t Builder::countLanes(Value V) {
  Self->begin("countLanes");
  return uint32_t(Self->get(V).size());
}

Value Builder::lanes(Value V, uint32_t First, uint32_t Count) {
  State &S = *Self;
  S.begin("lanes");
  Lanes All = S.get(V);
  if (!Count || uint64_t(First) + Count > All.size())
    S.fail("a group of {0} has no {1} lanes from number {2}", All.size(), Count,
           First);
  return S.give(S.Failed ? All : Span(&All[First], Count));
}

Value Builder::pack(Value Group) {
  State &S = *Self;
  S.beginCode("pack");
  Lanes All = S.get(Group);
  TypedValue Whole = S.undef(getVectorType(S, All[0].Type, All.size()));
  for (auto [I, Lane] : code::enumerate(All))
    Whole = S.infer(InstKind::InsertElement, {Whole, Lane, S.number(I)});
  return S.give(Whole);
}

Value Builder::unpack(Value Vector) {
  State &S = *Self;
  S.beginCode("unpack");
  TypedValue Whole = S.getOne(Vector);
  if (!S.M.Types[Whole.Type].is(TypeClass::Vector))
    S.fail("it takes a vector, not {0}", S.describe(Whole.Type));
  Lanes All;
  for (uint32_t I = 0; !S.Failed && I != S.M.Types[Whole.Type].Number; ++I)
    All.push_back(S.extract(Whole, I));
  return S.give(All);
}

} // namespace dxilgen::build
