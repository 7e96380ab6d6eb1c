// Lowers constant-buffer accesses for LLVM's SPIR-V target.
//
// That target copes with few of clang's padded types, but always with an array
// of <4 x i32>, whose stride is Direct3D's row. Nor does it cope with byte
// offsets into local arrays, where copies of members end up, or with handles
// in memory, so those go too.

#include "Lowering/Common/Lanes.h"
#include "Lowering/Input/Input.h"
#include "Lowering/Memory/CBuffers.h"
#include "Lowering/Memory/Copies.h"
#include "Lowering/Memory/Packing.h"
#include "Lowering/Memory/Variables.h"
#include "Lowering/Prepare/Prepare.h"
#include "Storage.h"
#include "Variables.h"
#include "dxilgen/Lowering/Lowering.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsSPIRV.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::spirv;

namespace {

bool isBinding(Value *V) {
  auto *Call = dyn_cast<CallInst>(V);
  return Call &&
         is_contained({Intrinsic::spv_resource_handlefrombinding,
                       Intrinsic::spv_resource_handlefromimplicitbinding},
                      Call->getIntrinsicID());
}

/// The handle, if \p V is getpointer on a constant buffer that is not yet rows.
Value *getMemberHandle(Value *V) {
  CallInst *Pointer = asResourcePointer(V);
  Value *Handle = Pointer ? Pointer->getArgOperand(0) : nullptr;
  return Handle && isUniformBuffer(Handle->getType()) &&
                 hasExplicitOffsets(Handle->getType())
             ? Handle
             : nullptr;
}

/// SPIR-V has no long vectors, such as the <128 x i1> that clang makes of a
/// bool4, and no values of padding.
bool mustSplit(Emitter &E, Type *Ty) {
  return isCompound(Ty) && E.Facts.isPlain(Ty) &&
         (!Ty->isVectorTy() || countElements(Ty) > 4);
}

/// All local variables are, and of the others those in \p Shared.
bool isFlattened(Value *Root, const Globals &Shared) {
  return isa<AllocaInst>(Root) ||
         Shared.contains(dyn_cast<GlobalVariable>(Root));
}

class FunctionLowering : public RowReader {
public:
  FunctionLowering(BitEmitter &E, CBuffers &Buffers, Variables &Locals,
                   const Globals &Shared)
      : RowReader(E, Buffers), L(E), Buffers(Buffers), Locals(Locals),
        Shared(Shared) {}

  void run(Function &F) {
    for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
      for (Instruction &I : make_early_inc_range(*Block)) {
        E.advanceTo(&I);
        visit(I);
        if (E.failed())
          return;
      }
    L.finish();
    removeDeadCode(F);
    for (Instruction &I : instructions(F))
      if (getMemberHandle(&I)) {
        E.moveTo(&I);
        return E.fail(DiagID::ReadOnly,
                      "getpointer on a constant buffer can only be loaded "
                      "from; it is written, or its address is passed on");
      }
  }

private:
  struct View {
    CallInst *Handle = nullptr;
    uint32_t Size = 0;
  };

  bool pay(Type *Ty) {
    return E.grow(4 * E.Facts.countLanes(Ty),
                  "splitting vectors and aggregates");
  }

  void visit(Instruction &I) {
    if (isAccess(I) && visitAccess(I))
      return;
    if (!isWorthSplitting(I)) {
      if (!isa<PHINode>(I))
        L.keep(I);
    } else if (pay(I.getType())) {
      L.split(I);
      noteSplit(I);
    }
  }

  bool isWorthSplitting(Instruction &I) {
    if (isa<ExtractElementInst, ExtractValueInst, ShuffleVectorInst>(I))
      return Split.contains(I.getOperand(0)) ||
             Split.contains(I.getOperand(I.getNumOperands() - 1));
    if (isa<PHINode, BitCastInst>(I) && mustSplit(E, I.getType()))
      return true;
    return isa<SelectInst, CastInst, FreezeInst, InsertElementInst,
               InsertValueInst>(I) &&
           any_of(I.operands(), [&](Value *V) {
             return Split.contains(V) && mustSplit(E, V->getType());
           });
  }

  void noteSplit(Instruction &I) {
    if (E.failed() || !isCompound(I.getType()))
      return;
    Split.insert(&I);
    // A phi that stays whole cannot have its operand put together before it.
    if (!mustSplit(E, I.getType()) && any_of(I.users(), IsaPred<PHINode>))
      I.replaceUsesWithIf(L.gather(&I),
                          [](Use &U) { return isa<PHINode>(U.getUser()); });
  }

