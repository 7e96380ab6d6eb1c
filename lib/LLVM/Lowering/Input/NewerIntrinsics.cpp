// Turns the intrinsics of later releases of LLVM into forms that the steps
// know.

#include "Input.h"
#include "Lowering/Common/Address.h"
#include "Lowering/Common/Callees.h"
#include "Resource/Interface/BindingCall.h"
#include "dxilgen/IR/OperationTable.h"
#include "dxilgen/Support/Diagnostic.h"

using namespace llvm;
using namespace dxilgen;

static SmallVector<CallInst *> findCalls(Function &F) {
  SmallVector<CallInst *> Calls;
  for (Use &U : F.uses())
    if (auto *Call = dyn_cast<CallInst>(U.getUser());
        Call && Call->isCallee(&U) && Call->getCalledFunction())
      Calls.push_back(Call);
  return Calls;
}

static void replace(CallInst &Old, Instruction *New) {
  New->copyMetadata(Old);
  New->takeName(&Old);
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
}

/// So that it can be shared, and goes when nothing uses it.
static void makePure(Function &F) {
  F.setDoesNotAccessMemory();
  F.setDoesNotThrow();
  F.setWillReturn();
}

/// When clang 23 unrolls a loop, the loop's token can stay in the middle of a
/// block. With no turns left to count, it means what its parent does.
static void dropStrayLoopTokens(Function &Loop) {
  SmallPtrSet<BasicBlock *, 8> Seen;
  SmallVector<BasicBlock *> Blocks;
  for (CallInst *Token : findCalls(Loop))
    if (Seen.insert(Token->getParent()).second)
      Blocks.push_back(Token->getParent());
  for (BasicBlock *Block : Blocks) {
    bool IsFirst = true;
    for (Instruction &I : make_early_inc_range(*Block)) {
      auto *Call = dyn_cast<CallInst>(&I);
      if (!Call || !Call->isConvergent() || std::exchange(IsFirst, false) ||
          Call->getCalledFunction() != &Loop)
        continue;
      for (unsigned N = 0; N != Call->getNumOperandBundles(); ++N)
        if (ArrayRef<Use> Parent = Call->getOperandBundleAt(N).Inputs;
            Parent.size() == 1 && Parent[0] != Call &&
            Parent[0]->getType() == Call->getType()) {
          Call->replaceAllUsesWith(Parent[0]);
          Call->eraseFromParent();
          break;
        }
    }
  }
}

void dxilgen::admitNewerIntrinsics(Module &M) {
  bool HasTokens =
      any_of(M, [](Function &F) { return F.getReturnType()->isTokenTy(); });
  for (Function &F : M) {
    StringRef Own = F.getName();
    if (!Own.consume_front("llvm.dx.") && !Own.consume_front("llvm.spv."))
      continue;
    bool IsOfResources = Own.starts_with("resource.");
    if (F.getIntrinsicID() == Intrinsic::dx_resource_getpointer &&
        F.arg_size() == 2 && F.getReturnType()->isPointerTy() &&
        isa<FixedVectorType>(F.getArg(1)->getType()) &&
        F.getArg(1)->getType()->isIntOrIntVectorTy(32)) {
      F.setName(TexelPointerName +
                F.getName().substr(
                    Intrinsic::getBaseName(Intrinsic::dx_resource_getpointer)
                        .size()));
      makePure(F);
    } else if (F.getIntrinsicID() && F.getName() != getIntrinsicName(F) &&
               findNewerMapping(F.getName())) {
      // LLVM 22 takes dx.all.memory.barrier for an overload of dx.all. To a
      // record, the same name with underscores is as good.
      std::string Name = F.getName().drop_front(5).str();
      llvm::replace(Name, '.', '_');
      F.setName("llvm." + Name);
      F.setAttributes({});
      F.setConvergent();
    } else if (F.getName().starts_with(TexelPointerName)) {
      // The name is ours alone, so that no step need check its signature.
      F.setName("llvm.unknown." + F.getName().drop_front(5));
    }
    // clang 23 gives tokens to calls that no other thread takes part in, only
    // to keep the optimiser from moving them.
    if (IsOfResources && F.isConvergent() && F.getReturnType()->isPointerTy())
      F.setNotConvergent();
    if (!HasTokens)
      continue;
    for (CallInst *Call : findCalls(F))
      if (!Call->isConvergent())
        if (CallBase *Plain = CallBase::removeOperandBundle(
                Call, LLVMContext::OB_convergencectrl, Call->getIterator());
            Plain != Call)
          replace(*Call, Plain);
  }
  if (Function *Loop = Intrinsic::getDeclarationIfExists(
          &M, Intrinsic::experimental_convergence_loop))
    dropStrayLoopTokens(*Loop);
}

static Error adopt(CallInst &Call, StringRef Name) {
  IRBuilder<> B(&Call);
  Type *Result = Call.getType();
  ArrayRef<Type *> Takes = Call.getFunctionType()->params();
  auto Refuse = [&](const Twine &Usage) {
    return diagnose(Call, DiagID::InvalidIR, Name + " must take " + Usage);
  };
  if (isa<HeapCall>(Call)) {
    if (Takes != ArrayRef<Type *>(B.getInt32Ty()) || !Result->isTargetExtTy())
      return Refuse("one i32, the index, and return a resource's handle");
    makePure(*Call.getCalledFunction());
  } else if (Name == "llvm.dx.resource.getbasepointer") {
    if (Takes.size() != 1 || !Result->isPointerTy())
      return Refuse("one handle, and return a pointer");
    replace(Call, B.CreateIntrinsic(Result, Intrinsic::dx_resource_getpointer,
                                    {Call.getArgOperand(0), B.getInt32(0)}));
  } else if (Name == "llvm.dx.interlocked.add" ||
             Name == "llvm.dx.interlocked.or") {
    if (Takes.size() != 2 || !Takes[0]->isPointerTy() || Takes[1] != Result ||
        !(Result->isIntegerTy(32) || Result->isIntegerTy(64)))
      return Refuse("a pointer and an i32 or i64, and return the old value");
    Instruction *Atomic = B.CreateAtomicRMW(
        Name.ends_with("add") ? AtomicRMWInst::Add : AtomicRMWInst::Or,
        Call.getArgOperand(0), Call.getArgOperand(1), {},
        AtomicOrdering::Monotonic);
    replace(Call, Atomic);
  } else if (auto *Binding = dyn_cast<BindingCall>(&Call);
             Binding && Binding->getRangeSize() == B.getInt32(0)) {
    Call.setArgOperand(BindingCall::SizeOperand, B.getInt32(UINT32_MAX));
  }
  return Error::success();
}

Error dxilgen::adoptNewerIntrinsics(Module &M) {
  for (Function &F : M)
    if (F.getName().starts_with("llvm.dx.") &&
        (!F.getIntrinsicID() || BindingCall::isBinding(F.getIntrinsicID())))
      for (CallInst *Call : findCalls(F))
        if (Error E = adopt(*Call, getIntrinsicName(F)))
          return E;
  return Error::success();
}
