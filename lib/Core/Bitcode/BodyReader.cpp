// Reads a function's block.

#include "BodyRecords.h"
#include "Operators.h"
#include "dxilgen/Core/Code/Typing.h"

namespace dxilgen::code {

namespace {

class BodyReader {
public:
  BodyReader(Reader &R, Function &F)
      : R(R), Types(R.M.Types), F(F), Code(F.Code) {}

  void read(Extent B) {
    const size_t NumModuleValues = R.Values.size();
    Span<TypeId> Parameters = R.M.signatureOf(F).dropFront();
    R.Here = {B.Kind, 0, B.Start};
    End = B.End;
    if (!R.spend(Parameters.size()))
      return;
    for (uint32_t N = 0; N != Parameters.size(); ++N)
      R.Values.push_back({ArgumentId(N), Parameters[N]});
    R.readBlock(
        B, [&](uint64_t Record) { readRecord(Record); },
        [&](Extent Inner) { readInner(Inner); });
    if (Current || !NumBlocks || Code.countBlockIds() != NumBlocks)
      R.fail("the function does not end with the last of its " +
             std::to_string(NumBlocks) + " blocks");
    resolve();
    R.Values.resize(NumModuleValues);
    R.OwnMetadata.clear();
  }

private:
  /// A use of a value that may be defined further on.
  struct Forward {
    uint32_t Number;
    TypeId Type;
    BitReader::Place Where;
  };

  void readInner(Extent B) {
    switch (B.Kind) {
    case Block::Constants:
      return readConstants(R, B);
    case Block::Symbols:
      return readSymbols(R, B, &F);
    case Block::Attachments:
      return readAttachments(R, B, F, Doubled);
    case Block::UseOrders:
      return readUseOrders(R, B, F);
    case Block::Metadata:
      return readOwnMetadata(
          R, B, [&](uint32_t Number, TypeId T) { return get(Number, T).V; });
    default:
      return;
    }
  }

  void resolve() {
    std::vector<Value> Found;
    for (auto [Number, T, Where] : Forwards) {
      R.Here = Where;
      Found.push_back(R.getValue(Number, T).V);
    }
    if (!Found.empty())
      Code.mapOperands([&](Value V) {
        return V.is<PlaceholderId>() ? Found[V.index()] : V;
      });
  }

  //===--- Operands -------------------------------------------------------===//

  TypedValue get(uint32_t Number, TypeId T) {
    return Number < R.Values.size() ? R.getValue(Number, T) : await(Number, T);
  }

  TypedValue await(uint32_t Number, TypeId T) {
    if (!Types[T].holdsData())
      R.fail("an operand's type is one that no value can have");
    Forwards.push_back({Number, T, R.Here});
    return {PlaceholderId(uint32_t(Forwards.size() - 1)), T};
  }

  uint32_t toNumber(uint64_t Given) const {
    return uint32_t(R.IsRelative ? R.Values.size() - Given : Given);
  }

  /// Each of these adds an operand, and gives its type.
  TypeId push(TypedValue Operand) {
    Operands.push_back(Operand);
    return Operand.Type;
  }
  TypeId take(TypeId T) {
    return push(get(toNumber(R.next()), T ? T : TypeTable::Void));
  }
  /// The type follows, if the value is not yet known.
  TypedValue nextTyped() {
    uint32_t Number = toNumber(R.next());
    return Number < R.Values.size() ? R.Values[Number]
                                    : await(Number, R.nextType());
  }
  TypeId takeTyped() { return push(nextTyped()); }

  void takeBlock() {
    uint64_t Number = R.next();
    if (Number >= NumBlocks)
      R.refuse("block", Number);
    Operands.push_back({BlockId(uint32_t(Number) & Value::MaxIndex), {}});
  }

  void takeMembers() {
    for (uint64_t Position : R.rest())
      Operands.push_back(
          {MemberId(R.atMost(Position, Value::MaxIndex, "member")), {}});
  }

  /// In some libraries DXC passes a value of the wrong type. It cannot read
  /// that itself, but the IR can hold it.
  void takeArgument(TypeId Parameter) {
    uint32_t Number = toNumber(R.next());
    push(Number < R.Values.size() ? R.Values[Number]
                                  : await(Number, Parameter));
  }

