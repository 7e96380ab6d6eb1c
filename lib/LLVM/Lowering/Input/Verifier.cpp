// Verifies the input.
//
// LLVM's verifier rejects handles in phis, selects and signatures, though clang
// and the optimiser make them. It accepts them inside a struct, so they are put
// in one; splitAggregates takes them out again.

#include "llvm/IR/Verifier.h"
#include "Bridge/Interface/DebugInfo.h"
#include "Input.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace dxilgen;

static bool needsBox(Type *Ty) { return Ty->isTargetExtTy() && isHandle(Ty); }

static Type *getBox(Type *Ty) {
  return needsBox(Ty) ? StructType::get(Ty->getContext(), ArrayRef(Ty)) : Ty;
}

static Value *box(Value *V, Instruction *Before) {
  if (!needsBox(V->getType()))
    return V;
  return InsertValueInst::Create(PoisonValue::get(getBox(V->getType())), V, 0,
                                 "", Before->getIterator());
}

/// Makes the users of \p Old use the contents of \p New.
static void replaceByUnboxed(Value *Old, Value *New, BasicBlock::iterator At) {
  Old->replaceAllUsesWith(New->getType() == Old->getType()
                              ? New
                              : ExtractValueInst::Create(New, 0, "", At));
}

static void boxChoice(Instruction &I) {
  Instruction *New;
  if (auto *Phi = dyn_cast<PHINode>(&I)) {
    auto *NewPhi = PHINode::Create(getBox(I.getType()), Phi->getNumOperands(),
                                   "", I.getIterator());
    SmallDenseMap<std::pair<Value *, BasicBlock *>, Value *> Boxed;
    for (auto [Incoming, Block] : zip(Phi->incoming_values(), Phi->blocks())) {
      Value *&Known = Boxed[{Incoming, Block}];
      if (!Known)
        Known = box(Incoming, Block->getTerminator());
      NewPhi->addIncoming(Known, Block);
    }
    New = NewPhi;
  } else {
    Value *IfTrue = box(I.getOperand(1), &I);
    New = SelectInst::Create(I.getOperand(0), IfTrue, box(I.getOperand(2), &I),
                             "", I.getIterator());
  }
  New->setDebugLoc(I.getDebugLoc());
  replaceByUnboxed(&I, New,
                   isa<PHINode>(I) ? I.getParent()->getFirstNonPHIIt()
                                   : I.getIterator());
  I.eraseFromParent();
}

static void boxSignature(Function &F) {
  SmallVector<CallInst *> Calls;
  for (Use &U : F.uses()) {
    auto *Call = dyn_cast<CallInst>(U.getUser());
    if (!Call || !Call->isCallee(&U) || !Call->getCalledFunction())
      return;
    Calls.push_back(Call);
  }
  auto Parameters = map_to_vector(F.getFunctionType()->params(), getBox);
  auto *New = Function::Create(
      FunctionType::get(getBox(F.getReturnType()), Parameters, F.isVarArg()),
      F.getLinkage(), "", F.getParent());
  New->copyAttributesFrom(&F);
  New->copyMetadata(&F, 0);
  New->takeName(&F);
  New->splice(New->begin(), &F);
  for (auto [Old, Boxed] : zip(F.args(), New->args()))
    replaceByUnboxed(&Old, &Boxed, New->front().begin());
  for (BasicBlock &Block : *New)
    if (auto *Return = dyn_cast<ReturnInst>(Block.getTerminator()))
      for (Use &Result : Return->operands())
        Result.set(box(Result, Return));
  for (CallInst *Call : Calls) {
    SmallVector<Value *> Args;
    for (Value *Arg : Call->args())
      Args.push_back(box(Arg, Call));
    auto *NewCall = CallInst::Create(New, Args, "", Call->getIterator());
    NewCall->setCallingConv(Call->getCallingConv());
    NewCall->setAttributes(Call->getAttributes());
    NewCall->setDebugLoc(Call->getDebugLoc());
    replaceByUnboxed(Call, NewCall, Call->getIterator());
    Call->eraseFromParent();
  }
  F.eraseFromParent();
}

/// Also drops alias tags: nothing reads them, and the verifier crashes on
/// malformed ones.
static void prepareForVerifier(Module &M) {
  if (NamedMDNode *Tags = M.getNamedMetadata("llvm.errno.tbaa"))
    M.eraseNamedMetadata(Tags);
  for (Function &F : make_early_inc_range(M)) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (I.hasMetadataOtherThanDebugLoc())
        I.setMetadata(LLVMContext::MD_tbaa, nullptr);
      if (isa<PHINode, SelectInst>(I) && needsBox(I.getType()))
        boxChoice(I);
    }
    if (!F.isDeclaration() && any_of(F.getFunctionType()->subtypes(), needsBox))
      boxSignature(F);
  }
}

/// Whether what the verifier knows of an intrinsic concerns only its types.
static bool areCallsAlike(Function &F) {
  constexpr unsigned Worthwhile = 16;
  return F.getIntrinsicID() && F.isDeclaration() &&
         F.hasNUsesOrMore(Worthwhile) &&
         (F.getName().starts_with("llvm.dx.") ||
          isTriviallyVectorizable(F.getIntrinsicID())) &&
         !F.getAttributes().hasAttrSomewhere(Attribute::ImmArg) &&
         isa<CallInst>(F.user_back());
}

/// At each call of an intrinsic the verifier spells its name anew, which is
/// half of its work. So one call stands for the rest, which it takes for calls
/// of an unknown intrinsic.
static bool isPlainlyValid(Module &M) {
  SmallVector<std::pair<Function *, Function *>> Twins;
  for (Function &F : M)
    if (areCallsAlike(F))
      Twins.emplace_back(&F, nullptr);
  for (auto &[F, Twin] : Twins) {
    Twin = Function::Create(F->getFunctionType(), F->getLinkage(),
                            F->getAddressSpace(), "", &M);
    std::string Name(F->getName());
    F->setName("llvm.dxilgen.hidden");
    Twin->setName(Name);
    Twin->setAttributes(F->getAttributes());
    F->use_begin()->set(Twin);
  }
  bool IsValid = !verifyModule(M);
  for (auto [F, Twin] : Twins) {
    std::string Name(Twin->getName());
    Twin->replaceAllUsesWith(F);
    Twin->eraseFromParent();
    F->setName(Name);
  }
  return IsValid;
}

Error dxilgen::verifyInput(Module &M, std::vector<std::string> &Warnings) {
  for (Function &F : M)
    if (!all_of(F, [](BasicBlock &Block) { return Block.getTerminator(); }))
      return diagnose(F, DiagID::InvalidIR,
                      "invalid LLVM IR: a block has no terminator");
  prepareForVerifier(M);
  if (isPlainlyValid(M))
    return Error::success();
  bool IsDebugInfoBroken = false;
  if (!verifyModule(M, nullptr, &IsDebugInfoBroken)) {
    dropInvalidDebugInfo(M, Warnings);
    return Error::success();
  }

  std::string Report;
  Site Where;
  raw_string_ostream OS(Report);
  for (Function &F : M)
    if (!F.isDeclaration() && verifyFunction(F, &OS)) {
      Where = F;
      break;
    }
  if (Report.empty())
    verifyModule(M, &OS);
  constexpr size_t Shown = 1000;
  return diagnose(Where, DiagID::InvalidIR,
                  "invalid LLVM IR: " +
                      StringRef(Report).take_front(Shown).rtrim());
}
