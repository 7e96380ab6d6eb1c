// A block of constants, in the module or in a function.

#include "Operators.h"
#include "dxilgen/Core/Code/Typing.h"

namespace dxilgen::code {

namespace {

enum ConstantCode : unsigned {
  SetTypeCode = 1,
  NullCode = 2,
  UndefCode = 3,
  IntegerCode = 4,
  WideIntegerCode = 5,
  FloatCode = 6,
  AggregateCode = 7,
  StringCode = 8,
  TerminatedStringCode = 9,
  BinaryCode = 10,
  CastCode = 11,
  AddressCode = 12,
  SelectCode = 13,
  ExtractElementCode = 14,
  InsertElementCode = 15,
  ShuffleCode = 16,
  CompareCode = 17,
  ResizingShuffleCode = 19,
  InBoundsAddressCode = 20,
  DataCode = 22,
};

/// A constant may name one that comes later, so those with operands are made
/// at the end of the block.
class ConstantReader {
public:
  explicit ConstantReader(Reader &R)
      : R(R), Types(R.M.Types), Constants(R.M.Constants),
        Current(Types.getInteger(32)) {}

  void read(Extent B) {
    R.readBlock(B, [&](uint64_t Code) {
      if (Code == SetTypeCode)
        Current = R.nextDataType();
      else
        R.Values.push_back({readRecord(Code), Current});
    });
    auto ForEachWaiting = [&](const Record &Each, auto Visit) {
      for (Operand O : Operands[Each.Operands])
        if (O.Number < R.Values.size() &&
            R.Values[O.Number].V.is<PlaceholderId>())
          Visit(R.Values[O.Number].V.index());
    };
    R.defineInOrder(Records, ForEachWaiting,
                    [&](const Record &Each) { define(Each); });
  }

private:
  struct Operand {
    uint64_t Number;
    /// Nothing if the record does not say.
    TypeId Type;
  };
  struct Record {
    /// For an aggregate, its kind is Unreachable.
    Instruction Like;
    Range Operands;
    uint32_t Number;
    BitReader::Place Where;
  };

  Value mismatch() {
    R.fail("the constant does not fit its type");
    return {};
  }

  Value readRecord(uint64_t Code) {
    const Type &Own = Types[Current];
    switch (Code) {
    case NullCode:
      return Constants.getZero(Types, Current);
    case UndefCode:
      return Constants.getUndef(Current);
    case IntegerCode:
      return Own.is(TypeClass::Integer)
                 ? Constants.getScalar(Types, Current, unfoldSign(R.next()))
                 : mismatch();
    case FloatCode:
      return Own.isFloat() ? Constants.getScalar(Types, Current, R.next())
                           : mismatch();
    case WideIntegerCode:
      return readWideInteger();
    case StringCode:
    case TerminatedStringCode:
    case DataCode:
      return readData(Code == TerminatedStringCode);
    default:
      return readComposite(Code);
    }
  }

  Value readWideInteger() {
    if (!Types[Current].is(TypeClass::Integer))
      return mismatch();
    std::vector<uint64_t> Words((Types[Current].Number + 63) / 64);
    for (uint64_t &Word : Words)
      Word = unfoldSign(R.nextOrZero());
    return Words.size() == 1 ? Constants.getScalar(Types, Current, Words[0])
                             : Constants.getData(Types, Current, Words);
  }

  Value readData(bool AddsZero) {
    Span<uint64_t> Given = R.rest();
    std::vector<uint64_t> Numbers(Given.begin(), Given.end());
    if (AddsZero)
      Numbers.push_back(0);
    TypeId Element = Types.member(Current, 0);
    if (!Element || Types[Current].is(TypeClass::Struct) ||
        !Types[Element].width() ||
        Numbers.size() != Types.countMembers(Current))
      return mismatch();
    if (canBeData(Types, Current))
      return Constants.getData(Types, Current, Numbers);
    std::vector<Value> Members;
    Members.reserve(Numbers.size());
    for (uint64_t Bits : Numbers)
      Members.emplace_back(Constants.getScalar(Types, Element, Bits));
    return Constants.getAggregate(Types, Current, Members);
  }

