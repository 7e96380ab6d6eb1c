// From a byte offset to a path of indices.

#include "TypedMemory.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace dxilgen;

uint64_t TypedMemory::getOffset(Type *T, uint64_t I) const {
  auto *Struct = dyn_cast<StructType>(T);
  return Struct ? E.DL.getStructLayout(Struct)->getElementOffset(I)
                : I * getSize(getElement(T, 0));
}

void TypedMemory::refuse(Type *T, const Offset &At) {
  E.fail(DiagID::Address,
         "an access of type " + toText(T) + " at " +
             (At.isConstant() ? "byte " + Twine(At.getFixedPart())
                              : "a run-time offset") +
             " does not cover whole members of " + toText(Whole) +
             ", which must keep its type");
}

TypedMemory::Member TypedMemory::findMember(Offset At,
                                            function_ref<bool(Type *)> Wanted) {
  Member M{Whole, {E.getInt32(0)}};
  while (!At.isConstant() || At.getFixedPart() || !Wanted(M.Ty)) {
    if (!isCompound(M.Ty) || !countElements(M.Ty) ||
        uint64_t(At.getFixedPart()) >= getSize(M.Ty))
      return {};
    if (auto *Struct = dyn_cast<StructType>(M.Ty)) {
      unsigned Field = E.DL.getStructLayout(Struct)->getElementContainingOffset(
          At.getFixedPart());
      M.Indices.push_back(E.getInt32(Field));
      At = At + -int64_t(getOffset(Struct, Field));
      M.Ty = getElement(Struct, Field);
    } else {
      M.Ty = getElement(M.Ty, 0);
      M.Indices.push_back(
          At.takeMultiples(std::max<uint64_t>(getSize(M.Ty), 1)).emit(E));
    }
  }
  return M;
}

TypedMemory::Member TypedMemory::findScalar(const Offset &At) {
  return findMember(At, [](Type *T) { return !isCompound(T); });
}

Value *TypedMemory::getPointer(const Member &M) {
  // Folding would drop indices that are all zero, and with them the type.
  return M.Indices.size() == 1 ? Root
                               : E.Insert(GetElementPtrInst::CreateInBounds(
                                     Kept, Root, M.Indices));
}

/// The optimiser may have merged several members into one wider value.
Value *TypedMemory::moveScalar(Type *T, const Offset &At, Value *Stored) {
  Values Pointers;
  SmallVector<Type *> Types;
  uint64_t Covered = 0;
  while (Covered < getSize(T)) {
    Member M = findScalar(At + Covered);
    if (!M.Ty || !getSize(M.Ty))
      break;
    Pointers.push_back(getPointer(M));
    Types.push_back(M.Ty);
    Covered += getSize(M.Ty);
  }
  bool IsWhole = Types.size() == 1 && Types[0] == T;
  auto IsNumber = [](Type *Each) { return Each->getScalarSizeInBits() >= 16; };
  if (Covered != getSize(T) ||
      (!IsWhole && !(IsNumber(T) && all_of(Types, IsNumber)))) {
    refuse(T, At);
    return nullptr;
  }
  if (Stored) {
    for (auto [V, Pointer] :
         zip(IsWhole ? Values{Stored} : E.recast(Stored, Types), Pointers))
      E.CreateStore(V, Pointer);
    return Stored;
  }
  Values Loaded;
  for (auto [Member, Pointer] : zip(Types, Pointers))
    Loaded.push_back(E.CreateLoad(Member, Pointer));
  return IsWhole ? Loaded[0] : E.recast(Loaded, T)[0];
}

/// With a null \p Stored it loads. Null after an error.
Value *TypedMemory::move(Type *T, const Offset &At, Value *Stored) {
  if (!isCompound(T))
    return moveScalar(T, At, Stored);
  Value *Result = PoisonValue::get(T);
  for (uint64_t I = 0, N = countElements(T);
       I != N && Result && E.grow(3, "a payload's access"); ++I) {
    Value *Part = !Stored           ? nullptr
                  : T->isVectorTy() ? E.CreateExtractElement(Stored, I)
                                    : E.CreateExtractValue(Stored, I);
    Part = move(getElement(T, I), At + getOffset(T, I), Part);
    if (!Part || Stored)
      Result = Part;
    else
      Result = T->isVectorTy() ? E.CreateInsertElement(Result, Part, I)
                               : E.CreateInsertValue(Result, Part, I);
  }
  return E.failed() ? nullptr : Result;
}

/// Does what \p Access does, at \p At. Null after an error.
Value *TypedMemory::emit(Instruction &Access, const Offset &At) {
  Type *T = getAccessedType(Access);
  if (isa<LoadInst, StoreInst>(Access))
    return move(T, At, isa<StoreInst>(Access) ? Access.getOperand(0) : nullptr);
  Member M = findScalar(At);
  if (M.Ty != T) {
    refuse(T, At);
    return nullptr;
  }
  Instruction *Atomic = Access.clone();
  Atomic->setOperand(0, getPointer(M));
  return E.Insert(Atomic);
}