  void takeMetadata() {
    uint32_t Number = toNumber(R.next());
    if (Number < R.NumMetadata)
      Operands.push_back({MetadataId(Number), {}});
    else if (Number - R.NumMetadata < R.OwnMetadata.size())
      Operands.push_back({R.OwnMetadata[Number - R.NumMetadata], {}});
    else
      R.refuse("metadata", Number);
  }

  void readOrdering(Instruction &I) {
    I.Order = nextOrdering();
    I.Flags |= R.next() ? 0 : SingleThread;
  }

  Ordering nextOrdering() {
    // naga writes 7 for the strongest, and LLVM takes any larger number so.
    uint64_t Number =
        std::min(R.next(), uint64_t(Ordering::SequentiallyConsistent));
    if (!Number)
      R.fail("an atomic instruction needs an ordering");
    return Ordering(Number);
  }

  //===--- Records --------------------------------------------------------===//

  void readRecord(uint64_t Record) {
    if (Record == CountBlocksCode) {
      NumBlocks = NumBlocks ? NumBlocks : R.next();
      return;
    }
    if (Record == LocationCode || Record == SameLocationCode)
      return readLocation(Record == LocationCode);

    Instruction I(InstKind::Unreachable, {});
    Operands.clear();
    readInstruction(Record, I);
    if (R.failed())
      return;
    if (isTerminator(I.Kind))
      I.Type = TypeTable::Void;
    else if (!I.Type)
      I.Type = inferType(R.M, R.M.Types, I.Kind, Operands);
    if (!I.Type)
      return R.fail("the operands do not fit this " +
                    std::string(getName(I.Kind)));
    append(I);
    if (std::exchange(IsDoubled, false))
      extractFirstMember();
  }

  /// It takes the last result's number.
  void extractFirstMember() {
    Doubled.push_back(Last.Index - uint32_t(Doubled.size()));
    Operands = {R.Values.back(), {MemberId(0), {}}};
    R.Values.pop_back();
    append({InstKind::ExtractValue, Types.member(Operands[0].Type, 0)});
  }

  /// Doubling would leave up to half of the memory unused. What has been read
  /// shows about how much the rest of the block holds.
  void makeRoom() {
    constexpr uint64_t Sample = 32, UsualBits = 32, UsualOperands = 4;
    constexpr double LeastGrowth = 1.25, MostGrowth = 8, Margin = 1.05;
    if (!Last) {
      Start = R.Here.Bit;
      Room = std::min(Sample, (End - Start) / UsualBits + 1);
      return Code.reserve(Room, UsualOperands * Room);
    }
    double Estimate =
        Margin * double(End - Start) / double(R.Here.Bit - Start + 1);
    // The last step is the large one, since old and new memory overlap.
    double Growth =
        Estimate <= MostGrowth ? Estimate : std::min(Estimate / 4, MostGrowth);
    Growth = std::max(Growth, LeastGrowth);
    uint64_t Count = std::exchange(Room, uint64_t(double(Room) * Growth) + 1);
    Code.reserve(Room, size_t(double(NumOperands) * Growth));
    if (Room - Count > R.Values.size())
      R.Values.reserve(R.Values.size() + Room - Count);
  }

  void append(const Instruction &I) {
    if (Code.countInstIds() == Room)
      makeRoom();
    NumOperands += Operands.size();
    if (!Current)
      Current = Code.addBlock();
    Plain.clear();
    for (TypedValue Operand : Operands)
      Plain.push_back(Operand.V);
    Last = Code.append(Current, I, Plain);
    if (I.Type != TypeTable::Void)
      R.Values.push_back({Last, I.Type});
    if (isTerminator(I.Kind))
      Current = {};
  }

  void readLocation(bool IsNew) {
    if (!Last)
      return R.fail("a location follows no instruction");
    if (IsNew) {
      auto NextNode = [&] {
        uint64_t Number = R.next();
        return Number ? R.getNode(Number - 1) : MetadataId();
      };
      Location Where{uint32_t(R.next()), uint32_t(R.next()), NextNode(),
                     NextNode()};
      LastLocation =
          Where.Scope ? R.M.Metadata.addLocation(Where) : MetadataId();
    }
    Code[Last].Location = LastLocation;
  }