  /// False if the access stays as it is.
  bool visitAccess(Instruction &I) {
    Address A = getAddress(getAccessedPointer(I), E.DL);
    if (const View *V = findView(A.Root)) {
      lowerRead(I, A, *V);
      return true;
    }
    FlatVariable *Local = isFlattened(A.Root, Shared) && !E.failed()
                              ? Locals.flatten(A.Root)
                              : nullptr;
    if (!Local)
      return E.failed();
    if (!isa<LoadInst, StoreInst>(I)) {
      L.replace(I, Local->update(A.Bytes, I));
    } else if (!pay(getLoadStoreType(&I))) {
      return true;
    } else if (auto *Load = dyn_cast<LoadInst>(&I)) {
      L.replace(I, Local->load(A.Bytes, *Load));
    } else {
      Local->store(A.Bytes, cast<StoreInst>(I), L.get(I.getOperand(0)));
      L.remove(I);
    }
    noteSplit(I);
    return true;
  }

  void lowerRead(Instruction &I, const Address &A, const View &V) {
    auto Describe = [&] {
      return isa<GlobalVariable>(A.Root) ? ("'" + A.Root->getName() + "'").str()
                                         : "a member";
    };
    auto *Load = dyn_cast<LoadInst>(&I);
    if (!Load)
      return E.fail(DiagID::ReadOnly,
                    "a constant buffer is read-only, but the shader writes "
                    "to " +
                        Describe());
    if (!E.Facts.isPlain(I.getType()))
      return E.fail(DiagID::Layout,
                    "a constant buffer cannot hold a value of type " +
                        toText(I.getType()));
    if (!pay(I.getType()))
      return;
    L.replace(I, load(*Load, A, V.Handle, V.Size, Describe));
    noteSplit(I);
  }

  /// A call like \p Create whose handle has rows in place of members.
  View createView(Function *Create, ArrayRef<Value *> Args,
                  BasicBlock::iterator At) {
    auto *Old = cast<TargetExtType>(Create->getReturnType());
    const CBufferOffsets::Placement *Layout = Buffers.Offsets.place(Old);
    uint64_t Size = Layout ? Layout->Size : 0;
    if (Size > MaxCBufferSize)
      E.fail(DiagID::Limit, "a constant buffer has " + Twine(Size) +
                                " bytes; the limit is " +
                                Twine(MaxCBufferSize));
    Type *Rows =
        ArrayType::get(FixedVectorType::get(E.getInt32Ty(), 4),
                       std::max<uint64_t>(divideCeil(Size, CBufferRowSize), 1));
    Function *New = Intrinsic::getOrInsertDeclaration(
        &E.M, Create->getIntrinsicID(),
        TargetExtType::get(E.getContext(), Old->getName(), Rows,
                           Old->int_params()));
    return {CallInst::Create(New, Args, "", At), uint32_t(Size)};
  }

  const View *findView(Value *Root) {
    if (const CBuffers::Member *Member = Buffers.findMember(Root))
      return findView(Buffers.getBoundBuffer(E, *Member));
    Value *Handle = getMemberHandle(Root);
    if (!Handle)
      return nullptr;
    if (auto *Load = dyn_cast<LoadInst>(Handle))
      if (const CBuffers::Buffer *B =
              Buffers.findBuffer(Load->getPointerOperand());
          B && B->Create && B->Create->getReturnType() == Load->getType())
        return findView(B);
    if (!isBinding(Handle)) {
      E.fail(DiagID::Handle,
             "a constant buffer's handle must come straight from its binding "
             "call");
      return nullptr;
    }
    auto *Binding = cast<CallInst>(Handle);
    View &V = Views[Binding];
    if (!V.Handle)
      V = createView(Binding->getCalledFunction(), Values(Binding->args()),
                     Binding->getIterator());
    return &V;
  }

  const View *findView(const CBuffers::Buffer *B) {
    if (!B)
      return nullptr;
    View &V = Views[B->Variable];
    if (!V.Handle) {
      BasicBlock &Entry = E.GetInsertBlock()->getParent()->front();
      V = createView(B->Create, B->Arguments,
                     E.GetInsertBlock() == &Entry
                         ? E.GetInsertPoint()
                         : Entry.getTerminator()->getIterator());
    }
    return &V;
  }

