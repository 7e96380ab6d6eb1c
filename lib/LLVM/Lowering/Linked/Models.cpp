// Translates the operations of a library's shader model to an earlier one.

#include "Linked.h"
#include "Lowering/Memory/Chunks.h"
#include "Lowering/Prepare/Prepare.h"
#include "dxilgen/IR/OpChecks.h"
#include "dxilgen/IR/OpViews.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/InstIterator.h"
#include <numeric>

using namespace llvm;
using namespace dxilgen;

namespace {

/// One access to a raw or a structured buffer, of any number of scalars.
class RawAccess {
public:
  RawAccess(OpEmitter &E, OperationView Op, Type *Scalar)
      : E(E), Handle(Op.operand(0)), Index(Op.operand(1)),
        Within(Op.operand(2)),
        Alignment(Op.operand(Op.property().Operands.size() - 1)),
        Scalar(Scalar), HasRawForm(E.Info.hasModel(2)),
        Word(Scalar->getScalarSizeInBits() == 64 && !E.Info.hasModel(3)
                 ? E.getInt32Ty()
                 : Scalar) {}

  /// The status follows the scalars.
  Values load(unsigned Count);
  void store(ArrayRef<Value *> Scalars);

private:
  /// The operands up to the coordinates, for the word \p First.
  Values getAddress(unsigned First);
  Value *getAlignment(unsigned First);

  OpEmitter &E;
  Value *Handle, *Index, *Within, *Alignment;
  Type *Scalar;
  const bool HasRawForm;
  Type *Word;
};

} // namespace

constexpr unsigned WordsPerAccess = 4;

Values RawAccess::getAddress(unsigned First) {
  Values Operands{Handle, Index, Within};
  // A raw buffer has one coordinate.
  Value *&Bytes = Operands[isa<UndefValue>(Within) ? 1 : 2];
  Bytes = E.createOnce(Instruction::Add, Bytes,
                       E.getInt32(First * getByteSize(Word)));
  return Operands;
}

Value *RawAccess::getAlignment(unsigned First) {
  auto *Given = dyn_cast<ConstantInt>(Alignment);
  return Given && First
             ? E.getInt32(MinAlign(Given->getZExtValue(),
                                   uint64_t(First) * getByteSize(Word)))
             : Alignment;
}

Values RawAccess::load(unsigned Count) {
  const unsigned NumWords = Count * getByteSize(Scalar) / getByteSize(Word);
  Values Words;
  CallInst *Last = nullptr;
  for (unsigned First = 0; First < NumWords; First += WordsPerAccess) {
    const unsigned Size = std::min(NumWords - First, WordsPerAccess);
    Values Operands = getAddress(First);
    if (HasRawForm)
      Operands.append({E.getInt8((1 << Size) - 1), getAlignment(First)});
    Last = E.call(HasRawForm ? OpCode::RawBufferLoad : OpCode::BufferLoad, Word,
                  Operands);
    E.appendFields(Last, Word, Size, Words);
  }
  Values Result = E.recast(Words, SmallVector<Type *>(Count, Scalar));
  Result.push_back(Last ? E.CreateExtractValue(Last, WordsPerAccess)
                        : E.undefInt32());
  return Result;
}

void RawAccess::store(ArrayRef<Value *> Scalars) {
  const unsigned NumWords =
      Scalars.size() * getByteSize(Scalar) / getByteSize(Word);
  const Values Words = E.recast(Scalars, SmallVector<Type *>(NumWords, Word));
  for (unsigned First = 0; First < NumWords; First += WordsPerAccess) {
    const unsigned Size = std::min(NumWords - First, WordsPerAccess);
    Values Operands = getAddress(First);
    append_range(Operands, ArrayRef(Words).slice(First, Size));
    Operands.append(WordsPerAccess - Size, UndefValue::get(Word));
    Operands.push_back(E.getInt8((1 << Size) - 1));
    if (HasRawForm)
      Operands.push_back(getAlignment(First));
    E.call(HasRawForm ? OpCode::RawBufferStore : OpCode::BufferStore, Word,
           Operands);
  }
}

static Values getLanes(OpEmitter &E, Value *Vector) {
  Values Lanes;
  for (unsigned I = 0; I != countElements(Vector->getType()); ++I)
    Lanes.push_back(E.CreateExtractElement(Vector, I));
  return Lanes;
}

