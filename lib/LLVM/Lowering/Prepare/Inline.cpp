// Inlines every call, since DXIL shaders have none, and drops what is not
// reached.

#include "Lowering/Input/Input.h"
#include "Prepare.h"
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
  CallWalker(TypeFacts &Facts, Budget &Growth) : Facts(Facts), Growth(Growth) {}

  struct Summary {
    Census Own;
    /// With its calls inlined. Zero while the function is on the stack.
    uint64_t Size = 0;
    /// The same for Census::Scalars.
    uint64_t Scalars = 0;
  };

  Error visit(Function &Root) {
    if (Error E = Known.contains(&Root) ? Error::success() : enter(Root))
      return E;
    while (!Stack.empty())
      if (Error E = step())
        return E;
    return Error::success();
  }

  const Summary &get(Function &Visited) const { return Known.at(&Visited); }

private:
  struct Frame {
    Function *F;
    SmallVector<CallBase *> Calls;
    uint64_t Size, Scalars;
  };

  Error enter(Function &F) {
    dropExceptions(F);
    if (F.size() > 1)
      EliminateUnreachableBlocks(F);
    // The inliner would turn these into hints, only to be removed.
    for (Argument &Arg : F.args())
      Arg.removeAttr(Attribute::NoAlias);
    Census &Own = Known[&F].Own;
    if (Error E = checkSupported(F, Facts).moveInto(Own))
      return E;
    Growth.noteInput(Own.Instructions);
    Stack.push_back({&F, Own.Calls, Own.Instructions, Own.Scalars});
    return Own.IsIrregular ? regularize(F, Growth) : Error::success();
  }

  Error step() {
    Frame &Top = Stack.back();
    if (Top.Calls.empty()) {
      Known[Top.F].Size = Top.Size;
      Known[Top.F].Scalars = Top.Scalars;
      Stack.pop_back();
      return Error::success();
    }
    Function *Callee = Top.Calls.back()->getCalledFunction();
    auto Found = Known.find(Callee);
    if (Found == Known.end())
      return enter(*Callee);
    if (!Found->second.Size)
      return diagnose(*Top.Calls.back(), DiagID::Recursion,
                      "the call to '" + Callee->getName() +
                          "' is recursive, which DXIL does not allow");
    Top.Size = SaturatingAdd(Top.Size, Found->second.Size);
    Top.Scalars = SaturatingAdd(Top.Scalars, Found->second.Scalars);
    Top.Calls.pop_back();
    return Error::success();
  }

  TypeFacts &Facts;
  Budget &Growth;
  DenseMap<Function *, Summary> Known;
  SmallVector<Frame> Stack;
};

/// Works from the root down, so that a chain of calls is copied once, and from
/// the last call back, so that splitting a block moves few instructions.
Error inlineInto(Function &Root, SmallVector<CallBase *> Calls) {
  while (!Calls.empty()) {
    CallBase *Call = Calls.pop_back_val();
    InlineFunctionInfo Info;
    InlineResult Result =
        InlineFunction(*Call, Info, false, nullptr, /*InsertLifetime=*/false);
    if (!Result.isSuccess())
      return diagnose(*Call, DiagID::Unsupported,
                      "cannot inline '" + Call->getCalledFunction()->getName() +
                          "': " + Result.getFailureReason());
    copy_if(Info.InlinedCallSites, std::back_inserter(Calls),
            [](CallBase *Inner) {
              return !Inner->getCalledFunction()->isDeclaration();
            });
  }
  EliminateUnreachableBlocks(Root);
  return Error::success();
}

Expected<SmallVector<Function *>> getConstructors(GlobalVariable *List) {
  std::multimap<uint64_t, Function *> Found;
  if (List && List->hasInitializer())
    for (Value *Entry : List->getInitializer()->operands()) {
      auto *Fields = dyn_cast<ConstantStruct>(Entry);
      auto *F = Fields ? dyn_cast<Function>(Fields->getOperand(1)) : nullptr;
      if (!F || !isa<ConstantInt>(Fields->getOperand(0)) || !F->arg_empty() ||
          F->isDeclaration())
        return diagnose(
            DiagID::InvalidIR,
            "llvm.global_ctors must name defined functions that take nothing");
      Found.insert(
          {cast<ConstantInt>(Fields->getOperand(0))->getZExtValue(), F});
    }

  return to_vector(make_second_range(Found));
}

