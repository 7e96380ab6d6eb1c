// Computes LLVM's half exactly where DXIL's has only minimum precision.
//
// A half becomes its bits, and each instruction is done on floats and rounded.
// A float has enough bits that rounding twice does no harm. DXIL's half stays
// only at the edges: in operations on typed resources, in those called by name,
// and in exported functions.

#include "Finish.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace llvm;
using namespace dxilgen;

namespace {

class HalfEmulator {
public:
  explicit HalfEmulator(OpEmitter &E) : E(E) {}

  void run(Function &F) {
    SmallVector<Instruction *> Worklist;
    for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
      for (Instruction &I : *Block)
        if (isHalf(&I) || any_of(I.operands(), isHalf))
          Worklist.push_back(&I);
    for (Instruction *I : Worklist) {
      E.moveTo(I);
      visit(*I);
    }
    for (Instruction *I : Dead)
      if (auto *Phi = dyn_cast<PHINode>(I))
        for (auto [Incoming, Block] :
             zip(Phi->incoming_values(), Phi->blocks()))
          cast<PHINode>(getBits(Phi))->addIncoming(getBits(Incoming), Block);
    eraseAll(Dead);
  }

private:
  static bool isHalf(Value *V) { return V->getType()->isHalfTy(); }

  /// Whether \p V is a constant or comes from an edge.
  static bool staysHalf(Value *V) {
    return !isa<PHINode, SelectInst, BinaryOperator, CastInst>(V);
  }

  Value *asInt32(Value *Float) {
    return E.CreateBitCast(Float, E.getInt32Ty());
  }
  Value *asFloat(Value *Bits) { return E.CreateBitCast(Bits, E.getFloatTy()); }

  /// To nearest, ties to even. LegacyF32ToF16 may round towards zero.
  Value *round(Value *Float) {
    constexpr uint32_t Lost = 13, Rebias = (127 - 15) << 23;
    constexpr uint32_t LeastNormal = Rebias + (1 << 23), Infinity = 0xFF << 23;
    Value *Bits = asInt32(Float), *Size = E.CreateAnd(Bits, 0x7FFFFFFF);
    Value *IsOdd = E.CreateAnd(E.CreateLShr(Size, Lost), 1);
    Value *Result =
        E.CreateAdd(Size, E.getInt32((1 << (Lost - 1)) - 1 - Rebias));
    Result = E.CreateLShr(E.CreateAdd(Result, IsOdd), Lost);
    Result = E.math(OpCode::UMin, {Result, E.getInt32(0x7C00)});
    // Next to 0.5, floats are as far apart as subnormal halves.
    Value *Anchor = ConstantFP::get(E.getFloatTy(), 0.5);
    Value *Tiny = asInt32(E.CreateFAdd(asFloat(Size), Anchor));
    Tiny = E.CreateSub(Tiny, asInt32(Anchor));
    Result = E.CreateSelect(E.CreateICmpULT(Size, E.getInt32(LeastNormal)),
                            Tiny, Result);
    Result = E.CreateSelect(E.CreateICmpUGT(Size, E.getInt32(Infinity)),
                            E.getInt32(0x7E00), Result);
    Value *Sign = E.CreateAnd(E.CreateLShr(Bits, 16), 0x8000);
    return E.CreateTrunc(E.CreateOr(Result, Sign), E.getInt16Ty());
  }

  /// The neighbour whose last bit is set, if it is not exact: rounding that
  /// again gives what rounding the double would.
  Value *roundToOdd(Value *Double) {
    Value *Near = E.CreateFPTrunc(Double, E.getFloatTy());
    Value *Back = E.CreateFPExt(Near, E.getDoubleTy());
    Value *Size = E.math(OpCode::FAbs, Back);
    Value *IsBeyond = E.CreateFCmpOGT(Size, E.math(OpCode::FAbs, Double));
    Value *Bits = asInt32(Near);
    Bits = E.CreateSub(Bits, E.CreateZExt(IsBeyond, E.getInt32Ty()));
    return asFloat(E.CreateOr(
        Bits, E.CreateZExt(E.CreateFCmpONE(Back, Double), E.getInt32Ty())));
  }

  Value *getBits(Value *V) {
    if (isa<Constant>(V))
      return E.CreateBitCast(V, E.getInt16Ty());
    if (Value *Found = Known.lookup(V))
      return Found;
    IRBuilderBase::InsertPointGuard Guard(E);
    if (auto *I = dyn_cast<Instruction>(V))
      E.moveAfter(I);
    else
      E.SetInsertPointPastAllocas(cast<Argument>(V)->getParent());
    return Known[V] = round(getFloat(V));
  }

  Value *getFloat(Value *V) {
    if (staysHalf(V))
      return E.CreateFPExt(V, E.getFloatTy());
    return E.call(E.getFloatTy(), OpCode::LegacyF16ToF32, nullptr,
                  E.CreateZExt(getBits(V), E.getInt32Ty()));
  }

  Value *convert(CastInst &I) {
    Value *From = I.getOperand(0);
    if (isa<BitCastInst>(I))
      return isHalf(From) ? getBits(From) : From;
    if (isHalf(From))
      return E.CreateCast(I.getOpcode(), getFloat(From), I.getType());
    return round(From->getType()->isDoubleTy()
                     ? roundToOdd(From)
                     : E.CreateCast(I.getOpcode(), From, E.getFloatTy()));
  }

  void visit(Instruction &I) {
    Value *New;
    if (isa<PHINode>(I)) {
      New = E.CreatePHI(E.getInt16Ty(), I.getNumOperands());
    } else if (isa<SelectInst>(I)) {
      Value *IfTrue = getBits(I.getOperand(1));
      New = E.CreateSelect(I.getOperand(0), IfTrue, getBits(I.getOperand(2)));
    } else if (auto *Cast = dyn_cast<CastInst>(&I)) {
      New = convert(*Cast);
    } else if (auto *Compare = dyn_cast<FCmpInst>(&I)) {
      Value *A = getFloat(I.getOperand(0));
      New = E.CreateFCmpFMF(Compare->getPredicate(), A,
                            getFloat(I.getOperand(1)), &I);
    } else if (auto *Binary = dyn_cast<BinaryOperator>(&I)) {
      Value *A = getFloat(I.getOperand(0));
      New = round(E.CreateBinOpFMF(Binary->getOpcode(), A,
                                   getFloat(I.getOperand(1)), &I));
    } else {
      for (Use &U : I.operands())
        if (isHalf(U) && !staysHalf(U))
          U.set(E.CreateFPTrunc(getFloat(U), U->getType()));
      return;
    }
    if (isHalf(&I))
      Known[&I] = New;
    else
      I.replaceAllUsesWith(New);
    Dead.push_back(&I);
  }

  OpEmitter &E;
  DenseMap<Value *, Value *> Known;
  SmallVector<Instruction *> Dead;
};

} // namespace

void dxilgen::emulateHalves(OpEmitter &E, Function &F) {
  HalfEmulator(E).run(F);
}