/// A vector or a struct. What \p Parts lack is undefined.
static Value *assemble(OpEmitter &E, Type *Ty, ArrayRef<Value *> Parts) {
  Value *Whole = UndefValue::get(Ty);
  for (auto [I, Part] : enumerate(Parts))
    Whole = Ty->isVectorTy() ? E.CreateInsertElement(Whole, Part, I)
                             : E.CreateInsertValue(Whole, Part, I);
  return Whole;
}

/// The number of scalars up to the last that the mask names.
static unsigned countMasked(OperationView Op) {
  auto *Mask = dyn_cast<ConstantInt>(Op.findOperand(OperandRole::Mask));
  return std::min(Mask ? Mask->getValue().getActiveBits() : 0, WordsPerAccess);
}

static Value *translateLoad(OpEmitter &E, OperationView Op) {
  Type *Result = Op.call()->getType(), *Data = Result->getStructElementType(0);
  Values Parts =
      RawAccess(E, Op, Data->getScalarType())
          .load(Data->isVectorTy() ? countElements(Data) : countMasked(Op));
  Value *Status = Parts.pop_back_val();
  if (Data->isVectorTy())
    Parts = {assemble(E, Data, Parts)};
  return E.CreateInsertValue(assemble(E, Result, Parts), Status,
                             Result->getStructNumElements() - 1);
}

static void translateStore(OpEmitter &E, OperationView Op) {
  Value *First = Op.operand(3);
  Values Scalars;
  if (First->getType()->isVectorTy())
    Scalars = getLanes(E, First);
  else
    for (unsigned I = 0; I != countMasked(Op); ++I)
      Scalars.push_back(Op.operand(3 + I));
  RawAccess(E, Op, First->getType()->getScalarType()).store(Scalars);
}

static Value *translateQuadVote(OpEmitter &E, QuadVoteOp Vote) {
  const bool IsAll =
      Vote.getOp() == E.getInt8(uint8_t(spec::QuadVoteOpKind::All));
  Value *Own = E.CreateZExt(Vote.getCond(), E.getInt32Ty()), *Votes = Own;
  for (const EnumCase &Other : spec::getEnumInfo(spec::QuadOpKind()).Cases)
    Votes = E.CreateBinOp(IsAll ? Instruction::And : Instruction::Or, Votes,
                          E.call(Own->getType(), OpCode::QuadOp, Own->getType(),
                                 {Own, E.getInt8(Other.Value)}));
  return E.CreateIsNotNull(Votes);
}

static Value *translateDot(OpEmitter &E, OperationView Op) {
  const Values A = getLanes(E, Op.operand(0)), B = getLanes(E, Op.operand(1));
  Value *Sum = E.CreateFMul(A[0], B[0]);
  for (size_t I = 1; I != A.size(); ++I)
    Sum =
        E.call(Sum->getType(), OpCode::FMad, Sum->getType(), {A[I], B[I], Sum});
  return Sum;
}

/// Joins scalars, or structs field by field.
static Value *reduce(OpEmitter &E, Instruction::BinaryOps Op,
                     ArrayRef<Value *> Items) {
  Type *Ty = Items[0]->getType();
  if (!Ty->isStructTy())
    return std::accumulate(
        Items.begin() + 1, Items.end(), Items[0],
        [&](Value *A, Value *B) { return E.CreateBinOp(Op, A, B); });
  Values Fields;
  for (unsigned I = 0; I != Ty->getStructNumElements(); ++I)
    Fields.push_back(reduce(E, Op, map_to_vector(Items, [&](Value *Item) {
                              return E.CreateExtractValue(Item, I);
                            })));
  return assemble(E, Ty, Fields);
}

/// Before shader model 6.9 only floats can be classified. A half is normal in a
/// narrower range.
static Value *classifyHalf(OpEmitter &E, OpCode Test, Value *Half) {
  Value *Float = E.CreateFPExt(Half, E.getFloatTy());
  auto Call = [&](Type *Result, OpCode Op) {
    return E.call(Result, Op, E.getFloatTy(), Float);
  };
  if (Test != OpCode::IsNormal)
    return Call(E.getInt1Ty(), Test);
  Value *IsFinite = Call(E.getInt1Ty(), OpCode::IsFinite);
  Value *Least = ConstantFP::get(E.getFloatTy(), 0x1p-14);
  return E.CreateAnd(
      IsFinite, E.CreateFCmpOGE(Call(E.getFloatTy(), OpCode::FAbs), Least));
}

static bool classifiesHalves(OperationView Op) {
  return is_contained(
             {OpCode::IsNaN, OpCode::IsInf, OpCode::IsFinite, OpCode::IsNormal},
             Op.property().Code) &&
         Op.operand(0)->getType()->getScalarType()->isHalfTy();
}

