// Rules for pointers: what they point to, and where they come from. The
// validator passes over constant addresses and casts.

#include "Verifier.h"

namespace dxilgen::code::verify {

static void checkPointerCast(Verifier &V, InstId I, TypeId From, TypeId To) {
  const Type &A = V.Types[V.Types.stripArrays(From)],
             &B = V.Types[V.Types.stripArrays(To)];
  auto IsNarrow = [](const Type &T) { return T.width() && T.width() < 32; };
  if (V.Sizes.getSize(From) != V.Sizes.getSize(To))
    V.fail(RuleID::InstrPtrBitCast, I,
           "a pointer to {0} is cast to one to {1}, which has another size; "
           "address the member by a GEP",
           V.describe(From), V.describe(To));
  else if ((A.is(TypeClass::Struct) || B.is(TypeClass::Struct)) &&
           !V.Info.isLibrary())
    V.fail(RuleID::InstrStructBitCast, I,
           "a pointer to {0} is cast to one to {1}, but only a library may "
           "cast a struct; "
           "address its members by GEPs",
           V.describe(From), V.describe(To));
  else if (!V.Info.Target.Native16Bit && (IsNarrow(A) || IsNarrow(B)))
    V.fail(RuleID::InstrMinPrecisonBitCast, I,
           "a minimum-precision value has no fixed bits to cast; use native "
           "16-bit types");
}

/// Nothing unless the indices are constants. It wraps as an address does.
static std::optional<int32_t> findOffset(Verifier &V, TypeId Whole,
                                         Span<Value> Indices) {
  uint32_t Bytes = 0;
  TypeId Outer;
  for (Value Index : Indices) {
    std::optional<uint64_t> N = V.M.findInteger(Index);
    if (!N)
      return std::nullopt;
    bool IsField = Outer && V.Types[Outer].is(TypeClass::Struct);
    TypeId Inner = !Outer ? Whole : V.Types.elements(Outer)[IsField ? *N : 0];
    Bytes += IsField
                 ? V.Sizes.getOffsets(Outer)[*N]
                 : uint32_t(extendSign(*N, V.Types[V.typeOf(Index)].width())) *
                       V.Sizes.getSize(Inner);
    Outer = Inner;
  }
  return int32_t(Bytes);
}

static void checkAddress(Verifier &V, InstId GEP) {
  Span<Value> Operands = V.code().operands(GEP);
  TypeId Whole = V.Types.pointee(V.typeOf(Operands[0]));
  checkDimensions(V, V.Types.pointee(V.code()[GEP].Type), GEP);
  // The validator does not mind an address before the variable.
  if (std::optional<int32_t> Bytes = findOffset(V, Whole, Operands.dropFront());
      Bytes && *Bytes >= int64_t(V.Sizes.getSize(Whole)))
    V.fail(RuleID::InstrInBoundsAccess, GEP,
           "byte {0} is outside {1}, which has {2}", *Bytes, V.describe(Whole),
           V.Sizes.getSize(Whole));
}

static void checkAtomic(Verifier &V, InstId I) {
  Span<Value> Operands = V.code().operands(I);
  if (!contains<uint64_t>({spec::kTGSMAddrSpace, spec::kNodeRecordAddrSpace},
                          V.Types[V.typeOf(Operands[0])].Number))
    V.fail(
        RuleID::InstrAtomicOpNonGroupsharedOrRecord, I,
        "an atomic instruction needs group-shared memory or a node's record");
  if (auto Base = V.Handles.findBase(V.Current, Operands[0]).as<VariableId>();
      Base && V.M.Variables[Base].IsConstant)
    V.fail(RuleID::InstrAtomicConst, I,
           "'{0}' is a constant, but an atomic instruction writes it",
           V.M.Variables[Base].Name);
  if (V.Types[V.typeOf(Operands[1])].isInteger(64) && !V.Info.hasModel(6))
    V.fail(RuleID::SmOpcodeInInvalidFunction, I,
           "64-bit atomics need shader model 6.6");
}

static void checkAlloca(Verifier &V, InstId I, TypeId Held) {
  // An opaque pointer in memory has become a pointer to bytes.
  if (TypeId Inner = V.Types.pointee(Held))
    V.fail(enforcedIf(V.Types.pointee(Inner) || V.Types[Inner].isInteger(8),
                      RuleID::TypesNoPtrToPtr, OwnRuleID::StrictOperand),
           I, "DXIL cannot keep a pointer in memory; keep an index");
  checkType(V, Held, I);
}

/// A library's code may only load a resource's symbol, to make a handle.
static void checkSymbolUses(Verifier &V, InstId I) {
  if (!V.Info.isLibrary() || V.isOffline() ||
      contains({InstKind::GetElementPtr, InstKind::BitCast, InstKind::Load,
                InstKind::Call},
               V.code()[I].Kind))
    return;
  for (Value Operand : V.code().operands(I))
    if (const ResourceRecord *R =
            V.Types.pointee(V.typeOf(Operand))
                ? V.Handles.findRecord(V.Handles.findBase(V.Current, Operand))
                : nullptr)
      V.fail(RuleID::InstrResourceUser, I,
             "the symbol of {0} can only be indexed and loaded", R->describe());
}

void checkPointers(Verifier &V, InstId Id) {
  const Instruction &I = V.code()[Id];
  checkSymbolUses(V, Id);
  if (I.Kind == InstKind::AtomicRMW || I.Kind == InstKind::CmpXchg)
    checkAtomic(V, Id);
  TypeId Pointee = V.Types.pointee(I.Type);
  if (!Pointee)
    return;
  TypeId First = V.code().operands(Id).empty()
                     ? I.Type
                     : V.typeOf(V.code().operands(Id)[0]);
  if (I.Kind == InstKind::Alloca)
    checkAlloca(V, Id, Pointee);
  else if (I.Kind == InstKind::GetElementPtr)
    checkAddress(V, Id);
  else if (I.Kind == InstKind::BitCast && !V.isOffline())
    checkPointerCast(V, Id, V.Types.pointee(First), Pointee);
  else if (I.Kind == InstKind::AddrSpaceCast &&
           !V.Types[I.Type].isPointerInto(spec::kGenericPointerAddrSpace) &&
           !V.Types[First].isPointerInto(spec::kGenericPointerAddrSpace))
    V.fail(RuleID::InstrNoGenericPtrAddrSpaceCast, Id,
           "a pointer can only be cast to or from address space {0}",
           spec::kGenericPointerAddrSpace);
  if (V.Types[I.Type].isPointerInto(spec::kTGSMAddrSpace) &&
      !V.Handles.findBase(V.Current, Id).is<VariableId>())
    V.fail(RuleID::InstrFailToResloveTGSMPointer, Id,
           "a pointer to group-shared memory must come from one variable; "
           "choose between indices instead");
}

} // namespace dxilgen::code::verify