Expected<SetVector<Function *>> findRoots(Module &M, const ModuleInfo &S) {
  SetVector<Function *> Roots;
  for (const EntryPoint &Entry : S.Entries) {
    Roots.insert(S.get(Entry.Function));
    if (Entry.Hull)
      Roots.insert(S.get(Entry.Hull->PatchConstantFunction));
  }
  GlobalVariable *List = M.getNamedGlobal(code::ConstructorsName);
  SmallVector<Function *> Constructors;
  if (Error E = getConstructors(List).moveInto(Constructors))
    return E;
  if (S.isLibrary()) {
    Roots.insert_range(Constructors);
    for (Function &F : M)
      if (!F.isDeclaration() && !F.isDiscardableIfUnused() &&
          !F.hasHiddenVisibility())
        Roots.insert(&F);
  } else if (List) {
    IRBuilder<> B(M.getContext());
    // A hull shader's two functions do not share their variables.
    for (Function *Root : Roots) {
      B.SetInsertPointPastAllocas(Root);
      for (Function *F : Constructors)
        B.CreateCall(F);
    }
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

Error removeAllBut(Module &M, const SetVector<Function *> &Roots) {
  SmallVector<Function *> Unreached;
  for (Function &F : M)
    if (!F.isDeclaration() && !Roots.contains(&F)) {
      F.dropAllReferences();
      Unreached.push_back(&F);
    }
  removeUnreachedGlobals(M);
  for (Function *F : Unreached) {
    F->removeDeadConstantUsers();
    if (!F->use_empty())
      return diagnose(DiagID::Unsupported,
                      "the address of function '" + F->getName() +
                          "' is taken, which DXIL does not allow");
    F->eraseFromParent();
  }
  return Error::success();
}

} // namespace

Expected<SmallVector<Body, 1>> dxilgen::inlineEverything(Module &M,
                                                         const ModuleInfo &Info,
                                                         TypeFacts &Facts,
                                                         Budget &Growth) {
  if (!M.alias_empty() || !M.ifunc_empty())
    return diagnose(DiagID::Unsupported, "aliases have no DXIL form");
  for (StringRef Name : {"llvm.used", "llvm.compiler.used"})
    if (GlobalVariable *List = M.getNamedGlobal(Name);
        List && List->use_empty())
      List->eraseFromParent();

  SetVector<Function *> Roots;
  if (Error E = findRoots(M, Info).moveInto(Roots))
    return E;
  CallWalker Walker(Facts, Growth);
  SmallVector<Body, 1> Bodies;
  uint64_t AddedScalars = 0;
  for (Function *Root : Roots) {
    if (Error E = Walker.visit(*Root))
      return E;
    const auto &[Own, Size, Scalars] = Walker.get(*Root);
    if (Error E = Growth.spend(Size - Own.Instructions, "inlining"))
      return locate(std::move(E), *Root);
    AddedScalars += Scalars - Own.Scalars;
    // Vectors are split much later, when the copies have taken their memory.
    if (!Info.hasModel(9) && AddedScalars > Growth.getLimit())
      return locate(Budget::refuse("inlining and splitting vectors"), *Root);
    Bodies.push_back({Root, Own.IsIndirect, !Own.Calls.empty()});
  }
  // The inliner folds loads from constants, and regroups some vectors wrongly.
  SmallVector<GlobalVariable *> Hidden;
  for (GlobalVariable &G : M.globals())
    if (G.isConstant() && G.hasDefinitiveInitializer())
      Hidden.emplace_back(&G)->setExternallyInitialized(true);
  for (const Body &B : Bodies)
    if (B.IsUnoptimized)
      if (Error E = inlineInto(*B.F, Walker.get(*B.F).Own.Calls))
        return E;
  for (GlobalVariable *G : Hidden)
    G->setExternallyInitialized(false);
  if (Error E = removeAllBut(M, Roots))
    return E;
  return Bodies;
}