  void take(TypeId T = {}) { Taken.push_back({R.next(), T}); }
  void takeTyped() { take(R.nextType()); }

  Value readComposite(uint64_t Code) {
    Instruction Like(InstKind::Unreachable, Current);
    Taken.clear();
    if (Code != AggregateCode) {
      readExpression(Code, Like);
    } else if (Types.countMembers(Current) != R.remaining() ||
               !(Types[Current].isAggregate() ||
                 Types[Current].is(TypeClass::Vector))) {
      mismatch();
    } else {
      while (R.remaining())
        take(Types.member(Current, Taken.size()));
    }
    Records.push_back(
        {Like, Operands.add(Taken), uint32_t(R.Values.size()), R.Here});
    return PlaceholderId(uint32_t(Records.size() - 1));
  }

  void readExpression(uint64_t Code, Instruction &Like) {
    auto TakeAll = [&](InstKind Kind, std::initializer_list<bool> AreTyped) {
      Like.Kind = Kind;
      for (bool IsTyped : AreTyped)
        take(IsTyped ? R.nextType() : TypeId());
    };
    switch (Code) {
    case BinaryCode: {
      uint64_t Operator = R.next();
      TakeAll(InstKind::Add, {false, false});
      return readBinary(R, Operator, Current, Like);
    }
    case CastCode:
      readCast(R, Like);
      return takeTyped();
    case CompareCode:
      TakeAll(InstKind::ICmp, {true, false});
      return readComparison(R, Taken[0].Type, Like);
    case AddressCode:
    case InBoundsAddressCode:
      Like.Kind = InstKind::GetElementPtr;
      Like.Flags = Code == InBoundsAddressCode ? InBounds : 0;
      // The pointer's type gives the pointee too.
      if (R.remaining() % 2)
        R.nextType();
      while (R.remaining())
        takeTyped();
      return;
    case SelectCode:
      return TakeAll(InstKind::Select, {false, false, false});
    case ExtractElementCode:
      return TakeAll(InstKind::ExtractElement, {true, R.remaining() > 3});
    case InsertElementCode:
      return TakeAll(InstKind::InsertElement,
                     {false, false, R.remaining() > 3});
    case ShuffleCode:
    case ResizingShuffleCode:
      return TakeAll(InstKind::ShuffleVector,
                     {Code == ResizingShuffleCode, false, false});
    default:
      return R.refuse("constant in DXIL with the code", Code);
    }
  }

  void define(const Record &Each) {
    std::vector<TypedValue> Typed;
    std::vector<Value> Parts;
    unsigned Below = 0;
    for (auto [Number, T] : Operands[Each.Operands]) {
      Value V = Parts.emplace_back(Typed.emplace_back(R.getValue(Number, T)).V);
      if (!V.is<ConstantId>() && !V.isGlobal())
        return R.fail("value " + std::to_string(Number) + " is no constant");
      if (V.is<ConstantId>() && V.index() < R.ConstantDepths.size())
        Below = std::max<unsigned>(Below, R.ConstantDepths[V.index()]);
    }
    const Instruction &Like = Each.Like;
    bool IsAggregate = Like.Kind == InstKind::Unreachable;
    if (!IsAggregate && !isCast(Like.Kind) &&
        inferType(R.M, R.M.Types, Like.Kind, Typed) != Like.Type)
      return R.fail("the operands do not fit this " +
                    std::string(getName(Like.Kind)));
    ConstantId New = IsAggregate
                         ? Constants.getAggregate(Types, Like.Type, Parts)
                         : Constants.getExpression(Like, Parts);
    R.Values[Each.Number].V = New;
    if (!Constants.operands(New).empty())
      R.setDepth(R.ConstantDepths, New.Index, Below);
  }

