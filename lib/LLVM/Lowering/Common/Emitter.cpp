// Errors, and shared arithmetic.

#include "Emitter.h"

using namespace llvm;
using namespace dxilgen;

Emitter::Emitter(Module &M, TypeFacts &Facts, Budget &Growth,
                 OperationTable Table)
    : IRBuilder(M.getContext(), ConstantFolder(),
                IRBuilderCallbackInserter([this](Instruction *) {
                  if (NumBuilt++ == this->Growth.getLimit())
                    fail(Budget::refuse(
                        "splitting vectors and expanding operations"));
                })),
      M(M), DL(M.getDataLayout()), Facts(Facts), Table(std::move(Table)),
      Growth(Growth) {}

void Emitter::fail(DiagID Kind, const Twine &Cause) {
  if (!failed())
    fail(diagnose(Kind, Cause));
}

void Emitter::fail(Error Cause, const Twine &Prefix) {
  if (failed())
    return consumeError(std::move(Cause));
  BasicBlock *Block = GetInsertBlock();
  Failure = locate(std::move(Cause),
                   Block ? Site(*Block->getParent(), getCurrentDebugLocation())
                         : Site(),
                   Prefix);
}

void Emitter::failIfAlwaysReached(DiagID Kind, const Twine &Cause) {
  Function *F = GetInsertBlock()->getParent();
  if (std::exchange(Analyzed, F) != F)
    PostDominators.recalculate(*F);
  if (PostDominators.dominates(GetInsertBlock(), &F->front()))
    fail(Kind, Cause);
}

Error Emitter::takeError() {
  return failed() ? *std::exchange(Failure, std::nullopt) : Error::success();
}

bool Emitter::grow(uint64_t Instructions, const char *Activity) {
  if (Error Beyond = Growth.spend(Instructions, Activity))
    fail(std::move(Beyond));
  return !failed();
}

Value *Emitter::createOnce(Instruction::BinaryOps Op, Value *A, Value *B) {
  if (B == ConstantExpr::getBinOpIdentity(Op, B->getType(), true))
    return A;
  if (A == ConstantExpr::getBinOpIdentity(Op, A->getType()))
    return B;
  Value *&Result = Shared[{Op, A, B}];
  if (!Result)
    Result = CreateBinOp(Op, A, B);
  return Result;
}

Value *Emitter::createInt32Once(Value *V) {
  if (V->getType()->isIntegerTy(32))
    return V;
  if (isa<ZExtInst, SExtInst>(V))
    if (Value *Narrow = cast<CastInst>(V)->getOperand(0);
        Narrow->getType()->isIntegerTy(32))
      return Narrow;
  Value *&Result = Shared[{Instruction::Trunc, V, nullptr}];
  if (!Result)
    Result = CreateSExtOrTrunc(V, getInt32Ty());
  return Result;
}