  Values fetchRow(Value *Handle, Value *Row, Type *) override {
    Value *Pointer =
        E.CreateIntrinsic(E.getPtrTy(UniformAddressSpace),
                          Intrinsic::spv_resource_getpointer, {Handle, Row});
    Values Columns;
    Lanes(E).disassemble(
        E.CreateAlignedLoad(FixedVectorType::get(E.getInt32Ty(), 4), Pointer,
                            Align(16)),
        Columns);
    return Columns;
  }

  Lanes L;
  CBuffers &Buffers;
  Variables &Locals;
  const Globals &Shared;
  DenseMap<Value *, View> Views;
  /// The vectors and aggregates that L has replaced.
  DenseSet<Value *> Split;
};

/// Avoids what LLVM 22's SPIR-V target gets wrong in the code made here.
void avoidTargetFaults(Emitter &E, Function &F) {
  // With optnone, it crashes on a handle that is used in another block.
  F.removeFnAttr(Attribute::OptimizeNone);

  for (Instruction &I : instructions(F)) {
    E.moveTo(&I);
    // It folds a GEP of element 0 away, and turns one in a loop into a phi of
    // pointers. Then it crashes for want of the GEP. It cannot see through a
    // frozen zero.
    if (auto *GEP = dyn_cast<GetElementPtrInst>(&I);
        GEP &&
        (isa<AllocaInst, GlobalVariable>(GEP->getPointerOperand()) ||
         asResourcePointer(GEP->getPointerOperand())) &&
        GEP->getSourceElementType()->isArrayTy() && GEP->getNumIndices() >= 2) {
      Value *Index = GEP->getOperand(2);
      if (!isa<Constant>(Index) || GEP->hasAllZeroIndices())
        GEP->setOperand(2, E.CreateXor(E.CreateFreeze(Constant::getNullValue(
                                           Index->getType())),
                                       Index));
    }
    // It drops a case's value if an array, such as the rows, has that length.
    if (auto *Switch = dyn_cast<SwitchInst>(&I);
        Switch && Switch->getCondition()->getType()->isIntegerTy(32)) {
      constexpr uint32_t Far = 1 << 30;
      Switch->setCondition(E.CreateXor(Switch->getCondition(), Far));
      for (auto Case : Switch->cases())
        Case.setValue(E.getInt32(Case.getCaseValue()->getZExtValue() ^ Far));
    }
  }
}

/// A matrix from a constant buffer is a long vector, which llc cannot pass to
/// or from a function. It fails even on one that nothing calls any more.
void inlineMatrixFunctions(Emitter &E) {
  auto IsLong = [](Type *Ty) {
    return Ty->isVectorTy() && countElements(Ty) > 4;
  };
  for (Function &F : make_early_inc_range(E.M)) {
    if (F.isDeclaration() || none_of(F.getFunctionType()->subtypes(), IsLong))
      continue;
    for (User *U : to_vector(F.users()))
      if (auto *Call = dyn_cast<CallInst>(U);
          Call && Call->getCalledFunction() == &F &&
          Call->getFunction() != &F &&
          E.grow(F.getInstructionCount(), "inlining")) {
        InlineFunctionInfo Info;
        InlineFunction(*Call, Info, false, nullptr, /*InsertLifetime=*/false);
      }
    if (F.use_empty() && (F.isDiscardableIfUnused() || F.hasHiddenVisibility()))
      F.eraseFromParent();
  }
}

/// Removes the members, the handles' variables and their calls.
void removeDeclarations(Emitter &E, CBuffers &Buffers) {
  if (NamedMDNode *Records = E.M.getNamedMetadata("hlsl.cbs"))
    E.M.eraseNamedMetadata(Records);
  auto Variables = to_vector(Buffers.memberVariables());
  for (const CBuffers::Buffer &B : Buffers.buffers()) {
    for (User *U : to_vector(B.Variable->users()))
      if (auto *Store = dyn_cast<StoreInst>(U)) {
        Value *Handle = Store->getValueOperand();
        Store->eraseFromParent();
        RecursivelyDeleteTriviallyDeadInstructions(Handle);
      }
    Variables.push_back(B.Variable);
  }
  for (GlobalVariable *G : SetVector<GlobalVariable *>(from_range, Variables)) {
    G->removeDeadConstantUsers();
    if (G->use_empty()) {
      G->eraseFromParent();
      continue;
    }
    User *U = G->user_back();
    while (!isa<Instruction>(U) && !U->use_empty())
      U = U->user_back();
    if (auto *I = dyn_cast<Instruction>(U))
      E.moveTo(I);
    return E.fail(
        DiagID::ReadOnly,
        "'" + G->getName() +
            "' belongs to a constant buffer, which can only be " +
            "loaded from; it is written, or its address is passed on");
  }
  for (Function &F : make_early_inc_range(E.M))
    if (F.isIntrinsic() && F.use_empty())
      F.eraseFromParent();
}

} // namespace

