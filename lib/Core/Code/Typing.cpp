#include "dxilgen/Core/Code/Typing.h"

namespace dxilgen::code {

namespace {

/// Each function gives nothing for operands that do not fit.
class Inference {
public:
  Inference(const Module &M, TypeTable &Types, Span<TypedValue> Operands)
      : M(M), Types(Types), Operands(Operands) {}

  TypeId infer(InstKind Kind) {
    if (Kind == InstKind::Fence)
      return when(Operands.empty(), TypeTable::Void);
    if (Operands.empty())
      return {};
    if (Kind == InstKind::Call)
      return call();
    if (!type(0))
      return {};
    if (isBinary(Kind))
      return when(isPair(Kind >= InstKind::FAdd), type(0));
    switch (Kind) {
    case InstKind::ICmp:
    case InstKind::FCmp:
      return compare(Kind == InstKind::FCmp);
    case InstKind::Select:
      return select();
    case InstKind::Load:
      return when(has(1), accessed(0));
    case InstKind::Store:
      return when(has(2) && accessed(1) == type(0), TypeTable::Void);
    case InstKind::GetElementPtr:
      return address();
    case InstKind::CmpXchg:
      if (!has(3) || accessed(0) != type(1) || type(1) != type(2))
        return {};
      return Types.getStruct({type(1), Types.getInteger(1)});
    case InstKind::AtomicRMW:
      return when(has(2) && accessed(0) == type(1), accessed(0));
    case InstKind::ExtractElement:
      return when(has(2) && isLane(1), Types.scalar(type(0)));
    case InstKind::InsertElement:
      return when(has(3) && isLane(2) && type(1) == Types.scalar(type(0)),
                  type(0));
    case InstKind::ShuffleVector:
      return shuffle();
    case InstKind::ExtractValue:
      return member(1);
    case InstKind::InsertValue:
      return when(member(2) && member(2) == type(1), type(0));
    default:
      return {};
    }
  }

private:
  static TypeId when(bool Fits, TypeId T) { return Fits ? T : TypeId(); }

  TypeId type(size_t I) const { return Operands[I].Type; }
  bool is(size_t I, TypeClass Class) const {
    return type(I) && Types[type(I)].is(Class);
  }
  /// Whether there are that many operands, each with a type.
  bool has(size_t Count) const {
    return Operands.size() == Count &&
           std::all_of(Operands.begin(), Operands.end(),
                       [](TypedValue O) { return bool(O.Type); });
  }

  bool isPair(bool OfFloats) const {
    const Type &Lane = Types[Types.scalar(type(0))];
    return has(2) && type(0) == type(1) &&
           (OfFloats ? Lane.isFloat() : Lane.is(TypeClass::Integer));
  }

  bool isLane(size_t Index) const {
    return is(0, TypeClass::Vector) && is(Index, TypeClass::Integer);
  }

  /// An i1 for each lane of \p T.
  TypeId getBooleans(TypeId T) {
    TypeId Boolean = Types.getInteger(1);
    return Types[T].is(TypeClass::Vector)
               ? Types.getVector(Boolean, uint32_t(Types[T].Number))
               : Boolean;
  }

  TypeId compare(bool OfFloats) {
    bool OfPointers =
        !OfFloats && has(2) && is(0, TypeClass::Pointer) && type(0) == type(1);
    return OfPointers || isPair(OfFloats) ? getBooleans(type(0)) : TypeId();
  }

  TypeId select() {
    if (!has(3) || type(1) != type(2))
      return {};
    return when(type(0) == Types.getInteger(1) ||
                    type(0) == getBooleans(type(1)),
                type(1));
  }

  TypeId shuffle() {
    if (!has(3) || !is(0, TypeClass::Vector) || type(0) != type(1) ||
        !is(2, TypeClass::Vector))
      return {};
    return Types.getVector(Types.scalar(type(0)),
                           uint32_t(Types[type(2)].Number));
  }

  TypeId accessed(size_t Pointer) const {
    TypeId Pointee = Types.pointee(type(Pointer));
    return when(Pointee && Types[Pointee].holdsData(), Pointee);
  }

