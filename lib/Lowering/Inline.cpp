// Inlines every call, since DXIL shaders have none, and drops what is not
// reached.

#include "Steps.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include <map>

using namespace llvm;
using namespace dxilgen;

namespace {

bool callsDefinition(const Instruction &I) {
  auto *Call = dyn_cast<CallInst>(&I);
  return Call && !Call->getCalledFunction()->isDeclaration();
}

SmallVector<CallBase *> collectCalls(Function &F) {
  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(F))
    if (callsDefinition(I))
      Calls.push_back(cast<CallBase>(&I));
  return Calls;
}

/// Checks each function that the roots reach, and works out its inlined size
/// before anything is copied.
class CallWalker {
public:
  explicit CallWalker(Emitter &E) : E(E) {}

  /// The instructions that inlining will add to \p Root.
  uint64_t measureGrowth(Function &Root) {
    if (!Sizes.contains(&Root))
      enter(Root);
    while (!Stack.empty() && !E.failed())
      step();
    return E.failed() ? 0 : Sizes.lookup(&Root) - Root.getInstructionCount();
  }

private:
  struct Frame {
    Function *F;
    SmallVector<CallBase *> Calls;
    uint64_t Size;
  };

  void enter(Function &F) {
    if (F.size() > 1)
      EliminateUnreachableBlocks(F);
    checkSupported(E, F);
    if (E.failed())
      return;
    // The inliner would turn these into metadata that nothing here reads.
    for (Argument &Arg : F.args())
      Arg.removeAttr(Attribute::NoAlias);
    Sizes[&F] = 0;
    Stack.push_back({&F, collectCalls(F), F.getInstructionCount()});
  }

  void step() {
    Frame &Top = Stack.back();
    if (Top.Calls.empty()) {
      Sizes[Top.F] = Top.Size;
      return Stack.pop_back();
    }
    Function *Callee = Top.Calls.back()->getCalledFunction();
    auto Known = Sizes.find(Callee);
    if (Known == Sizes.end())
      return enter(*Callee);
    if (!Known->second) {
      E.moveTo(Top.Calls.back());
      return E.fail("the call to '" + Callee->getName() +
                    "' is recursive, which DXIL does not allow");
    }
    Top.Size = SaturatingAdd(Top.Size, Known->second);
    Top.Calls.pop_back();
  }

  Emitter &E;
  /// Zero while the function is on the stack.
  DenseMap<Function *, uint64_t> Sizes;
  SmallVector<Frame> Stack;
};

/// Works from the root down, so that a chain of calls is copied once, and from
/// the last call back, so that splitting a block moves few instructions.
void inlineInto(Emitter &E, Function &Root) {
  SmallVector<CallBase *> Calls = collectCalls(Root);
  if (Calls.empty())
    return;
  while (!Calls.empty()) {
    CallBase *Call = Calls.pop_back_val();
    InlineFunctionInfo Info;
    InlineResult Result =
        InlineFunction(*Call, Info, false, nullptr, /*InsertLifetime=*/false);
    if (!Result.isSuccess()) {
      E.moveTo(Call);
      return E.fail("cannot inline '" + Call->getCalledFunction()->getName() +
                    "': " + Result.getFailureReason());
    }
    copy_if(Info.InlinedCallSites, std::back_inserter(Calls),
            [](CallBase *Inner) { return callsDefinition(*Inner); });
  }
  EliminateUnreachableBlocks(Root);
}

SmallVector<Function *> getConstructors(Emitter &E, GlobalVariable *List) {
  std::multimap<uint64_t, Function *> Found;
  if (List && List->hasInitializer())
    for (Value *Entry : List->getInitializer()->operands()) {
      auto *Fields = dyn_cast<ConstantStruct>(Entry);
      auto *F = Fields ? dyn_cast<Function>(Fields->getOperand(1)) : nullptr;
      if (!F || !isa<ConstantInt>(Fields->getOperand(0)) || !F->arg_empty() ||
          F->isDeclaration())
        E.fail(
            "llvm.global_ctors must name defined functions that take nothing");
      else
        Found.insert(
            {cast<ConstantInt>(Fields->getOperand(0))->getZExtValue(), F});
    }

  return to_vector(make_second_range(Found));
}

SetVector<Function *> findRoots(Emitter &E, const Shader &S) {
  SetVector<Function *> Roots;
  for (const EntryPoint &Entry : S.Entries)
    Roots.insert(Entry.F);
  GlobalVariable *List = E.M.getNamedGlobal("llvm.global_ctors");
  SmallVector<Function *> Constructors = getConstructors(E, List);
  if (S.isLibrary()) {
    Roots.insert_range(Constructors);
    for (Function &F : E.M)
      if (!F.isDeclaration() && !F.isDiscardableIfUnused() &&
          !F.hasHiddenVisibility())
        Roots.insert(&F);
  } else if (List && !E.failed()) {
    E.SetInsertPointPastAllocas(Roots[0]);
    for (Function *F : Constructors)
      E.CreateCall(F);
    List->eraseFromParent();
  }
  return Roots;
}

} // namespace

void dxilgen::inlineEverything(Emitter &E, const Shader &S) {
  if (!E.M.alias_empty() || !E.M.ifunc_empty())
    return E.fail("aliases have no DXIL form");
  for (StringRef Name : {"llvm.used", "llvm.compiler.used"})
    if (GlobalVariable *List = E.M.getNamedGlobal(Name);
        List && List->use_empty())
      List->eraseFromParent();

  SetVector<Function *> Roots = findRoots(E, S);
  CallWalker Walker(E);
  for (Function *Root : Roots) {
    uint64_t Growth = Walker.measureGrowth(*Root);
    E.SetInsertPointPastAllocas(Root);
    if (!E.grow(Growth, "inlining"))
      return;
  }
  for (Function *Root : Roots)
    if (!E.failed())
      inlineInto(E, *Root);
  if (E.failed())
    return;

  E.ClearInsertionPoint();
  SmallVector<Function *> Unreached;
  for (Function &F : E.M)
    if (!F.isDeclaration() && !Roots.contains(&F)) {
      F.dropAllReferences();
      Unreached.push_back(&F);
    }
  for (Function *F : Unreached) {
    F->removeDeadConstantUsers();
    if (!F->use_empty())
      return E.fail("the address of function '" + F->getName() +
                    "' is taken, which DXIL does not allow");
    F->eraseFromParent();
  }
}
