// Writes a function's block.

#include "BodyRecords.h"
#include "Operators.h"
#include <tuple>

namespace dxilgen::code {

namespace {

class BodyWriter {
public:
  BodyWriter(Writer &W, const Function &F)
      : W(W), M(W.M), F(F), Code(F.Code), L(W, F), NextNumber(L.FirstResult) {}

  void write() {
    W.enter(Block::Function);
    W.add(L.Blocks.size());
    W.write(CountBlocksCode);
    writeWrappedValues();
    Code.forEachInstruction([&](InstId I) {
      W.write(addInstruction(Code[I], Code.operands(I)));
      NextNumber += Code[I].Type != TypeTable::Void;
      if (Code[I].Location)
        writeLocation(M.Metadata.location(Code[I].Location));
    });
    writeSymbols(W, L);
    writeAttachments(W, F);
    writeUseOrders(W, L);
    W.exit();
  }

private:
  TypeId typeOf(Value V) const { return M.typeOf(F, V); }
  TypeId signatureOf(Span<Value> Call) const {
    return M.Types.pointee(typeOf(Call.back()));
  }
  bool isMetadata(TypeId T) const { return M.Types[T].is(TypeClass::Metadata); }

  /// A value that is passed as metadata becomes metadata of the function's own.
  void writeWrappedValues() {
    Code.forEachInstruction([&](InstId I) {
      if (Code[I].Kind != InstKind::Call)
        return;
      Span<Value> Operands = Code.operands(I);
      Span<TypeId> Parameters =
          M.Types.elements(signatureOf(Operands)).dropFront();
      for (size_t N = 0; N != Parameters.size(); ++N) {
        Value V = Operands[N];
        if (!isMetadata(Parameters[N]) || V.is<MetadataId>() ||
            !WrappedNumbers
                 .emplace(V.key(),
                          W.Metadata.size() + uint32_t(WrappedNumbers.size()))
                 .second)
          continue;
        if (WrappedNumbers.size() == 1)
          W.enter(Block::Metadata);
        W.addType(typeOf(V));
        W.add(L.numberOf(V));
        W.write(MetadataValueCode);
      }
    });
    if (!WrappedNumbers.empty())
      W.exit();
  }

  void writeLocation(Location Where) {
    auto Tie = [](const Location &At) {
      return std::tie(At.Line, At.Column, At.Scope, At.InlinedAt);
    };
    if (Tie(Where) == Tie(LastLocation))
      return W.write(SameLocationCode);
    LastLocation = Where;
    W.add({Where.Line, Where.Column});
    W.addOptional(Where.Scope);
    W.addOptional(Where.InlinedAt);
    W.write(LocationCode);
  }

  void addNumber(uint32_t Number) { W.add(uint32_t(NextNumber - Number)); }
  void addValue(Value V) { addNumber(L.numberOf(V)); }
  /// A reader needs the type of a value that it has not seen.
  void addTyped(Value V) {
    uint32_t Number = L.numberOf(V);
    addNumber(Number);
    if (Number >= NextNumber)
      W.addType(typeOf(V));
  }
  void addTyped(Span<Value> All) {
    for (Value V : All)
      if (V.is<MemberId>())
        W.add(V.index());
      else
        addTyped(V);
  }
  void addPair(Span<Value> Two) {
    addTyped(Two[0]);
    addValue(Two[1]);
  }
  void addBlock(Value B) { W.add(L.Blocks[B.as<BlockId>()]); }
  void addOrdering(const Instruction &I) {
    W.add({uint64_t(I.Order), !I.has(SingleThread)});
  }

  BodyCode addInstruction(const Instruction &I, Span<Value> Operands) {
    if (isBinary(I.Kind) || isCompare(I.Kind)) {
      addPair(Operands);
      W.add(isBinary(I.Kind) ? getBinaryCode(I.Kind) : uint64_t(I.Test));
      addFlags(W, I.Flags);
      return isBinary(I.Kind) ? BinaryCode : CompareCode;
    }
    if (isCast(I.Kind)) {
      addTyped(Operands);
      W.addType(I.Type);
      W.add(getCastCode(I.Kind));
      return CastCode;
    }
    switch (I.Kind) {
    case InstKind::Call:
      return addCall(I, Operands);
    case InstKind::Select:
      addPair(Operands.dropFront());
      addTyped(Operands[0]);
      return SelectCode;
    case InstKind::Phi:
      W.addType(I.Type);
      for (size_t N = 0; N < Operands.size(); N += 2) {
        W.add(foldSign(int64_t(NextNumber) - L.numberOf(Operands[N])));
        addBlock(Operands[N + 1]);
      }
      return PhiCode;
    case InstKind::ExtractValue:
    case InstKind::InsertValue:
      addTyped(Operands);
      return I.Kind == InstKind::ExtractValue ? ExtractValueCode
                                              : InsertValueCode;
    case InstKind::ExtractElement:
      addTyped(Operands);
      return ExtractElementCode;
    case InstKind::InsertElement:
    case InstKind::ShuffleVector:
      addPair(Operands);
      addTyped(Operands[2]);
      return I.Kind == InstKind::InsertElement ? InsertElementCode
                                               : ShuffleCode;
    default:
      return isTerminator(I.Kind) ? addTerminator(I, Operands)
                                  : addMemoryInstruction(I, Operands);
    }
  }