  Reader &R;
  TypeTable &Types;
  ConstantTable &Constants;
  TypeId Current;
  std::vector<Record> Records;
  Lists<Operand> Operands;
  std::vector<Operand> Taken;
};

ConstantCode addExpression(Writer &W, const Constant &C, Span<Value> Operands) {
  // Adds the operands, and before each whose bit is set, its type.
  auto AddAll = [&](uint64_t AreTyped) {
    for (size_t I = 0; I != Operands.size(); ++I) {
      if (AreTyped >> std::min<size_t>(I, 63) & 1)
        W.addType(W.M.typeOf(Operands[I]));
      W.add(W.numberOf(Operands[I]));
    }
  };
  if (isBinary(C.Operation)) {
    W.add(getBinaryCode(C.Operation));
    AddAll(0);
    addFlags(W, C.Flags);
    return BinaryCode;
  }
  if (isCast(C.Operation)) {
    W.add(getCastCode(C.Operation));
    AddAll(0b1);
    return CastCode;
  }
  switch (C.Operation) {
  case InstKind::GetElementPtr:
    W.addType(W.M.Types.pointee(W.M.typeOf(Operands[0])));
    AddAll(UINT64_MAX);
    return C.Flags & InBounds ? InBoundsAddressCode : AddressCode;
  case InstKind::Select:
    AddAll(0);
    return SelectCode;
  case InstKind::ExtractElement:
    AddAll(0b11);
    return ExtractElementCode;
  case InstKind::InsertElement:
    AddAll(0b100);
    return InsertElementCode;
  case InstKind::ShuffleVector: {
    bool Resizes = W.M.typeOf(Operands[0]) != C.Type;
    AddAll(Resizes);
    return Resizes ? ResizingShuffleCode : ShuffleCode;
  }
  default:
    AddAll(0b1);
    W.add(uint64_t(C.Test));
    return CompareCode;
  }
}

ConstantCode addConstant(Writer &W, ConstantId Id) {
  const Constant &C = W.M.Constants[Id];
  const Type &Own = W.M.Types[C.Type];
  switch (C.Kind) {
  case ConstantKind::Undef:
    return UndefCode;
  case ConstantKind::Zero:
    return NullCode;
  case ConstantKind::Scalar:
    if (!C.Bits)
      return NullCode;
    W.add(Own.isFloat() ? C.Bits : foldSign(extendSign(C.Bits, Own.width())));
    return Own.isFloat() ? FloatCode : IntegerCode;
  case ConstantKind::Data:
    for (uint64_t Number : W.M.Constants.data(Id))
      W.add(Own.width() ? foldSign(int64_t(Number)) : Number);
    if (Own.width())
      return WideIntegerCode;
    return Own.is(TypeClass::Array) &&
                   W.M.Types[W.M.Types.member(C.Type, 0)].width() == 8
               ? StringCode
               : DataCode;
  case ConstantKind::Aggregate:
    for (Value Member : W.M.Constants.operands(Id))
      W.add(W.numberOf(Member));
    return AggregateCode;
  case ConstantKind::Expression:
    break;
  }
  return addExpression(W, C, W.M.Constants.operands(Id));
}

} // namespace

void readConstants(Reader &R, Extent B) { ConstantReader(R).read(B); }

void writeConstants(Writer &W) {
  if (!W.Constants.size())
    return;
  W.enter(Block::Constants, {{literal(SetTypeCode), W.anyType()},
                             {literal(IntegerCode), {Field::VBR, 8}},
                             {literal(FloatCode), bits(32)},
                             {literal(NullCode)},
                             {literal(UndefCode)},
                             {literal(AggregateCode), ListOf, AnyNumber},
                             {literal(StringCode), ListOf, AsciiByte},
                             {literal(StringCode), ListOf, AnyByte}});
  TypeId Current;
  for (ConstantId C : W.Constants) {
    if (TypeId Own = W.M.Constants[C].Type;
        Own != std::exchange(Current, Own)) {
      W.addType(Own);
      W.write(SetTypeCode);
    }
    W.write(addConstant(W, C));
  }
  W.exit();
}

} // namespace dxilgen::code
