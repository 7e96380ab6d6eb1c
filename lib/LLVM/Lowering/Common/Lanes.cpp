// Splits the instructions that move or compute lanes.

#include "Lanes.h"
#include "DebugRecords.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace dxilgen;

void Lanes::disassemble(Value *Whole, Values &Out) {
  Type *Ty = Whole->getType();
  if (!isCompound(Ty))
    return Out.push_back(Whole);
  if (!E.Facts.countLanes(Ty))
    return;
  for (uint64_t I = 0, N = countElements(Ty); I != N; ++I)
    disassemble(Ty->isVectorTy() ? E.CreateExtractElement(Whole, E.getInt32(I))
                                 : E.CreateExtractValue(Whole, I),
                Out);
}

Value *Lanes::assemble(Type *Ty, ArrayRef<Value *> &From) {
  if (!isCompound(Ty))
    return From.consume_front();
  Value *Whole = PoisonValue::get(Ty);
  if (!E.Facts.countLanes(Ty))
    return Whole;
  for (uint64_t I = 0, N = countElements(Ty); I != N; ++I) {
    Value *Part = assemble(getElement(Ty, I), From);
    if (!isa<UndefValue>(Part))
      Whole = Ty->isVectorTy()
                  ? E.CreateInsertElement(Whole, Part, E.getInt32(I))
                  : E.CreateInsertValue(Whole, Part, I);
  }
  return Whole;
}

ArrayRef<Value *> Lanes::get(Value *V) {
  if (!isCompound(V->getType()))
    return ArrayRef(V).copy(Storage);
  if (auto Found = Known.find(V); Found != Known.end())
    return Found->second.Scalars;

  // A constant, an argument or a kept instruction: take it apart where it
  // arises.
  IRBuilderBase::InsertPointGuard Guard(E);
  if (auto *I = dyn_cast<Instruction>(V)) {
    E.SetInsertPoint(*I->getInsertionPointAfterDef());
    E.SetCurrentDebugLocation(I->getDebugLoc());
  } else if (auto *Arg = dyn_cast<Argument>(V)) {
    E.SetInsertPointPastAllocas(Arg->getParent());
  }
  Values Scalars;
  if (isa<ConstantExpr>(V))
    E.fail(DiagID::Unsupported, "a constant expression of type " +
                                    toText(V->getType()) + " has no DXIL form");
  disassemble(isa<ConstantExpr>(V) ? PoisonValue::get(V->getType()) : V,
              Scalars);
  return Known[V].Scalars = ArrayRef(Scalars).copy(Storage);
}

void Lanes::replace(Instruction &I, ArrayRef<Value *> New) {
  if (E.failed())
    return;
  if (isCompound(I.getType())) {
    Known[&I] = {New.copy(Storage), true};
    splitRecords(E.Facts, I, New);
  } else if (!I.use_empty()) {
    I.replaceAllUsesWith(New[0]);
    if (I.hasName() && isa<Instruction>(New[0]) && !New[0]->hasName())
      New[0]->takeName(&I);
  } else if (I.isUsedByMetadata() && !New.empty()) {
    I.replaceAllUsesWith(New[0]);
  }
  remove(I);
}

Value *Lanes::gather(Value *V) {
  Entry Found = isCompound(V->getType()) ? Known.lookup(V) : Entry();
  ArrayRef<Value *> Scalars = Found.Scalars;
  if (!Found.Replaced)
    return V;
  if (!V->getType()->isVectorTy())
    return assemble(V->getType(), Scalars);
  if (Found.Gathered && Found.Gathered->getParent() == E.GetInsertBlock())
    return Found.Gathered;
  Value *Whole =
      Scalars.size() > 2 && all_equal(Scalars) && !isa<Constant>(Scalars[0])
          ? E.splat(V->getType(), Scalars[0])
          : assemble(V->getType(), Scalars);
  Known[V].Gathered = dyn_cast<Instruction>(Whole);
  return Whole;
}

void Lanes::keep(Instruction &I) {
  if (auto *Phi = dyn_cast<PHINode>(&I))
    return WholePhis.push_back(Phi);
  for (Use &Operand : I.operands())
    if (isCompound(Operand->getType()))
      Operand.set(gather(Operand));
}

