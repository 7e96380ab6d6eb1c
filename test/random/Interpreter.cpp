// Steps through a finished shader's instructions, as strictly as a driver.

#include "Machine.h"
#include "dxilgen/IR/ModuleTarget.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::random;

namespace {

/// Whether DXC writes such instructions.
bool isFamiliar(Instruction &I, bool Native16Bit) {
  Type *Ty = I.getType();
  unsigned Bits = Ty->getScalarSizeInBits();
  if (Ty->isVectorTy() ||
      !(Bits <= 1 || Bits == 32 || Bits == 64 || (Bits == 16 && Native16Bit)))
    return false;
  if (auto *Switch = dyn_cast<SwitchInst>(&I))
    return Switch->getCondition()->getType()->isIntegerTy(32);
  if (auto *Compare = dyn_cast<ICmpInst>(&I))
    return Compare->isEquality() || !I.getOperand(0)->getType()->isIntegerTy(1);
  if (Ty->isPointerTy())
    return isa<AllocaInst, GetElementPtrInst>(I);
  return Bits != 1 || !(I.isCast() || I.isBinaryOp()) || I.isBitwiseLogicOp();
}

class Interpreter : public Machine {
public:
  using Machine::Machine;

  void checkForms(Function &F, bool Native16Bit) {
    DenseSet<Value *> Defined;
    for (Instruction &I : instructions(F)) {
      auto IsLater = [&](Value *V) {
        return isa<Instruction>(V) && !Defined.contains(V);
      };
      if (!isFamiliar(I, Native16Bit))
        failAt(I, "drivers do not know this form");
      if (!isa<PHINode>(I) && any_of(I.operands(), IsLater))
        failAt(I, "an operand is defined later");
      Defined.insert(&I);
    }
  }

  void run(Function &F) {
    constexpr unsigned MostBlocks = 100000;
    BasicBlock *From = nullptr, *Block = &F.front();
    for (unsigned Count = 0; Block && Failure.empty(); ++Count) {
      if (Count == MostBlocks)
        return fail("the shader does not end");
      SmallVector<Constant *> Incoming;
      for (PHINode &Phi : Block->phis())
        Incoming.push_back(get(Phi.getIncomingValueForBlock(From)));
      for (auto [Phi, V] : zip(Block->phis(), Incoming))
        Known[&Phi] = V;
      for (Instruction &I :
           make_range(Block->getFirstNonPHIIt(), std::prev(Block->end())))
        if (Failure.empty()) {
          Constant *Result = execute(I);
          Known[&I] = Result;
          if (!Failure.empty())
            failAt(I, std::exchange(Failure, ""));
        }
      From = std::exchange(
          Block, Failure.empty() ? follow(*Block->getTerminator()) : nullptr);
    }
  }

private:
  void failAt(Instruction &I, const Twine &Cause) {
    std::string Text;
    raw_string_ostream(Text) << I;
    fail(Cause + ":" + Text);
  }

  Constant *get(Value *V) {
    return isa<Constant>(V) ? cast<Constant>(V) : Known.lookup(V);
  }

  BasicBlock *follow(Instruction &End) {
    if (auto *Switch = dyn_cast<SwitchInst>(&End))
      return Switch
          ->findCaseValue(cast<ConstantInt>(get(Switch->getCondition())))
          ->getCaseSuccessor();
    auto *Branch = dyn_cast<BranchInst>(&End);
    return Branch ? Branch->getSuccessor(
                        Branch->isConditional() &&
                        get(Branch->getCondition())->isNullValue())
                  : nullptr;
  }

  /// A variable is a scalar or an array of them, and is accessed only as that.
  Constant *&locate(Value *Pointer, Type *Ty) {
    uint64_t Index = 0;
    if (auto *GEP = dyn_cast<GEPOperator>(Pointer);
        GEP && GEP->getNumIndices() == 2) {
      Pointer = GEP->getPointerOperand();
      auto *Number = dyn_cast<ConstantInt>(
          isa<Constant>(GEP) ? GEP->getOperand(2) : get(GEP));
      Index = Number ? Number->getZExtValue() : UINT32_MAX;
    }
    if (!isa<GlobalVariable, AllocaInst>(Pointer)) {
      fail("an address is not an element of a variable");
      return Memory[{}] = makeJunk(Ty);
    }
    auto *Global = dyn_cast<GlobalVariable>(Pointer);
    Type *Whole = Global ? Global->getValueType()
                         : cast<AllocaInst>(Pointer)->getAllocatedType();
    bool IsArray = Whole->isArrayTy();
    if ((IsArray ? Whole->getArrayElementType() : Whole) != Ty)
      fail("a variable is accessed as another type");
    else if (Index >= (IsArray ? Whole->getArrayNumElements() : 1))
      fail("an access is outside its variable");
    Constant *&Word = Memory[{Pointer, Index}];
    if (!Word && Global && Failure.empty())
      Word = IsArray ? Global->getInitializer()->getAggregateElement(Index)
                     : Global->getInitializer();
    if (!Word || isa<UndefValue>(Word))
      Word = makeJunk(Ty);
    return Word;
  }

  Constant *execute(Instruction &I) {
    SmallVector<Constant *> Args;
    for (Value *Operand : I.operands())
      Args.push_back(get(Operand));
    switch (I.getOpcode()) {
    case Instruction::Alloca:
      return nullptr;
    case Instruction::GetElementPtr:
      return Args.back();
    case Instruction::Call:
      return call(cast<CallInst>(I), ArrayRef(Args).drop_back());
    case Instruction::Load:
      return locate(I.getOperand(0), I.getType());
    case Instruction::Store:
      return locate(I.getOperand(1), Args[0]->getType()) = Args[0];
    case Instruction::AtomicRMW: {
      Constant *&Word = locate(I.getOperand(0), I.getType());
      Constant *New =
          update(cast<AtomicRMWInst>(I).getOperation(), Word, Args[1]);
      if (!New)
        fail("Direct3D lacks this operation");
      return std::exchange(Word, New);
    }
    case Instruction::AtomicCmpXchg: {
      Constant *&Word = locate(I.getOperand(0), Args[1]->getType());
      Constant *Old = std::exchange(Word, Word == Args[1] ? Args[2] : Word);
      return ConstantStruct::getAnon(
          {Old, ConstantInt::getBool(I.getContext(), Old == Args[1])});
    }
    default:
      // Hardware has no poison: a shift that is too long gives some number.
      Constant *Result = ConstantFoldInstOperands(&I, Args, I.getDataLayout());
      if (!Result)
        fail("the interpreter lacks this instruction");
      return isa_and_present<UndefValue>(Result) ? makeJunk(I.getType())
                                                 : Result;
    }
  }

  DenseMap<Value *, Constant *> Known;
  DenseMap<std::pair<Value *, uint64_t>, Constant *> Memory;
};

} // namespace

Expected<Buffers> random::interpret(Module &Shader, const Buffers &Start) {
  Expected<ShaderTarget> Target = getModuleTarget(Shader);
  if (!Target)
    return Target.takeError();
  Function &Main = *Shader.getFunction("main");
  Interpreter Run(Start);
  Run.checkForms(Main, Target->Native16Bit);
  Run.run(Main);
  if (!Run.Failure.empty())
    return createStringError(Run.Failure);
  return Run.State;
}
