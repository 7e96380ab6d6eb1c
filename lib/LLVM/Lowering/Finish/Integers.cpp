// Computes integers of widths that DXIL lacks in ones that it has.
//
// A value becomes one i32 or i64 if it fits, and otherwise a list of i32 words,
// lowest first. The bits beyond its width are always zero. Without native
// 16-bit types i16 is one of these, since hardware may keep more of its bits.
// So is i64, unless the function cannot do without the hardware for it.

#include "Finish.h"
#include "WideIntegers.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace dxilgen;

namespace {

class IntegerLegalizer {
public:
  IntegerLegalizer(BitEmitter &E, bool Native64Bit)
      : E(E), Native64Bit(Native64Bit) {}

  bool isIllegal(Type *Ty) const {
    unsigned Bits = Ty->isIntegerTy() ? Ty->getIntegerBitWidth() : 1;
    return Bits != 1 && Bits != 32 && !(Bits == 64 && Native64Bit) &&
           !(Bits == 16 && E.Native16Bit);
  }

  /// The constant i8 operands of operations are legal.
  bool needsWork(Instruction &I) const {
    return isIllegal(I.getType()) || any_of(I.operands(), [&](Value *V) {
             return isIllegal(V->getType()) &&
                    !(isa<CallInst>(I) && isa<Constant>(V));
           });
  }

  void run(Function &F) {
    SmallVector<Instruction *> Worklist;
    for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
      for (Instruction &I : *Block)
        if (needsWork(I))
          Worklist.push_back(&I);
    for (Instruction *I : Worklist) {
      E.moveTo(I);
      visit(*I);
      if (E.failed())
        return;
    }
    for (Instruction *I : Dead)
      if (auto *Phi = dyn_cast<PHINode>(I))
        for (auto [Incoming, Block] :
             zip(Phi->incoming_values(), Phi->blocks()))
          for (auto [New, Word] : zip(get(Phi), get(Incoming)))
            cast<PHINode>(New)->addIncoming(Word, Block);
    eraseAll(Dead);
  }

private:
  SmallVector<Type *> getWordTypes(Type *Ty) {
    unsigned Bits = Ty->getIntegerBitWidth();
    if (!isIllegal(Ty))
      return {Ty};
    if (Bits > 32 && Bits < 64 && Native64Bit)
      return {E.getInt64Ty()};
    return SmallVector<Type *>(divideCeil(Bits, 32), E.getInt32Ty());
  }

  /// The unused bits at the top of the last word.
  static unsigned getSlack(ArrayRef<Value *> Words, Type *Ty) {
    return Words.size() * Words[0]->getType()->getIntegerBitWidth() -
           Ty->getIntegerBitWidth();
  }

  Values mask(Values Words, Type *Ty) {
    unsigned Width = Words[0]->getType()->getIntegerBitWidth();
    if (unsigned Slack = getSlack(Words, Ty))
      Words.back() =
          E.CreateAnd(Words.back(), APInt::getLowBitsSet(Width, Width - Slack));
    return Words;
  }

  Values get(Value *V) {
    if (!isIllegal(V->getType()))
      return {V};
    if (auto Found = Known.find(V); Found != Known.end())
      return Found->second;
    // A constant, an argument, or the result of a load or a call.
    IRBuilderBase::InsertPointGuard Guard(E);
    if (auto *I = dyn_cast<Instruction>(V))
      E.moveAfter(I);
    else if (auto *Arg = dyn_cast<Argument>(V))
      E.SetInsertPointPastAllocas(Arg->getParent());
    Value *Defined =
        isa<UndefValue>(V) ? Constant::getNullValue(V->getType()) : V;
    return Known[V] = E.recast(Defined, getWordTypes(V->getType()));
  }

  /// With the sign copied into the unused bits.
  Values getSigned(Value *V) {
    Values Words = get(V);
    if (unsigned Slack = getSlack(Words, V->getType()))
      Words.back() = E.CreateAShr(E.CreateShl(Words.back(), Slack), Slack);
    return Words;
  }