/// The numbers that \p Root chooses among by selects and phis, and adds
/// constants to. False if it may be something else.
static bool findConstants(Value *Root, SetVector<int64_t> &Found) {
  constexpr size_t MaxSteps = 1024;
  SetVector<std::pair<Value *, int64_t>> Sums;
  Sums.insert({Root, 0});
  for (size_t Next = 0; Next != Sums.size(); ++Next) {
    auto [V, Added] = Sums[Next];
    auto *I = dyn_cast<Instruction>(V);
    if (auto *Number = dyn_cast<ConstantInt>(V))
      Found.insert(Number->getSExtValue() + Added);
    else if (isa<SelectInst, PHINode>(V) && Next < MaxSteps)
      for (Value *Input : drop_begin(I->operands(), isa<SelectInst>(V)))
        Sums.insert({Input, Added});
    else if (I && I->getOpcode() == Instruction::Add &&
             isa<ConstantInt>(I->getOperand(1)))
      Sums.insert(
          {I->getOperand(0),
           Added + cast<ConstantInt>(I->getOperand(1))->getSExtValue()});
    else if (!isa<UndefValue>(V))
      return false;
  }
  return true;
}

/// Adds a choice for each scalar of the \p T at \p Start, with one for all the
/// elements of an array. \p Bytes is the offset of the access.
void TypedMemory::addChoices(Value *Bytes, Type *T, const Choice &Start,
                             Type *Moved, Choices &Found) {
  if (!getSize(T) || !E.grow(8, "a payload's access"))
    return;
  if (T->isStructTy()) {
    for (auto [I, Field] : enumerate(T->subtypes()))
      addChoices(Bytes, Field, {Start.At + getOffset(T, I), Start.IsTaken},
                 Moved, Found);
  } else if (isCompound(T)) {
    uint64_t Stride = getSize(getElement(T, 0));
    Value *Index =
        E.CreateUDiv(E.CreateSub(Bytes, Start.At.emit(E)), E.getInt32(Stride));
    Choice Element{
        Start.At,
        E.CreateAnd(E.CreateICmpULT(Index, E.getInt32(countElements(T))),
                    Start.IsTaken)};
    Element.At.add(Index, Stride);
    addChoices(Bytes, getElement(T, 0), Element, Moved, Found);
  } else if (getSize(T) > getSize(Moved)) {
    // The access may be to a part of it, which no choice would stand for.
    refuse(Moved, Offset(Bytes));
  } else if (Start.At.getFixedPart() + getSize(Moved) <= getSize(Whole)) {
    Found.push_back(
        {Start.At,
         E.CreateAnd(E.CreateICmpEQ(Bytes, Start.At.emit(E)), Start.IsTaken)});
  }
}

TypedMemory::Choices TypedMemory::findChoices(const Offset &At, Type *Moved) {
  if (At.isConstant() || findScalar(At).Ty)
    return {{At, E.getTrue()}};
  Value *Bytes = At.emit(E);
  Choices Found;
  if (SetVector<int64_t> Constants; findConstants(Bytes, Constants))
    for (int64_t Each : Constants)
      Found.push_back({Each, E.CreateICmpEQ(Bytes, E.getInt32(Each))});
  else
    addChoices(Bytes, Whole, {0, E.getTrue()}, Moved, Found);
  if (Found.empty())
    refuse(Moved, At);
  return Found;
}

/// Gives a place before \p I for each of \p Conditions, which is reached if
/// that is the first to hold. The last is not tested.
static SmallVector<Instruction *> branchBefore(Instruction &I,
                                               ArrayRef<Value *> Conditions) {
  if (Conditions.size() == 1)
    return {&I};
  BasicBlock *Test = I.getParent(), *Join = Test->splitBasicBlock(&I);
  auto AddBlock = [&] {
    return BranchInst::Create(Join, BasicBlock::Create(I.getContext(), "",
                                                       I.getFunction(), Join))
        ->getParent();
  };
  SmallVector<Instruction *> Places;
  for (Value *Condition : Conditions.drop_back()) {
    BasicBlock *Taken = AddBlock(), *Next = AddBlock();
    ReplaceInstWithInst(Test->getTerminator(),
                        BranchInst::Create(Taken, Next, Condition));
    Places.push_back(Taken->getTerminator());
    Test = Next;
  }
  Places.push_back(Test->getTerminator());
  return Places;
}

void TypedMemory::replaceAccess(Instruction &Access, const Offset &At) {
  Choices All = findChoices(At, getAccessedType(Access));
  if (E.failed())
    return;
  SmallVector<std::pair<Value *, BasicBlock *>, 2> Results;
  for (auto [Each, Place] :
       zip(All,
           branchBefore(Access, to_vector(map_range(
                                    All, std::mem_fn(&Choice::IsTaken)))))) {
    E.moveTo(Place);
    E.SetCurrentDebugLocation(Access.getDebugLoc());
    Results.emplace_back(emit(Access, Each.At), Place->getParent());
    if (E.failed())
      return;
  }

  E.moveTo(&Access);
  if (!Access.use_empty() && Results.size() == 1) {
    Access.replaceAllUsesWith(Results[0].first);
  } else if (!Access.use_empty()) {
    PHINode *Result = E.CreatePHI(Access.getType(), Results.size());
    for (auto [V, Block] : Results)
      Result->addIncoming(V, Block);
    Access.replaceAllUsesWith(Result);
  }
  Access.eraseFromParent();
}
