// Removes what LLVM 3.7 or the validator does not know, and what is unused.

#include "Limits.h"
#include "OpEmitter.h"
#include "Steps.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace dxilgen;

namespace {

class Polisher {
public:
  explicit Polisher(OpEmitter &E)
      : E(E), Context(E.getContext()),
        NonUniformKind(Context.getMDKindID("dx.nonuniform")),
        PreciseKind(Context.getMDKindID("dx.precise")),
        HintKind(Context.getMDKindID("hlsl.controlflow.hint")),
        Set(MDNode::get(Context, ConstantAsMetadata::get(E.getInt32(1)))) {}

  void run(Function &F) {
    polishSignature(F);
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (I.hasMetadataOtherThanDebugLoc())
        polishMetadata(I);
      if (isOddSum(I))
        shieldCoordinate(I);
      polishFlags(I);
      polishOperands(I);
    }
  }

private:
  void polishSignature(Function &F) {
    if (F.getName().starts_with("dx.op."))
      return;
    AttrBuilder Kept(Context);
    for (StringRef Name : {"fp32-denorm-mode", "waveops-include-helper-lanes"})
      if (F.hasFnAttribute(Name))
        Kept.addAttribute(F.getFnAttribute(Name));
    F.setAttributes(
        AttributeList::get(Context, AttributeList::FunctionIndex, Kept));
    F.setCallingConv(CallingConv::C);
    F.setUnnamedAddr(GlobalValue::UnnamedAddr::None);
    F.setVisibility(GlobalValue::DefaultVisibility);
    F.setComdat(nullptr);
    F.setDSOLocal(F.isImplicitDSOLocal());
    F.clearMetadata();
  }

  /// LLVM 3.7's `fast` stood for every licence at once.
  static FastMathFlags toOldFlags(FastMathFlags Flags) {
    if (Flags.allowReassoc() && Flags.noNaNs() && Flags.noInfs() &&
        Flags.noSignedZeros() && Flags.allowReciprocal())
      return FastMathFlags::getFast();
    Flags.setAllowReassoc(false);
    Flags.setAllowContract(false);
    Flags.setApproxFunc(false);
    return Flags;
  }

  /// An instruction says that it may be rearranged; a call, that it may not.
  static bool isPrecise(CallInst &Call) {
    return isa<FPMathOperator>(Call) &&
           !toOldFlags(Call.getFastMathFlags()).isFast() &&
           any_of(Call.args(),
                  [](Value *V) { return V->getType()->isFPOrFPVectorTy(); });
  }

  void polishFlags(Instruction &I) {
    if (auto *Call = dyn_cast<CallInst>(&I)) {
      if (isPrecise(*Call))
        Call->setMetadata(PreciseKind, Set);
      Call->setAttributes({});
      Call->setTailCallKind(CallInst::TCK_None);
      Call->setCallingConv(CallingConv::C);
    }
    if (!I.getRawSubclassOptionalData())
      return;
    if (isa<FPMathOperator>(I))
      I.copyFastMathFlags(isa<BinaryOperator, FCmpInst>(I)
                              ? toOldFlags(I.getFastMathFlags())
                              : FastMathFlags());
    else if (!isa<BinaryOperator>(I) || I.getOpcode() == Instruction::Or)
      I.dropPoisonGeneratingFlags();
  }

  static bool isOddSum(Instruction &I) {
    using namespace PatternMatch;
    auto *Or = dyn_cast<PossiblyDisjointInst>(&I);
    return I.getType()->isIntegerTy(32) &&
           (match(&I, m_Sub(m_ConstantInt(), m_Value())) ||
            match(&I, m_c_Xor(m_ConstantInt(), m_Value())) ||
            (Or && !Or->isDisjoint() &&
             match(&I, m_c_Or(m_ConstantInt(), m_Value()))));
  }

  /// In a buffer's coordinate, dxil-spirv takes C - x for x - C, and often
  /// x | C and x ^ C for x + C. It looks no deeper than one such step.
  void shieldCoordinate(Instruction &I) {
    Instruction *Shield = nullptr;
    for (Use &U : make_early_inc_range(I.uses())) {
      auto Op = OperationView::match(*U.getUser(), E.Ops.getTable());
      if (!Op || Op->property().Operands[U.getOperandNo() - 1].Role !=
                     OperandRole::Coordinate)
        continue;
      if (!Shield)
        Shield = BinaryOperator::CreateAdd(&I, E.getInt32(0), "",
                                           std::next(I.getIterator()));
      U.set(Shield);
    }
  }

  /// A node whose first operand is itself, as loops and hints have.
  MDNode *createDistinct(ArrayRef<Metadata *> Rest) {
    SmallVector<Metadata *, 3> Operands{nullptr};
    append_range(Operands, Rest);
    MDNode *Node = MDNode::getDistinct(Context, Operands);
    Node->replaceOperandWith(0, Node);
    return Node;
  }

  /// The validator knows one hint for a loop, and only about unrolling.
  MDNode *keepUnrollHint(MDNode *Loop) {
    auto [Entry, IsNew] = Loops.try_emplace(Loop);
    for (const MDOperand &Operand : Loop->operands()) {
      auto *Hint = dyn_cast_or_null<MDNode>(Operand);
      if (!IsNew || !Hint || !Hint->getNumOperands())
        continue;
      const MDOperand &Name = Hint->getOperand(0);
      if (Hint->getNumOperands() == 1
              ? Name.equalsStr("llvm.loop.unroll.disable") ||
                    Name.equalsStr("llvm.loop.unroll.full")
              : Hint->getNumOperands() == 2 &&
                    Name.equalsStr("llvm.loop.unroll.count") &&
                    mdconst::dyn_extract_or_null<ConstantInt>(
                        Hint->getOperand(1)))
        return Entry->second = createDistinct(Hint);
    }
    return Entry->second;
  }

