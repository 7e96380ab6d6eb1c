// Inlines every call, since DXIL shaders have none, and drops what is not
// reached.

#include "Steps.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include <map>

using namespace llvm;
using namespace dxilgen;

namespace {

/// Nothing can throw in a shader, so nothing needs catching.
void dropExceptions(Function &F) {
  if (!F.hasPersonalityFn())
    return;
  for (BasicBlock &Block : F)
    if (isa<InvokeInst>(Block.getTerminator()))
      removeUnwindEdge(&Block);
  F.setPersonalityFn(nullptr);
}

/// Checks each function that the roots reach, and works out its inlined size
/// before anything is copied.
class CallWalker {
public:
  explicit CallWalker(Emitter &E) : E(E) {}

  struct Summary {
    Census Own;
    /// With its calls inlined. Zero while the function is on the stack.
    uint64_t Size = 0;
  };

  /// Valid until the next call.
  const Summary &visit(Function &Root) {
    if (!Known.contains(&Root))
      enter(Root);
    while (!Stack.empty() && !E.failed())
      step();
    return Known[&Root];
  }

private:
  struct Frame {
    Function *F;
    SmallVector<CallBase *> Calls;
    uint64_t Size;
  };

  void enter(Function &F) {
    dropExceptions(F);
    if (F.size() > 1)
      EliminateUnreachableBlocks(F);
    // The inliner would turn these into hints, only to be removed.
    for (Argument &Arg : F.args())
      Arg.removeAttr(Attribute::NoAlias);
    const Census &Own = Known[&F].Own = checkSupported(E, F);
    if (Own.IsIrregular && !E.failed())
      regularize(E, F);
    Stack.push_back({&F, Own.Calls, Own.Instructions});
  }

  void step() {
    Frame &Top = Stack.back();
    if (Top.Calls.empty()) {
      Known[Top.F].Size = Top.Size;
      return Stack.pop_back();
    }
    Function *Callee = Top.Calls.back()->getCalledFunction();
    auto Found = Known.find(Callee);
    if (Found == Known.end())
      return enter(*Callee);
    if (!Found->second.Size) {
      E.moveTo(Top.Calls.back());
      return E.fail("the call to '" + Callee->getName() +
                    "' is recursive, which DXIL does not allow");
    }
    Top.Size = SaturatingAdd(Top.Size, Found->second.Size);
    Top.Calls.pop_back();
  }

  Emitter &E;
  DenseMap<Function *, Summary> Known;
  SmallVector<Frame> Stack;
};

/// Works from the root down, so that a chain of calls is copied once, and from
/// the last call back, so that splitting a block moves few instructions.
void inlineInto(Emitter &E, Function &Root, SmallVector<CallBase *> Calls) {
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
            [](CallBase *Inner) {
              return !Inner->getCalledFunction()->isDeclaration();
            });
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

bool isUsedByCode(Constant &C) {
  return any_of(C.users(), [](User *U) {
    return isa<Instruction>(U) ||
           (!isa<GlobalValue>(U) && isUsedByCode(*cast<Constant>(U)));
  });
}

/// Also finds those that only name each other.
void removeUnreachedGlobals(Module &M) {
  SetVector<Constant *> Reached;
  SmallVector<GlobalVariable *> Candidates;
  for (GlobalVariable &G : M.globals())
    if (G.isUsedByMetadata() || G.getName().starts_with("llvm.") ||
        isUsedByCode(G))
      Reached.insert(&G);
    else
      Candidates.push_back(&G);
  for (size_t I = 0; I != Reached.size() && !Candidates.empty(); ++I)
    for (Value *Part : Reached[I]->operands())
      if (isa_and_present<Constant>(Part) && !isa<ConstantData>(Part))
        Reached.insert(cast<Constant>(Part));
  erase_if(Candidates, [&](GlobalVariable *G) { return Reached.contains(G); });
  for (GlobalVariable *G : Candidates)
    G->setInitializer(nullptr);
  for (GlobalVariable *G : Candidates) {
    G->removeDeadConstantUsers();
    if (G->use_empty())
      G->eraseFromParent();
  }
}

void removeAllBut(Emitter &E, const SetVector<Function *> &Roots) {
  E.ClearInsertionPoint();
  SmallVector<Function *> Unreached;
  for (Function &F : E.M)
    if (!F.isDeclaration() && !Roots.contains(&F)) {
      F.dropAllReferences();
      Unreached.push_back(&F);
    }
  removeUnreachedGlobals(E.M);
  for (Function *F : Unreached) {
    F->removeDeadConstantUsers();
    if (!F->use_empty())
      return E.fail("the address of function '" + F->getName() +
                    "' is taken, which DXIL does not allow");
    F->eraseFromParent();
  }
}

} // namespace

SmallVector<Body, 1> dxilgen::inlineEverything(Emitter &E, const Shader &S) {
  if (!E.M.alias_empty() || !E.M.ifunc_empty())
    E.fail("aliases have no DXIL form");
  for (StringRef Name : {"llvm.used", "llvm.compiler.used"})
    if (GlobalVariable *List = E.M.getNamedGlobal(Name);
        List && List->use_empty())
      List->eraseFromParent();

  SetVector<Function *> Roots = findRoots(E, S);
  CallWalker Walker(E);
  SmallVector<Body, 1> Bodies;
  for (Function *Root : Roots) {
    const auto &[Own, Size] = Walker.visit(*Root);
    E.moveTo(&Root->front().front());
    if (E.failed() || !E.grow(Size - Own.Instructions, "inlining"))
      return {};
    Bodies.push_back({Root, Own.IsIndirect, !Own.Calls.empty()});
  }
  // The inliner folds loads from constants, and regroups some vectors wrongly.
  SmallVector<GlobalVariable *> Hidden;
  for (GlobalVariable &G : E.M.globals())
    if (G.isConstant() && G.hasDefinitiveInitializer())
      Hidden.emplace_back(&G)->setExternallyInitialized(true);
  for (const Body &B : Bodies)
    if (B.IsUnoptimized && !E.failed())
      inlineInto(E, *B.F, Walker.visit(*B.F).Own.Calls);
  for (GlobalVariable *G : Hidden)
    G->setExternallyInitialized(false);
  if (!E.failed())
    removeAllBut(E, Roots);
  return Bodies;
}