  /// Sets the type only where the record states it.
  void readInstruction(uint64_t Record, Instruction &I) {
    switch (Record) {
    case CallCode:
      return readCall(I);
    case BinaryCode: {
      TypeId T = take(takeTyped());
      return readBinary(R, R.next(), T, I);
    }
    case CompareCode:
    case OldCompareCode:
      return readComparison(R, take(takeTyped()), I);
    case CastCode:
      takeTyped();
      I.Type = R.nextDataType();
      return readCast(R, I);
    case SelectCode:
    case OldSelectCode:
      I.Kind = InstKind::Select;
      take(takeTyped());
      Record == SelectCode ? takeTyped() : take(Types.getInteger(1));
      std::rotate(Operands.begin(), Operands.end() - 1, Operands.end());
      return;
    case PhiCode:
      return readPhi(I);
    case ExtractValueCode:
    case InsertValueCode:
      I.Kind = Record == InsertValueCode ? InstKind::InsertValue
                                         : InstKind::ExtractValue;
      takeTyped();
      if (Record == InsertValueCode)
        takeTyped();
      return takeMembers();
    case ExtractElementCode:
      I.Kind = InstKind::ExtractElement;
      takeTyped();
      takeTyped();
      return;
    case InsertElementCode:
      I.Kind = InstKind::InsertElement;
      take(Types.scalar(takeTyped()));
      takeTyped();
      return;
    case ShuffleCode:
      I.Kind = InstKind::ShuffleVector;
      take(takeTyped());
      takeTyped();
      return;
    case RetCode:
    case BrCode:
    case SwitchCode:
    case UnreachableCode:
      return readTerminator(Record, I);
    default:
      return readMemoryInstruction(Record, I);
    }
  }

  void readCall(Instruction &I) {
    I.Kind = InstKind::Call;
    I.Attributes =
        R.getOptional(R.M.AttributeLists, R.next(), "list of attributes");
    uint64_t Bits = R.next();
    I.CallingConvention =
        R.atMost<uint8_t>(Bits >> ConventionShift & ConventionMask, UINT8_MAX,
                          "calling convention");
    I.Flags = Bits & MustTailBit ? MustTail : Bits & TailBit ? Tail : 0;
    TypeId Explicit = Bits & StatesSignatureBit ? R.nextType() : TypeId();
    TypedValue Callee = nextTyped();
    TypeId Signature = Types.pointee(Callee.Type);
    if (!Signature || !Types[Signature].is(TypeClass::Function) ||
        (Explicit && Explicit != Signature))
      return R.fail("the callee is no function of the call's type");
    for (TypeId Parameter : Types.elements(Signature).dropFront()) {
      if (Types[Parameter].is(TypeClass::Metadata))
        takeMetadata();
      else
        takeArgument(Parameter);
      if (R.failed())
        return;
    }
    while (Types[Signature].IsVarArg && R.remaining())
      takeTyped();
    push(Callee);
    I.Type = Types.elements(Signature)[0];
  }

  void readPhi(Instruction &I) {
    I.Kind = InstKind::Phi;
    I.Type = R.nextDataType();
    while (R.remaining()) {
      uint64_t Given = R.next();
      push(get(toNumber(R.IsRelative ? unfoldSign(Given) : Given), I.Type));
      takeBlock();
    }
  }

  void readTerminator(uint64_t Record, Instruction &I) {
    if (Record == RetCode) {
      I.Kind = InstKind::Ret;
      if (R.remaining())
        takeTyped();
    } else if (Record == BrCode) {
      I.Kind = InstKind::Br;
      takeBlock();
      if (!R.remaining())
        return;
      takeBlock();
      take(Types.getInteger(1));
      std::rotate(Operands.begin(), Operands.end() - 1, Operands.end());
    } else if (Record == SwitchCode) {
      I.Kind = InstKind::Switch;
      TypeId T = take(R.nextDataType());
      takeBlock();
      while (R.remaining()) {
        push(R.getValue(R.next(), T));
        if (!Operands.back().V.is<ConstantId>() ||
            !Types[T].is(TypeClass::Integer))
          R.fail("a case must be a constant integer");
        takeBlock();
      }
    }
  }