Error dxilgen::lowerSPIRVConstantBuffers(Module &M, bool TrustOffsets) {
  if (!M.getTargetTriple().isSPIRV())
    return diagnose(DiagID::Target, "the target triple '" +
                                        M.getTargetTriple().str() +
                                        "' is not for SPIR-V");
  if (Error E = checkLimits(M))
    return E;
  admitNewerIntrinsics(M);
  std::vector<std::string> Warnings;
  if (Error E = verifyInput(M, Warnings))
    return E;
  for (const std::string &Warning : Warnings)
    M.getContext().diagnose(DiagnosticInfoGeneric(Warning, DS_Warning));
  // clang 23 keeps the handles of constant buffers alive there.
  removeFromUsedLists(M, [](Constant *C) {
    auto *G = dyn_cast<GlobalVariable>(C);
    return G && isUniformBuffer(G->getValueType());
  });
  TypeFacts Facts;
  Budget Growth;
  BitEmitter E(M, Facts, Growth);
  inlineMatrixFunctions(E);
  removeHints(M);
  localizeResources(E);
  SmallVector<std::pair<Function *, bool>> Bodies;
  for (Function &F : M)
    if (!F.isDeclaration()) {
      removeUnreachableBlocks(F);
      Expected<bool> Promoted = promoteVariables(F, Facts);
      if (!Promoted)
        return Promoted.takeError();
      Bodies.push_back({&F, *Promoted});
    }
  CBuffers Buffers(M.getDataLayout(), Facts);
  if (Error Failure = Buffers.read(M))
    return Failure;
  Error Misplaced =
      TrustOffsets ? Error::success() : checkCBufferPacking(M, Buffers);

  for (auto [F, Unoptimized] : Bodies) {
    if (!E.failed())
      resolvePointerChoices(E, *F, isUniformPointer);
    if (!E.failed())
      expandMemoryIntrinsics(E, *F, [](MemIntrinsic &Call) {
        return isUniformPointer(Call.getArgOperand(1)->getType());
      });
  }
  for (GlobalVariable *G : findCopies(M, PrivateAddressSpace))
    localize(*G);
  Globals Shared = findCopies(M, GroupSharedSpace);
  TargetLayout Layout(M);
  for (GlobalVariable &G : make_early_inc_range(M.globals()))
    if (G.getAddressSpace() == GroupSharedSpace &&
        Layout.moves(G.getValueType()))
      Shared.insert(&G);
    else if (G.getAddressSpace() == PrivateAddressSpace &&
             Layout.moves(G.getValueType()))
      localize(G);

  ModuleInfo Options;
  Variables Locals(E, Options);
  for (auto [F, Unoptimized] : Bodies) {
    if (!E.failed() && Unoptimized)
      simplify(*F);
    if (!E.failed() && splitLocals(*F))
      resolvePointerChoices(E, *F, isUniformPointer);
    if (!E.failed())
      expandMemoryIntrinsics(E, *F, [&](MemIntrinsic &Call) {
        return any_of(Call.args(), [&](Value *V) {
          return isFlattened(getRoot(V), Shared) ||
                 isInRetypedStorage(V, Layout);
        });
      });
    if (!E.failed())
      expandPrivateAtomics(*F);
    if (!E.failed())
      FunctionLowering(E, Buffers, Locals, Shared).run(*F);
    if (!E.failed())
      typeStorageAccesses(E, *F, Layout);
    if (!E.failed())
      avoidTargetFaults(E, *F);
  }
  for (GlobalVariable *G : Shared) {
    G->removeDeadConstantUsers();
    if (G->use_empty())
      G->eraseFromParent();
  }
  E.ClearInsertionPoint();
  if (!E.failed())
    removeDeclarations(E, Buffers);
  // Last, since a layout that is impossible has a better explanation.
  if (Misplaced)
    E.fail(std::move(Misplaced));
  return E.failed() ? E.takeError() : adoptLayout(M, Layout);
}