  /// \p V, extended without end, from bit \p Skip on, as a value of type \p To.
  Values resize(Value *V, Type *To, bool Signed, unsigned Skip = 0) {
    Values Words = Signed ? getSigned(V) : get(V);
    SmallVector<Type *> Types = getWordTypes(To);
    if (Words.size() == 1 && Types.size() == 1)
      return {E.CreateIntCast(Words[0], Types[0], Signed)};
    if (Signed) {
      if (Words[0]->getType()->getIntegerBitWidth() < 32)
        Words[0] = E.CreateSExt(Words[0], E.getInt32Ty());
      Value *Top = Words.back();
      Words.append(Types.size() + 1,
                   E.CreateAShr(Top, Top->getType()->getIntegerBitWidth() - 1));
    }
    return E.recast(Words, Types, Skip);
  }

  Values computeWide(BinaryOperator &I) {
    Value *Left = I.getOperand(0);
    Values A = get(Left), B = get(I.getOperand(1));
    auto *Fixed = dyn_cast<ConstantInt>(I.getOperand(1));
    unsigned Shift = Fixed ? Fixed->getLimitedValue(Fixed->getBitWidth()) : 0;
    size_t Cost =
        8 * A.size() * (I.getOpcode() == Instruction::Mul ? A.size() : 1);
    if (!E.grow(Cost, "splitting wide integers"))
      return A;
    WideIntegers Wide(E, Native64Bit);
    switch (I.getOpcode()) {
    case Instruction::Add:
      return Wide.add(A, B);
    case Instruction::Sub:
      return Wide.subtract(A, B);
    case Instruction::Mul:
      return Wide.multiply(A, B);
    case Instruction::Shl:
      if (!Fixed)
        return Wide.shift(Instruction::Shl, A, B[0]);
      if (Shift)
        A.insert(A.begin(), E.getIntN(Shift, 0));
      return E.recast(A, getWordTypes(I.getType()));
    case Instruction::LShr:
    case Instruction::AShr:
      if (Fixed)
        return resize(Left, I.getType(), I.isArithmeticShift(), Shift);
      return Wide.shift(I.getOpcode(),
                        I.isArithmeticShift() ? getSigned(Left) : A, B[0]);
    case Instruction::And:
    case Instruction::Or:
    case Instruction::Xor:
      for (auto [X, Y] : zip(A, B))
        X = Wide.apply(I.getOpcode(), X, Y);
      return A;
    default:
      refuse(I);
      return A;
    }
  }

  Values compute(BinaryOperator &I) {
    if (getWordTypes(I.getType()).size() > 1)
      return mask(computeWide(I), I.getType());
    auto Op = I.getOpcode();
    bool Signed = Op == Instruction::SDiv || Op == Instruction::SRem;
    Value *A = (Signed || Op == Instruction::AShr ? getSigned(I.getOperand(0))
                                                  : get(I.getOperand(0)))[0];
    Value *B = (Signed ? getSigned(I.getOperand(1)) : get(I.getOperand(1)))[0];
    Values Result{E.CreateBinOp(Op, A, B)};
    bool StaysInside = I.isBitwiseLogicOp() || Op == Instruction::LShr ||
                       Op == Instruction::UDiv || Op == Instruction::URem;
    return StaysInside ? Result : mask(Result, I.getType());
  }

  /// The highest word that differs decides.
  Value *compare(ICmpInst &I) {
    auto Words = [&](unsigned N) {
      return I.isSigned() ? getSigned(I.getOperand(N)) : get(I.getOperand(N));
    };
    Values A = Words(0), B = Words(1);
    Value *Result = nullptr;
    for (size_t N = 0; N != A.size(); ++N) {
      Value *Here = E.CreateICmp(N + 1 == A.size() ? I.getPredicate()
                                                   : I.getUnsignedPredicate(),
                                 A[N], B[N]);
      Result = Result ? E.CreateSelect(E.CreateICmpEQ(A[N], B[N]), Result, Here)
                      : Here;
    }
    return Result;
  }