  TypeId call() const {
    TypeId Callee = Operands.back().Type;
    Callee = Callee ? Types.pointee(Callee) : Callee;
    if (!Callee || !Types[Callee].is(TypeClass::Function))
      return {};
    Span<TypeId> Signature = Types.elements(Callee);
    if (Types[Callee].IsVarArg ? Operands.size() < Signature.size()
                               : Operands.size() != Signature.size())
      return {};
    for (size_t I = 1; I != Signature.size(); ++I)
      if (type(I - 1) != Signature[I] &&
          !Types[Signature[I]].is(TypeClass::Metadata))
        return {};
    return Signature[0];
  }

  TypeId address() {
    TypeId Reached = accessed(0);
    for (size_t I = 1; Reached && I != Operands.size(); ++I) {
      if (!is(I, TypeClass::Integer))
        return {};
      // The first index steps over whole pointees.
      if (I == 1)
        continue;
      const Type &Outer = Types[Reached];
      if (Outer.is(TypeClass::Array) || Outer.is(TypeClass::Vector))
        Reached = Types.elements(Reached)[0];
      else
        Reached = Types.member(
            Reached, M.findInteger(Operands[I].V).value_or(UINT64_MAX));
    }
    return Reached ? Types.getPointer(Reached, unsigned(Types[type(0)].Number))
                   : Reached;
  }

  TypeId member(size_t FirstLevel) const {
    TypeId Reached = when(FirstLevel < Operands.size(), type(0));
    for (size_t I = FirstLevel; Reached && I != Operands.size(); ++I)
      Reached =
          when(Types[Reached].isAggregate() && Operands[I].V.is<MemberId>(),
               Types.member(Reached, Operands[I].V.index()));
    return Reached;
  }

  const Module &M;
  TypeTable &Types;
  Span<TypedValue> Operands;
};

} // namespace

TypeId inferType(const Module &M, TypeTable &Types, InstKind Kind,
                 Span<TypedValue> Operands) {
  return Inference(M, Types, Operands).infer(Kind);
}

bool isValidCast(const TypeTable &Types, InstKind Kind, TypeId From,
                 TypeId To) {
  auto CountLanes = [&](TypeId T) {
    return Types[T].is(TypeClass::Vector) ? Types[T].Number : 0;
  };
  const Type &A = Types[Types.scalar(From)], &B = Types[Types.scalar(To)];
  auto CountBits = [&](TypeId T, const Type &Lane) {
    return std::max<uint64_t>(CountLanes(T), 1) * Lane.width();
  };
  if (Kind == InstKind::BitCast && !A.is(TypeClass::Pointer))
    return A.width() && CountBits(From, A) == CountBits(To, B);
  if (CountLanes(From) != CountLanes(To))
    return false;
  bool FromInteger = A.is(TypeClass::Integer),
       ToInteger = B.is(TypeClass::Integer);
  switch (Kind) {
  case InstKind::Trunc:
    return FromInteger && ToInteger && A.width() > B.width();
  case InstKind::ZExt:
  case InstKind::SExt:
    return FromInteger && ToInteger && A.width() < B.width();
  case InstKind::FPToUI:
  case InstKind::FPToSI:
    return A.isFloat() && ToInteger;
  case InstKind::UIToFP:
  case InstKind::SIToFP:
    return FromInteger && B.isFloat();
  case InstKind::FPTrunc:
    return A.isFloat() && B.isFloat() && A.width() > B.width();
  case InstKind::FPExt:
    return A.isFloat() && B.isFloat() && A.width() < B.width();
  case InstKind::PtrToInt:
    return A.is(TypeClass::Pointer) && ToInteger;
  case InstKind::IntToPtr:
    return FromInteger && B.is(TypeClass::Pointer);
  default:
    return A.is(TypeClass::Pointer) && B.is(TypeClass::Pointer) &&
           (A.Number == B.Number) == (Kind == InstKind::BitCast);
  }
}

} // namespace dxilgen::code
