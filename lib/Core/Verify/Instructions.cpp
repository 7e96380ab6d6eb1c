// Rules for LLVM's own instructions.

#include "Verifier.h"

namespace dxilgen::code::verify {

/// Whether the instruction before \p I is an operation that does not return.
static bool followsExit(const Verifier &V, InstId I) {
  InstId Before;
  for (InstId Each : V.code().instructions(V.code().parent(I)))
    Before = Each == I ? Before : Each;
  std::optional<Operation> Op =
      Before ? V.S.match(V.M.Functions[V.Current], Before) : std::nullopt;
  return Op && Op->property().has(OpFlag::NoReturn);
}

static bool isAllowed(const Verifier &V, InstId I) {
  switch (V.code()[I].Kind) {
  case InstKind::ExtractElement:
  case InstKind::InsertElement:
  case InstKind::ShuffleVector:
    return V.hasVectors();
  case InstKind::InsertValue:
    return V.isOffline();
  case InstKind::Unreachable:
    return V.isOffline() || followsExit(V, I);
  case InstKind::Call:
    return bool(findCallee(V.code(), I));
  default:
    return !contains({InstKind::PtrToInt, InstKind::IntToPtr, InstKind::Fence},
                     V.code()[I].Kind);
  }
}

static bool mayBeUndefined(InstKind Kind, unsigned Operand) {
  return Kind == InstKind::Phi || Kind == InstKind::Call ||
         (Kind == InstKind::ShuffleVector && Operand) ||
         (contains(
              {InstKind::Store, InstKind::InsertElement, InstKind::InsertValue},
              Kind) &&
          !Operand);
}

static void checkField(Verifier &V, InstId I) {
  Value From = V.code().operands(I)[0];
  if (!V.is(From, InstKind::CmpXchg) && !V.isOffline() &&
      !V.Types.name(V.typeOf(From)).starts_with("dx.types."))
    V.fail(RuleID::InstrExtractValue, I,
           "extractvalue takes only the result of an operation or of cmpxchg");
  checkDimensionIsDefined(V, I);
}

static void checkByKind(Verifier &V, InstId Id) {
  const Instruction &I = V.code()[Id];
  if ((I.Kind == InstKind::SDiv || I.Kind == InstKind::UDiv) &&
      V.getNumber(V.code().operands(Id)[1]) == 0u)
    V.fail(I.Kind == InstKind::SDiv ? RuleID::InstrNoIDivByZero
                                    : RuleID::InstrNoUDivByZero,
           Id, "an integer is divided by the constant 0; use another divisor");
  if (I.Kind == InstKind::ExtractValue)
    checkField(V, Id);
  if (I.Kind == InstKind::BitCast && !V.Info.Target.Native16Bit &&
      V.Types[V.Types.scalar(I.Type)].width() == 16)
    V.fail(RuleID::InstrMinPrecisonBitCast, Id,
           "a minimum-precision value has no fixed bits to cast; use native "
           "16-bit types");
}

/// The results that are several values can only be taken apart.
static void checkIsNotWhole(Verifier &V, InstId User, Value Operand) {
  if (!Operand.is<InstId>() ||
      !V.Types[V.typeOf(Operand)].is(TypeClass::Struct))
    return;
  std::optional<Operation> Op =
      V.S.match(V.M.Functions[V.Current], Operand.as<InstId>());
  if (Op && contains({TypeKind::ResRet, TypeKind::CBufRet},
                     Op->property().getResultType().Kind))
    V.fail(OwnRuleID::StrictOperand, User,
           "the result of {0} is used whole; extract its fields",
           Op->property().getName());
}

void checkInstruction(Verifier &V, InstId Id) {
  const Instruction &I = V.code()[Id];
  if (!isAllowed(V, Id))
    return V.fail(RuleID::InstrAllowed, Id,
                  "this shader cannot have {0} '{1}' instruction",
                  I.Kind == InstKind::Call ? "an indirect" : "the",
                  getName(I.Kind));
  if (FunctionId Callee = findCallee(V.code(), Id);
      Callee && isMarker(V.M.Functions[Callee]))
    return;
  auto IsByte = [&](TypeId T) {
    return V.Types[V.Types.pointee(T) ? V.Types.pointee(T) : T].isInteger(8);
  };
  // From shader model 6.6 a cast may give the marker of a lifetime its pointer.
  bool MayBeForMarker = I.Kind == InstKind::BitCast &&
                        V.Types[I.Type].isPointerInto(0) && IsByte(I.Type) &&
                        V.Info.hasModel(6);
  bool HasBytes = IsByte(I.Type) && !MayBeForMarker;
  for (auto [Position, Operand] : enumerate(V.code().operands(Id))) {
    TypeId T = V.typeOf(Operand);
    HasBytes |= IsByte(T);
    if (I.Kind != InstKind::ExtractValue)
      checkIsNotWhole(V, Id, Operand);
    if (Operand.is<ConstantId>() && !V.Types[T].is(TypeClass::Struct))
      checkType(V, T, Id);
    if (V.isUndefined(Operand) && !mayBeUndefined(I.Kind, Position))
      V.fail(RuleID::InstrNoReadingUninitialized, Id,
             "'{0}' reads an undefined value; initialise it", getName(I.Kind));
  }
  if (HasBytes)
    V.fail(RuleID::TypesI8, Id,
           "i8 is only for the constants of operations; use i16 or i32");
  // A choice has the type of its operands.
  if ((I.Kind != InstKind::Phi && I.Kind != InstKind::Select) ||
      !V.Types[I.Type].is(TypeClass::Struct))
    checkType(V, I.Type, Id);
  checkByKind(V, Id);
  if (!MayBeForMarker)
    checkPointers(V, Id);
}

} // namespace dxilgen::code::verify