  Values convert(CastInst &I) {
    Value *From = I.getOperand(0);
    Type *To = I.getType();
    auto Op = I.getOpcode();
    if (isa<ZExtInst>(I))
      return resize(From, To, false);
    if (isa<TruncInst, SExtInst>(I))
      return mask(resize(From, To, isa<SExtInst>(I)), To);
    if (isa<BitCastInst>(I))
      return E.recast(get(From), To->isIntegerTy() ? getWordTypes(To)
                                                   : SmallVector<Type *>{To});
    if (std::max(To->getScalarSizeInBits(),
                 From->getType()->getScalarSizeInBits()) > 64) {
      refuse(I);
      return {};
    }
    if (To->isIntegerTy())
      return mask({E.CreateCast(Op, From, getWordTypes(To)[0])}, To);
    return {E.CreateCast(
        Op, (isa<SIToFPInst>(I) ? getSigned(From) : get(From))[0], To)};
  }

  void refuse(Instruction &I) {
    E.fail(DiagID::Unsupported,
           Twine("'") + I.getOpcodeName() +
               "' on integers of more than 64 bits has no DXIL form");
  }

  /// Hands \p I its operands at their own width.
  void keep(Instruction &I) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (Call && Call->getCalledFunction()->getName().starts_with("dx.op.")) {
      auto IsByte = [](Value *V) {
        return V->getType()->isIntegerTy(8) && !isa<Constant>(V);
      };
      if (IsByte(&I) || any_of(I.operands(), IsByte))
        return E.fail(DiagID::OpOperand, Call->getCalledFunction()->getName() +
                                             " takes or returns a run-time i8; "
                                             "DXIL allows only constant ones");
    }
    for (Use &Operand : I.operands())
      if (isIllegal(Operand->getType()) && !isa<Constant>(Operand))
        Operand.set(E.recast(get(Operand), Operand->getType())[0]);
  }

  /// Only a double is regrouped; what else has an odd width stays as it is.
  static bool isKeptCast(Instruction &I) {
    return isa<BitCastInst>(I) && !I.getType()->isDoubleTy() &&
           !I.getOperand(0)->getType()->isDoubleTy();
  }

  void visit(Instruction &I) {
    Values New;
    if (auto *Phi = dyn_cast<PHINode>(&I)) {
      for (Type *Ty : getWordTypes(I.getType()))
        New.push_back(E.CreatePHI(Ty, Phi->getNumOperands()));
    } else if (auto *Binary = dyn_cast<BinaryOperator>(&I)) {
      New = compute(*Binary);
    } else if (auto *Comparison = dyn_cast<ICmpInst>(&I)) {
      New = {compare(*Comparison)};
    } else if (isa<CastInst>(I) && !isKeptCast(I)) {
      New = convert(cast<CastInst>(I));
    } else if (isa<SelectInst>(I)) {
      for (auto [A, B] : zip(get(I.getOperand(1)), get(I.getOperand(2))))
        New.push_back(E.CreateSelect(I.getOperand(0), A, B));
    } else {
      return keep(I);
    }
    if (E.failed())
      return;
    if (isIllegal(I.getType()))
      Known[&I] = New;
    else
      I.replaceAllUsesWith(New[0]);
    Dead.push_back(&I);
  }

  BitEmitter &E;
  bool Native64Bit;
  DenseMap<Value *, Values> Known;
  SmallVector<Instruction *> Dead;
};

} // namespace

/// Whether pairs of words cannot stand in for the 64-bit integers of \p I.
static bool needs64BitHardware(Instruction &I) {
  auto IsLong = [](Value *V) {
    Type *Ty = V->getType();
    return Ty->isIntegerTy() && Ty->getIntegerBitWidth() > 32 &&
           Ty->getIntegerBitWidth() <= 64;
  };
  bool Splits = isa<PHINode, SelectInst, ICmpInst, TruncInst, ZExtInst,
                    SExtInst, BitCastInst>(I) ||
                (I.isBinaryOp() && !I.isIntDivRem());
  return any_of(I.operands(),
                [&](Value *V) {
                  return IsLong(V) && (!Splits || isa<Argument>(V));
                }) ||
         (IsLong(&I) && !Splits);
}

void dxilgen::legalizeIntegers(BitEmitter &E, Function &F) {
  IntegerLegalizer(E,
                   E.Native64Bit || any_of(instructions(F), needs64BitHardware))
      .run(F);
  if (!E.failed())
    removeDeadCode(F);
}