  BodyCode addCall(const Instruction &I, Span<Value> Operands) {
    TypeId Signature = signatureOf(Operands);
    W.addOptional(I.Attributes);
    W.add(StatesSignatureBit |
          uint32_t(I.CallingConvention) << ConventionShift |
          (I.has(MustTail) ? MustTailBit | TailBit
           : I.has(Tail)   ? uint32_t(TailBit)
                           : 0));
    W.addType(Signature);
    addTyped(Operands.back());
    Span<TypeId> Parameters = M.Types.elements(Signature).dropFront();
    for (size_t N = 0; N != Parameters.size(); ++N) {
      Value V = Operands[N];
      if (!isMetadata(Parameters[N]))
        addValue(V);
      else
        addNumber(V.is<MetadataId>() ? W.Metadata[V.as<MetadataId>()]
                                     : WrappedNumbers[V.key()]);
    }
    addTyped(Operands.dropFront(Parameters.size()).dropBack());
    return CallCode;
  }

  BodyCode addTerminator(const Instruction &I, Span<Value> Operands) {
    switch (I.Kind) {
    case InstKind::Ret:
      addTyped(Operands);
      return RetCode;
    case InstKind::Br:
      for (Value Target : Operands.dropFront(Operands.size() > 1))
        addBlock(Target);
      if (Operands.size() > 1)
        addValue(Operands[0]);
      return BrCode;
    case InstKind::Switch:
      W.addType(typeOf(Operands[0]));
      addValue(Operands[0]);
      addBlock(Operands[1]);
      for (size_t N = 2; N < Operands.size(); N += 2) {
        W.add(L.numberOf(Operands[N]));
        addBlock(Operands[N + 1]);
      }
      return SwitchCode;
    default:
      return UnreachableCode;
    }
  }

  BodyCode addMemoryInstruction(const Instruction &I, Span<Value> Operands) {
    bool IsAtomic = I.Order != Ordering::NotAtomic;
    auto AddAccess = [&] {
      W.add({I.Align.Code, I.has(Volatile)});
      if (IsAtomic)
        addOrdering(I);
    };
    switch (I.Kind) {
    case InstKind::Alloca:
      W.addType(M.Types.pointee(I.Type));
      W.addType(typeOf(Operands[0]));
      W.add({L.numberOf(Operands[0]),
             StatesContentBit | (I.has(InAlloca) ? uint32_t(InAllocaBit) : 0) |
                 I.Align.Code});
      return AllocaCode;
    case InstKind::GetElementPtr:
      W.add(I.has(InBounds));
      W.addType(M.Types.pointee(typeOf(Operands[0])));
      addTyped(Operands);
      return AddressCode;
    case InstKind::Load:
      addTyped(Operands);
      W.addType(I.Type);
      AddAccess();
      return IsAtomic ? AtomicLoadCode : LoadCode;
    case InstKind::Store:
      addTyped({Operands[1], Operands[0]});
      AddAccess();
      return IsAtomic ? AtomicStoreCode : StoreCode;
    case InstKind::AtomicRMW:
      addPair(Operands);
      W.add({uint64_t(I.Update), I.has(Volatile)});
      addOrdering(I);
      return AtomicRMWCode;
    case InstKind::CmpXchg:
      addTyped(Operands[0]);
      addPair(Operands.dropFront());
      W.add(I.has(Volatile));
      addOrdering(I);
      W.add({uint64_t(I.FailureOrder), I.has(Weak)});
      return CmpXchgCode;
    default:
      addOrdering(I);
      return FenceCode;
    }
  }

  Writer &W;
  const Module &M;
  const Function &F;
  const Body &Code;
  Locals L;
  uint32_t NextNumber;
  /// By the values' keys.
  std::unordered_map<uint32_t, uint32_t> WrappedNumbers;
  Location LastLocation;
};

} // namespace

BitWriter::Abbreviations getBodyAbbreviations(const Writer &W) {
  constexpr Field N = AnyNumber;
  const Field AnyType = W.anyType();
  return {{literal(CallCode), literal(0), literal(StatesSignatureBit), AnyType,
           ListOf, N},
          {literal(ExtractValueCode), N, bits(3)},
          {literal(BinaryCode), N, N, bits(4)},
          {literal(BinaryCode), N, N, bits(4), bits(5)},
          {literal(CastCode), N, AnyType, bits(4)},
          {literal(LoadCode), N, AnyType, bits(3), bits(1)},
          {literal(StoreCode), N, N, bits(3), bits(1)},
          {literal(AddressCode), bits(1), AnyType, ListOf, N},
          {literal(CompareCode), ListOf, N},
          {literal(BrCode), ListOf, N},
          {literal(RetCode)},
          {literal(LocationCode), N, N, N, N}};
}

void writeBody(Writer &W, const Function &F) { BodyWriter(W, F).write(); }

} // namespace dxilgen::code
