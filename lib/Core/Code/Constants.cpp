#include "dxilgen/Core/Code/Constants.h"

namespace dxilgen::code {

constexpr unsigned WordWidth = 64;

static uint64_t truncate(uint64_t Bits, unsigned Width) {
  return Width < WordWidth ? Bits & ((uint64_t(1) << Width) - 1) : Bits;
}

static Constant describe(ConstantKind Kind, TypeId T) {
  Constant New;
  New.Kind = Kind;
  New.Type = T;
  return New;
}

bool canBeData(const TypeTable &Types, TypeId T) {
  if (!Types[T].is(TypeClass::Array) && !Types[T].is(TypeClass::Vector))
    return Types[T].width() > WordWidth;
  const Type &Element = Types[Types.elements(T)[0]];
  unsigned Width = Element.width();
  return !Element.is(TypeClass::Half) &&
         (Width == 8 || Width == 16 || Width == 32 || Width == 64);
}

Span<uint64_t> ConstantTable::data(ConstantId C) const {
  const Constant &Known = Constants[C];
  return Data[Known.Kind == ConstantKind::Data ? Known.Items : Range()];
}

ConstantId ConstantTable::intern(Constant Wanted, Span<uint64_t> Numbers,
                                 Span<Value> Parts) {
  auto KeyOf = [](const Constant &C) {
    return uint32_t(C.Kind) | uint32_t(C.Operation) << 8 |
           uint32_t(C.Test) << 16 | uint32_t(C.Flags) << 24;
  };
  Interner::Hash Hash = Index.startHash();
  Hash.add(KeyOf(Wanted)).add(Wanted.Type.Index).addWide(Wanted.Bits);
  for (uint64_t Number : Numbers)
    Hash.addWide(Number);
  for (Value Part : Parts)
    Hash.add(Part.key());

  auto IsSame = [&](uint32_t I) {
    ConstantId C(I);
    if (KeyOf(Constants[C]) != KeyOf(Wanted) ||
        Constants[C].Type != Wanted.Type)
      return false;
    return Wanted.Kind < ConstantKind::Data
               ? Constants[C].Bits == Wanted.Bits
               : data(C) == Numbers && operands(C) == Parts;
  };
  return ConstantId(Index.intern(Hash, IsSame, [&] {
    if (Wanted.Kind == ConstantKind::Data)
      Wanted.Items = Data.add(Numbers);
    else if (Wanted.Kind > ConstantKind::Data)
      Wanted.Items = Operands.add(Parts);
    return Constants.add(Wanted).Index;
  }));
}

ConstantId ConstantTable::getUndef(TypeId T) {
  return intern(describe(ConstantKind::Undef, T));
}

ConstantId ConstantTable::getZero(const TypeTable &Types, TypeId T) {
  unsigned Width = Types[T].width();
  bool IsScalar = Width && Width <= WordWidth;
  return intern(
      describe(IsScalar ? ConstantKind::Scalar : ConstantKind::Zero, T));
}

ConstantId ConstantTable::getScalar(const TypeTable &Types, TypeId T,
                                    uint64_t Bits) {
  unsigned Width = Types[T].width();
  if (Width > WordWidth) {
    std::vector<uint64_t> Words((Width + WordWidth - 1) / WordWidth);
    Words[0] = Bits;
    return getData(Types, T, Words);
  }
  Constant Wanted = describe(ConstantKind::Scalar, T);
  Wanted.Bits = truncate(Bits, Width);
  return intern(Wanted);
}

ConstantId ConstantTable::getData(const TypeTable &Types, TypeId T,
                                  Span<uint64_t> Numbers) {
  std::vector<uint64_t> Cut(Numbers.begin(), Numbers.end());
  if (unsigned Width = Types[T].width())
    Cut.back() = truncate(Cut.back(), (Width - 1) % WordWidth + 1);
  else
    for (uint64_t &Number : Cut)
      Number = truncate(Number, Types[Types.elements(T)[0]].width());
  if (std::all_of(Cut.begin(), Cut.end(), [](uint64_t N) { return !N; }))
    return getZero(Types, T);
  return intern(describe(ConstantKind::Data, T), Cut);
}

ConstantId ConstantTable::getAggregate(const TypeTable &Types, TypeId T,
                                       Span<Value> Members) {
  auto AllAre = [&](auto Test) {
    return std::all_of(Members.begin(), Members.end(), [&](Value V) {
      return V.is<ConstantId>() && Test(Constants[V.as<ConstantId>()]);
    });
  };
  auto IsScalar = [](const Constant &C) {
    return C.Kind == ConstantKind::Scalar;
  };
  if (AllAre([&](const Constant &C) {
        return C.Kind == ConstantKind::Zero || (IsScalar(C) && !C.Bits);
      }))
    return getZero(Types, T);
  if (AllAre([](const Constant &C) { return C.Kind == ConstantKind::Undef; }))
    return getUndef(T);
  if (!canBeData(Types, T) || !AllAre(IsScalar))
    return intern(describe(ConstantKind::Aggregate, T), {}, Members);
  std::vector<uint64_t> Numbers;
  for (Value Member : Members)
    Numbers.push_back(Constants[Member.as<ConstantId>()].Bits);
  return getData(Types, T, Numbers);
}

ConstantId ConstantTable::getExpression(const Instruction &Like,
                                        Span<Value> Parts) {
  Constant Wanted = describe(ConstantKind::Expression, Like.Type);
  Wanted.Operation = Like.Kind;
  Wanted.Flags =
      Like.Flags & (NoUnsignedWrap | NoSignedWrap | Exact | InBounds);
  if (isCompare(Like.Kind))
    Wanted.Test = Like.Test;
  return intern(Wanted, {}, Parts);
}

ConstantId ConstantTable::copy(const ConstantTable &From, ConstantId C,
                               const std::function<Value(Value)> &Map) {
  std::vector<Value> Parts;
  for (Value Part : From.operands(C))
    if (!Parts.emplace_back(Map(Part)))
      return {};
  Constant Wanted = From[C];
  if (Wanted.Kind >= ConstantKind::Data)
    Wanted.Bits = 0;
  return intern(Wanted, From.data(C), Parts);
}

} // namespace dxilgen::code