  void readMemoryInstruction(uint64_t Record, Instruction &I) {
    switch (Record) {
    case AllocaCode:
      return readAlloca(I);
    case AddressCode:
    case OldAddressCode:
    case OldInBoundsAddressCode:
      return readAddress(Record, I);
    case LoadCode:
    case AtomicLoadCode: {
      I.Kind = InstKind::Load;
      TypeId Pointer = takeTyped();
      if (R.remaining() % 2 && R.nextType() != Types.pointee(Pointer))
        R.fail("the load's type is not its pointer's");
      return readAccess(I, Record == AtomicLoadCode);
    }
    case StoreCode:
    case AtomicStoreCode:
    case OldStoreCode:
    case OldAtomicStoreCode:
      I.Kind = InstKind::Store;
      takePointerAndValue(Record == StoreCode || Record == AtomicStoreCode);
      std::swap(Operands[0], Operands[1]);
      return readAccess(I, Record == AtomicStoreCode ||
                               Record == OldAtomicStoreCode);
    case AtomicRMWCode:
      I.Kind = InstKind::AtomicRMW;
      takePointerAndValue(false);
      I.Update = R.atMost(R.next(), AtomicOp::UMin, "atomic operation");
      I.Flags = R.next() ? Volatile : 0;
      return readOrdering(I);
    case CmpXchgCode:
    case OldCmpXchgCode:
      return readExchange(I, Record == CmpXchgCode);
    case FenceCode:
      I.Kind = InstKind::Fence;
      return readOrdering(I);
    default:
      return R.refuse("instruction in DXIL with the code", Record);
    }
  }

  TypeId takePointerAndValue(bool IsValueTyped) {
    TypeId Pointer = takeTyped();
    return IsValueTyped ? takeTyped() : take(Types.pointee(Pointer));
  }

  void readAccess(Instruction &I, bool IsAtomic) {
    I.Align = R.getAlignment(R.next());
    I.Flags = R.next() ? Volatile : 0;
    if (IsAtomic)
      readOrdering(I);
  }

  void readExchange(Instruction &I, bool IsValueTyped) {
    I.Kind = InstKind::CmpXchg;
    take(takePointerAndValue(IsValueTyped));
    I.Flags = R.next() ? Volatile : 0;
    readOrdering(I);
    // Mesa leaves the rest out. A failure is then ordered as a load can be, and
    // the result is only the value that was found.
    I.FailureOrder = R.remaining()                         ? nextOrdering()
                     : I.Order == Ordering::Release        ? Ordering::Monotonic
                     : I.Order == Ordering::AcquireRelease ? Ordering::Acquire
                                                           : I.Order;
    IsDoubled = !R.remaining();
    I.Flags |= R.nextOrZero() ? Weak : 0;
  }

  void readAlloca(Instruction &I) {
    I.Kind = InstKind::Alloca;
    TypeId Explicit = R.nextDataType(), OfSize = R.nextDataType();
    push(get(uint32_t(R.next()), OfSize));
    uint64_t Bits = R.next();
    I.Align = R.getAlignment(Bits & AlignmentMask);
    I.Flags = Bits & InAllocaBit ? InAlloca : 0;
    TypeId Content =
        Bits & StatesContentBit ? Explicit : Types.pointee(Explicit);
    if (!Content || !Types[Content].holdsData())
      return R.fail("no alloca can have this type");
    I.Type = Types.getPointer(Content);
  }

  void readAddress(uint64_t Record, Instruction &I) {
    I.Kind = InstKind::GetElementPtr;
    bool IsInBounds =
        Record == AddressCode ? R.next() : Record == OldInBoundsAddressCode;
    I.Flags = IsInBounds ? InBounds : 0;
    TypeId Explicit = Record == AddressCode ? R.nextType() : TypeId();
    TypeId Pointer = takeTyped();
    if (Explicit && Explicit != Types.pointee(Pointer))
      R.fail("the getelementptr's type is not its pointer's");
    while (R.remaining())
      takeTyped();
  }

  Reader &R;
  TypeTable &Types;
  Function &F;
  Body &Code;
  uint64_t NumBlocks = 0;
  /// For makeRoom: the bits that the instructions lie in, how many of those
  /// fit, and their operands so far.
  uint64_t Start = 0, End = 0, Room = 0, NumOperands = 0;
  /// Nothing after a terminator.
  BlockId Current;
  InstId Last;
  MetadataId LastLocation;
  std::vector<Forward> Forwards;
  /// The numbers of the records that were read as two instructions.
  std::vector<uint32_t> Doubled;
  bool IsDoubled = false;
  /// Of the instruction that is being read.
  std::vector<TypedValue> Operands;
  std::vector<Value> Plain;
};

} // namespace

void readBody(Reader &R, Extent B, Function &F) { BodyReader(R, F).read(B); }

} // namespace dxilgen::code