static Value *callForEachLane(OpEmitter &E, OperationView Op) {
  CallInst &Call = *Op.call();
  Type *Result = Call.getType();
  Values Lanes;
  for (unsigned I = 0; I != countElements(Op.operand(0)->getType()); ++I) {
    Values Operands;
    for (Value *Operand : drop_begin(Call.args()))
      Operands.push_back(Operand->getType()->isVectorTy()
                             ? E.CreateExtractElement(Operand, I)
                             : Operand);
    Lanes.push_back(classifiesHalves(Op)
                        ? classifyHalf(E, Op.property().Code, Operands[0])
                        : E.call(Result->getScalarType(), Op.property().Code,
                                 Operands[0]->getType(), Operands));
    if (auto *New = dyn_cast<Instruction>(Lanes.back()))
      New->copyMetadata(Call);
  }
  // Only WaveMatch gives no vector: the lanes of the wave that match in all.
  return Result->isVectorTy() ? assemble(E, Result, Lanes)
                              : reduce(E, Instruction::And, Lanes);
}

/// Returns the result, or the call itself if it stays. Null if there is none.
static Value *translate(OpEmitter &E, OperationView Op) {
  switch (const OpCode Code = Op.property().Code) {
  case OpCode::RawBufferLoad:
  case OpCode::RawBufferVectorLoad:
    return translateLoad(E, Op);
  case OpCode::RawBufferStore:
  case OpCode::RawBufferVectorStore:
    translateStore(E, Op);
    return nullptr;
  case OpCode::QuadVote:
    return translateQuadVote(E, *QuadVoteOp::match(Op.call()));
  case OpCode::FDot:
    return translateDot(E, Op);
  case OpCode::VectorReduceAnd:
  case OpCode::VectorReduceOr:
    return reduce(
        E, Code == OpCode::VectorReduceAnd ? Instruction::And : Instruction::Or,
        getLanes(E, Op.operand(0)));
  default:
    if (!Op.property().Operands.empty() &&
        Op.operand(0)->getType()->isVectorTy())
      return callForEachLane(E, Op);
    return classifiesHalves(Op) ? classifyHalf(E, Code, Op.operand(0))
                                : Op.call();
  }
}

static bool isInModel(OpEmitter &E, OperationView Op) {
  Expected<OverloadList> Overloads =
      getOverloads(Op.property(), *Op.call()->getCalledFunction());
  Error Lack =
      Overloads ? checkOverloads(Op.property(), *Overloads, E.Info.Target.Model)
                : Overloads.takeError();
  return !errorToBool(std::move(Lack)) &&
         Op.property().Models.contains(E.Info.Target.Model);
}

/// A pixel is a helper if it covers no sample, or has been discarded.
static void translateHelperTests(OpEmitter &E, Function &F,
                                 ArrayRef<CallInst *> Tests) {
  E.SetInsertPointPastAllocas(&F);
  AllocaInst *IsHelper = E.CreateAlloca(E.getInt1Ty());
  E.CreateStore(E.Info.Target.Stage == ShaderStage::Pixel
                    ? E.CreateIsNull(E.call(E.getInt32Ty(), OpCode::Coverage,
                                            E.getInt32Ty(), {}))
                    : E.getFalse(),
                IsHelper);
  auto Read = [&] { return E.CreateLoad(E.getInt1Ty(), IsHelper); };
  for (Instruction &I : instructions(F))
    if (auto Discard = DiscardOp::match(I)) {
      E.moveTo(&I);
      E.CreateStore(E.CreateOr(Read(), Discard->getCondition()), IsHelper);
    }
  for (CallInst *Test : Tests) {
    E.moveTo(Test);
    Test->replaceAllUsesWith(Read());
    Test->eraseFromParent();
  }
  promoteToValues(F, IsHelper);
}

void dxilgen::translateOperations(OpEmitter &E, Function &F) {
  SmallVector<CallInst *> HelperTests;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto Op = OperationView::match(I, E.Table);
    if (!Op || E.failed() || isInModel(E, *Op))
      continue;
    if (Op->property().Code == OpCode::IsHelperLane && !E.Info.isLibrary())
      HelperTests.push_back(cast<CallInst>(&I));
    E.moveTo(&I);
    if (Value *New = translate(E, *Op); New != &I) {
      if (New)
        I.replaceAllUsesWith(New);
      I.eraseFromParent();
    }
  }
  if (!HelperTests.empty())
    translateHelperTests(E, F, HelperTests);
}
