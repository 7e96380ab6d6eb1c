// Lowers constant-buffer accesses for LLVM's SPIR-V target.
//
// That target copes with few of clang's padded types, but always with an array
// of <4 x i32>, whose stride is Direct3D's row.

#include "CBuffers.h"
#include "Lanes.h"
#include "Steps.h"
#include "dxilgen/Lowering/Lowering.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsSPIRV.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace dxilgen;

namespace {

constexpr unsigned UniformAddressSpace = 12, UniformStorageClass = 2;

bool isUniformPointer(Type *Ty) {
  return Ty->isPointerTy() &&
         Ty->getPointerAddressSpace() == UniformAddressSpace;
}

bool isUniformBuffer(Type *Ty) {
  auto *Target = dyn_cast<TargetExtType>(Ty);
  return Target && Target->getName() == "spirv.VulkanBuffer" &&
         Target->getNumTypeParameters() == 1 &&
         Target->getNumIntParameters() == 2 &&
         Target->getIntParameter(0) == UniformStorageClass &&
         Target->getTypeParameter(0)->isSized();
}

bool isBinding(Value *V) {
  auto *Call = dyn_cast<CallInst>(V);
  return Call &&
         is_contained({Intrinsic::spv_resource_handlefrombinding,
                       Intrinsic::spv_resource_handlefromimplicitbinding},
                      Call->getIntrinsicID());
}

class RowLowering : public RowReader {
public:
  RowLowering(Emitter &E, CBuffers &Buffers)
      : RowReader(E, Buffers), Buffers(Buffers) {}

  void run(Function &F) {
    SmallVector<WeakTrackingVH> Unused;
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      auto *Load = dyn_cast<LoadInst>(&I);
      if (!Load || E.failed())
        continue;
      E.advanceTo(Load);
      Address A = getAddress(Load->getPointerOperand(), E.DL);
      if (const View *V = findView(A.Root))
        lower(*Load, A, *V);
      else
        continue;
      Unused.push_back(Load);
    }
    if (E.failed())
      return;
    // Rows are taken apart whole, and most of their columns are not read.
    for (Instruction &I : instructions(F))
      if (isa<ExtractElementInst>(I) && I.use_empty())
        Unused.push_back(&I);
    RecursivelyDeleteTriviallyDeadInstructionsPermissive(Unused);
  }

private:
  struct View {
    CallInst *Handle = nullptr;
    uint32_t Size = 0;
  };

  /// A call like \p Create whose handle has rows in place of members.
  View createView(Function *Create, ArrayRef<Value *> Args,
                  BasicBlock::iterator At) {
    Type *Contents = Create->getReturnType()->getContainedType(0);
    uint64_t Size = expectedToOptional(Sizes.getSize(Contents))
                        .value_or(E.DL.getTypeAllocSize(Contents));
    if (Size > MaxCBufferSize)
      E.fail("a constant buffer has " + Twine(Size) + " bytes; the limit is " +
             Twine(MaxCBufferSize));
    Type *Rows = ArrayType::get(FixedVectorType::get(E.getInt32Ty(), 4),
                                std::max<uint64_t>(divideCeil(Size, 16), 1));
    Type *HandleTy = TargetExtType::get(E.getContext(), "spirv.VulkanBuffer",
                                        Rows, {UniformStorageClass, 0});
    Function *New = Intrinsic::getOrInsertDeclaration(
        &E.M, Create->getIntrinsicID(), HandleTy);
    return {CallInst::Create(New, Args, "", At), uint32_t(Size)};
  }

  const View *findView(Value *Root) {
    if (const CBuffers::Member *Member = Buffers.findMember(Root))
      return findView(Buffers.getBoundBuffer(*Member));
    CallInst *Pointer = asResourcePointer(Root);
    if (!Pointer || !isUniformBuffer(Pointer->getArgOperand(0)->getType()))
      return nullptr;
    Value *Handle = Pointer->getArgOperand(0);
    if (auto *Load = dyn_cast<LoadInst>(Handle))
      for (const CBuffers::Buffer &B : Buffers.buffers())
        if (B.Variable == Load->getPointerOperand() && B.Create)
          return findView(&B);
    // A view that an earlier run made is left as it is.
    if (Handle->getType()->getContainedType(0)->isArrayTy())
      return nullptr;
    if (!isBinding(Handle))
      return E.fail("a constant buffer's handle must come straight from its "
                    "binding call"),
             nullptr;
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
    if (!isUniformBuffer(B->Create->getReturnType()))
      return E.fail("'" + B->Variable->getName() +
                    "' is in !hlsl.cbs, but is not a uniform buffer"),
             nullptr;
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

  void lower(LoadInst &Load, const Address &A, const View &V) {
    Type *Ty = Load.getType();
    if (!E.Facts.isPlain(Ty))
      return E.fail("a constant buffer cannot hold a value of type " +
                    toText(Ty));
    if (!E.grow(4 * E.Facts.countLanes(Ty), "splitting vectors and aggregates"))
      return;
    Values Scalars = load(Load, A, V.Handle, V.Size, [&] {
      return ("'" + A.Root->getName() + "'").str();
    });
    if (E.failed())
      return;
    replaceByLanes(Load, Scalars);
  }

  /// SPIR-V has no long vectors, such as the <128 x i1> that clang makes of a
  /// bool4, and no padding. Users that take only some lanes get just those.
  void replaceByLanes(LoadInst &Load, ArrayRef<Value *> Scalars) {
    Lanes L(E);
    L.replace(Load, Scalars);
    for (User *U : to_vector(Load.users())) {
      auto *I = cast<Instruction>(U);
      if (!isa<ExtractElementInst, ExtractValueInst, ShuffleVectorInst>(I) ||
          (isa<ShuffleVectorInst>(I) && !isa<Constant>(I->getOperand(1))))
        continue;
      IRBuilderBase::InsertPointGuard Guard(E);
      E.SetInsertPoint(I);
      L.split(*I);
      I->replaceAllUsesWith(L.gather(I));
    }
    if (isCompound(Load.getType()))
      Load.replaceAllUsesWith(L.gather(&Load));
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

  CBuffers &Buffers;
  PaddedTypeInfo Sizes;
  DenseMap<Value *, View> Views;
};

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
    return E.fail("'" + G->getName() +
                  "' belongs to a constant buffer, which can only be " +
                  "loaded from; it is written, or its address is passed on");
  }
  for (Function &F : make_early_inc_range(E.M))
    if (F.isIntrinsic() && F.use_empty())
      F.eraseFromParent();
}

} // namespace

Error dxilgen::lowerSPIRVConstantBuffers(Module &M) {
  if (!M.getTargetTriple().isSPIRV())
    return createStringError("the target triple '" + M.getTargetTriple().str() +
                             "' is not for SPIR-V");
  if (Error E = checkLimits(M))
    return E;
  if (Error E = verifyInput(M))
    return E;
  Emitter E(M);
  for (Function &F : M)
    if (!F.isDeclaration() && !E.failed()) {
      removeUnreachableBlocks(F);
      promoteVariables(E, F);
    }
  CBuffers Buffers(E);
  if (!E.failed())
    Buffers.read();
  for (Function &F : M) {
    if (F.isDeclaration() || E.failed())
      continue;
    resolvePointerChoices(E, F, isUniformPointer);
    if (!E.failed())
      expandMemoryIntrinsics(E, F, isUniformPointer);
    if (!E.failed())
      RowLowering(E, Buffers).run(F);
  }
  E.ClearInsertionPoint();
  if (!E.failed())
    removeDeclarations(E, Buffers);
  return E.takeError();
}