uint64_t Lanes::getFirstLane(Type *Ty, ArrayRef<unsigned> Path) {
  uint64_t First = 0;
  for (unsigned Index : Path) {
    if (Ty->isStructTy())
      for (Type *Before : Ty->subtypes().take_front(Index))
        First += E.Facts.countLanes(Before);
    else
      First += Index * E.Facts.countLanes(getElement(Ty, 0));
    Ty = getElement(Ty, Index);
  }
  return First;
}

Values Lanes::splitPhi(PHINode &Phi) {
  SmallVector<Type *> Types;
  E.Facts.appendLaneTypes(Phi.getType(), Types);
  Values Result;
  for (Type *Ty : Types)
    Result.push_back(E.CreatePHI(Ty, Phi.getNumIncomingValues()));
  Phis.push_back(&Phi);
  return Result;
}

/// A chain of insertions can fill in one list of lanes, which keeps it linear.
static bool canTakeOver(Instruction &Insertion) {
  Value *Whole = Insertion.getOperand(0);
  return isa<InsertValueInst, InsertElementInst>(Whole) && Whole->hasOneUse();
}

bool Lanes::payFor(Instruction &I) {
  uint64_t Count =
      isCompound(I.getType()) ? E.Facts.countLanes(I.getType()) : 0;
  bool OnlyCopies =
      isa<InsertValueInst, ExtractValueInst, ShuffleVectorInst>(I) ||
      (isa<InsertElementInst, ExtractElementInst>(I) &&
       isa<Constant>(I.getOperand(I.getNumOperands() - 1)));
  if (OnlyCopies && isa<InsertValueInst, InsertElementInst>(I) &&
      canTakeOver(I))
    Count = E.Facts.countLanes(I.getOperand(1)->getType());
  // Copying a lane costs far less than making an instruction for it.
  if (OnlyCopies)
    Count /= 16;
  else
    for (Value *Operand : I.operands())
      if (isCompound(Operand->getType()))
        Count = std::max(Count, E.Facts.countLanes(Operand->getType()));
  return Count <= 4 || E.grow(Count, "splitting vectors and aggregates");
}

void Lanes::insert(Instruction &I, uint64_t First) {
  ArrayRef<Value *> Old = get(I.getOperand(0)), Part = get(I.getOperand(1));
  MutableArrayRef<Value *> Result =
      canTakeOver(I) ? Known[I.getOperand(0)].Scalars : Old.copy(Storage);
  if (First + Part.size() <= Result.size())
    copy(Part, Result.begin() + First);
  Known[&I] = {Result, true};
  splitRecords(E.Facts, I, Result);
  remove(I);
}

void Lanes::splitInsertElement(Instruction &I) {
  Value *New = I.getOperand(1), *Index = I.getOperand(2);
  if (auto *Fixed = dyn_cast<ConstantInt>(Index))
    return insert(I, Fixed->getLimitedValue(UINT32_MAX));
  Values Result(get(I.getOperand(0)));
  Index = E.CreateZExtOrTrunc(Index, E.getInt32Ty());
  for (auto [Number, Lane] : enumerate(Result))
    Lane = E.CreateSelect(E.CreateICmpEQ(Index, E.getInt32(Number)), New, Lane);
  replace(I, Result);
}

Values Lanes::splitShuffle(ShuffleVectorInst &Shuffle) {
  ArrayRef<Value *> Left = get(Shuffle.getOperand(0));
  ArrayRef<Value *> Right = get(Shuffle.getOperand(1));
  Values Result;
  for (int Index : Shuffle.getShuffleMask())
    Result.push_back(Index < 0 ? PoisonValue::get(Left[0]->getType())
                     : size_t(Index) < Left.size()
                         ? Left[Index]
                         : Right[Index - Left.size()]);
  return Result;
}

Values Lanes::splitElementwise(Instruction &I) {
  SmallVector<ArrayRef<Value *>, 3> Operands;
  for (Value *Operand : I.operands())
    Operands.push_back(get(Operand));
  Values Result;
  for (size_t Lane = 0, N = Operands.back().size(); Lane != N; ++Lane) {
    // Only a select's condition can be one scalar for all lanes.
    Value *A = Operands[0][Operands[0].size() == 1 ? 0 : Lane];
    Value *Last = Operands.back()[Lane], *New;
    if (auto *Cast = dyn_cast<CastInst>(&I))
      New = E.CreateCast(Cast->getOpcode(), A, I.getType()->getScalarType());
    else if (auto *Compare = dyn_cast<CmpInst>(&I))
      New = E.CreateCmp(Compare->getPredicate(), A, Last);
    else if (isa<SelectInst>(I))
      New = E.CreateSelect(A, Operands[1][Lane], Last);
    else if (I.getOpcode() == Instruction::FNeg)
      New = E.CreateFSub(ConstantFP::getNegativeZero(A->getType()), A);
    else if (isa<FreezeInst>(I))
      New = isa<UndefValue>(A) ? Constant::getNullValue(A->getType()) : A;
    else
      New = E.CreateBinOp(cast<BinaryOperator>(I).getOpcode(), A, Last);
    if (auto *Made = dyn_cast<Instruction>(New); Made && New != A)
      Made->copyIRFlags(&I);
    Result.push_back(New);
  }
  return Result;
}