  void polishMetadata(Instruction &I) {
    MDNode *Loop = I.getMetadata(LLVMContext::MD_loop),
           *Hint = I.getMetadata(HintKind);
    I.dropUnknownNonDebugMetadata({NonUniformKind, PreciseKind});
    if (Loop && I.isTerminator())
      I.setMetadata(LLVMContext::MD_loop, keepUnrollHint(Loop));
    auto *Kind =
        Hint && Hint->getNumOperands() == 2 && I.isTerminator()
            ? mdconst::dyn_extract_or_null<ConstantInt>(Hint->getOperand(1))
            : nullptr;
    // [branch] and [flatten] have the same numbers in both.
    constexpr StringLiteral Name = "dx.controlflow.hints";
    if (Kind && (Kind->equalsInt(1) || Kind->equalsInt(2)))
      I.setMetadata(Name, createDistinct({MDString::get(Context, Name),
                                          ConstantAsMetadata::get(E.getInt32(
                                              Kind->getZExtValue()))}));
  }

  /// Operations take undef for an absent operand. Elsewhere it must not be
  /// read.
  void polishOperands(Instruction &I) {
    for (Use &U : I.operands()) {
      Type *Ty = U->getType();
      if (isa<UndefValue>(U))
        U.set(isa<CallInst>(I) || !Ty->getScalarSizeInBits() || Ty->isVectorTy()
                  ? UndefValue::get(Ty)
                  : Constant::getNullValue(Ty));
      else if (isa<ConstantExpr>(U) && !Ty->isPointerTy())
        refuse(I, "a constant computed from an address has no DXIL form");
    }
    if (I.getType()->isTargetExtTy())
      refuse(I, "a value of type " + toText(I.getType()) +
                    " is used in a way that DXIL cannot express");
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && Call->getCalledFunction()->isIntrinsic())
      refuse(I, "the result of " + Call->getCalledFunction()->getName() +
                    " is used in a way that DXIL cannot express");
    // An index may have become a constant only now, on a path never taken.
    if (auto *GEP = dyn_cast<GetElementPtrInst>(&I);
        GEP && GEP->getNumIndices() == 2 &&
        GEP->getSourceElementType()->isArrayTy())
      if (auto *Index = dyn_cast<ConstantInt>(GEP->getOperand(2)))
        if (uint64_t Size = countElements(GEP->getSourceElementType());
            Size && Index->uge(Size))
          GEP->setOperand(2, E.getInt32(0));
    // The validator refuses a constant zero divisor. Hardware gives all ones.
    if (I.isIntDivRem() &&
        I.getOperand(1) == Constant::getNullValue(I.getType())) {
      I.replaceAllUsesWith(Constant::getAllOnesValue(I.getType()));
      I.eraseFromParent();
    }
  }

  void refuse(Instruction &I, const Twine &Cause) {
    E.moveTo(&I);
    E.fail(Cause);
  }

  OpEmitter &E;
  LLVMContext &Context;
  unsigned NonUniformKind, PreciseKind, HintKind;
  /// The node of a mark that is set.
  MDNode *Set;
  DenseMap<MDNode *, MDNode *> Loops;
};

/// Resource symbols are used by their records alone.
void removeUnusedGlobals(Module &M) {
  if (NamedMDNode *Members = M.getNamedMetadata("hlsl.cbs"))
    M.eraseNamedMetadata(Members);
  SmallPtrSet<Value *, 16> Symbols;
  if (NamedMDNode *Resources = M.getNamedMetadata("dx.resources"))
    for (Metadata *List : Resources->getOperand(0)->operands())
      for (Metadata *Record :
           List ? cast<MDNode>(List)->operands() : ArrayRef<MDOperand>())
        Symbols.insert(
            mdconst::extract<Constant>(cast<MDNode>(Record)->getOperand(1)));
  for (GlobalVariable &G : make_early_inc_range(M.globals())) {
    G.removeDeadConstantUsers();
    if (G.use_empty() && !Symbols.contains(&G) &&
        G.getName() != "llvm.global_ctors")
      G.eraseFromParent();
  }
  for (Function &F : make_early_inc_range(M))
    if (F.isDeclaration() && F.use_empty())
      F.eraseFromParent();
}

void checkSharedMemory(Emitter &E, const Shader &S) {
  uint64_t Bytes = 0;
  for (GlobalVariable &G : E.M.globals())
    if (G.getAddressSpace() == GroupSharedSpace && G.getValueType()->isSized())
      Bytes += E.DL.getTypeAllocSize(G.getValueType());
  if (!Bytes || S.isLibrary())
    return;
  E.SetInsertPointPastAllocas(S.Entries[0].F);
  if (S.Entries[0].GroupSize.empty())
    E.fail(Twine("a ") + getStageName(S.Target.Stage) +
           " shader has no shared memory");
  else if (Bytes > limits::GroupSharedBytes)
    E.fail("it uses " + Twine(Bytes) +
           " bytes of shared memory; the limit is " +
           Twine(limits::GroupSharedBytes));
}

} // namespace

void dxilgen::polish(OpEmitter &E) {
  const Shader &S = E.S;
  removeUnusedGlobals(E.M);
  checkSharedMemory(E, S);
  Polisher Each(E);
  for (Function &F : E.M)
    Each.run(F);
  for (const EntryPoint &Entry : S.Entries)
    Entry.F->setLinkage(GlobalValue::ExternalLinkage);
  E.M.setModuleInlineAsm("");
}