void Lanes::split(Instruction &I) {
  bool Compound = isCompound(I.getType());
  switch (I.getOpcode()) {
  case Instruction::PHI:
    if (Compound)
      replace(I, splitPhi(cast<PHINode>(I)));
    return;
  case Instruction::ExtractElement: {
    Value *Index = E.CreateZExtOrTrunc(I.getOperand(1), E.getInt32Ty());
    return replace(I, E.pick(get(I.getOperand(0)), Index));
  }
  case Instruction::InsertElement:
    return splitInsertElement(I);
  case Instruction::ShuffleVector:
    return replace(I, splitShuffle(cast<ShuffleVectorInst>(I)));
  case Instruction::ExtractValue:
  case Instruction::InsertValue: {
    Value *Whole = I.getOperand(0);
    if (!isCompound(Whole->getType()))
      return E.fail(DiagID::Unsupported,
                    toText(Whole->getType()) + " cannot be taken apart");
    if (auto *Extract = dyn_cast<ExtractValueInst>(&I))
      return replace(I, get(Whole).slice(getFirstLane(Whole->getType(),
                                                      Extract->getIndices()),
                                         E.Facts.countLanes(I.getType())));
    return insert(I, getFirstLane(Whole->getType(),
                                  cast<InsertValueInst>(I).getIndices()));
  }
  case Instruction::BitCast: {
    if (!Compound && I.getType() == I.getOperand(0)->getType())
      return replace(I, I.getOperand(0));
    if (!Compound && !isCompound(I.getOperand(0)->getType()))
      return;
    SmallVector<Type *> Types;
    E.Facts.appendLaneTypes(I.getType(), Types);
    return replace(I, E.recast(get(I.getOperand(0)), Types));
  }
  case Instruction::FNeg:
  case Instruction::Freeze:
    return replace(I, splitElementwise(I));
  default:
    if (Compound && isa<BinaryOperator, CastInst, CmpInst, SelectInst>(I))
      return replace(I, splitElementwise(I));
    return keep(I);
  }
}

void Lanes::sweep() {
  using namespace PatternMatch;
  while (!Dead.empty() && Dead.back()->use_empty()) {
    Instruction *I = Dead.back();
    Type *Lane = I->getType()->getScalarType();
    // Phis are listed for finish(), and others remember handles and pointers.
    if (isa<PHINode>(I) ||
        !(Lane->isVoidTy() || Lane->isIntegerTy() || Lane->isFloatingPointTy()))
      return;
    Dead.pop_back();
    if (I->getType()->isVectorTy())
      Known.erase(I);
    Value *Pointer = getLoadStorePointerOperand(I);
    I->eraseFromParent();
    if (Pointer && Pointer->use_empty() &&
        match(Pointer, m_Intrinsic<Intrinsic::dx_resource_getpointer>()))
      cast<Instruction>(Pointer)->eraseFromParent();
  }
}

void Lanes::finish() {
  if (E.failed())
    return;
  for (PHINode *Phi : Phis)
    for (unsigned I = 0; I != Phi->getNumIncomingValues(); ++I)
      for (auto [New, Incoming] : zip(get(Phi), get(Phi->getIncomingValue(I))))
        cast<PHINode>(New)->addIncoming(Incoming, Phi->getIncomingBlock(I));
  for (PHINode *Phi : WholePhis)
    for (Use &Incoming : Phi->incoming_values()) {
      BasicBlock *From = Phi->getIncomingBlock(Incoming);
      E.moveTo(From->getTerminator());
      // A block that comes twice must bring the same value.
      Phi->setIncomingValueForBlock(From, gather(Incoming));
    }
  eraseAll(Dead);
}
