// Removes what LLVM 3.7, the validator or drivers do not know.

#include "Bridge/Interface/DXILMetadata.h"
#include "Finish.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace dxilgen;

namespace {

class Downgrader {
public:
  Downgrader(LLVMContext &Context, const OperationTable &Table, bool KeepsHints)
      : Context(Context), Table(Table), KeepsHints(KeepsHints), Own(Context),
        HintKind(Context.getMDKindID("hlsl.controlflow.hint")) {}

  Error run(Function &F) {
    downgradeSignature(F);
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (Error E = checkLowered(I))
        return E;
      if (I.hasMetadataOtherThanDebugLoc())
        downgradeMetadata(I);
      if (isOddSum(I))
        shieldCoordinate(I);
      downgradeFlags(I);
      downgradeOperands(I);
    }
    return Error::success();
  }

private:
  void downgradeSignature(Function &F) {
    if (F.getName().starts_with("dx.op."))
      return;
    AttrBuilder Kept(Context);
    for (StringRef Name :
         {spec::kFP32DenormKindString, spec::kWaveOpsIncludeHelperLanesString})
      if (F.hasFnAttribute(Name))
        Kept.addAttribute(F.getFnAttribute(Name));
    F.setAttributes(
        AttributeList::get(Context, AttributeList::FunctionIndex, Kept));
    F.setCallingConv(CallingConv::C);
    F.setUnnamedAddr(GlobalValue::UnnamedAddr::None);
    F.setVisibility(GlobalValue::DefaultVisibility);
    F.setComdat(nullptr);
    F.setDSOLocal(F.isImplicitDSOLocal());
    DISubprogram *Subprogram = F.isDeclaration() ? nullptr : F.getSubprogram();
    F.clearMetadata();
    F.setSubprogram(Subprogram);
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

  void downgradeFlags(Instruction &I) {
    if (auto *Call = dyn_cast<CallInst>(&I)) {
      if (isPrecise(*Call))
        Own.set(*Call, DXILMetadataKind::Precise);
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
      auto Op = OperationView::match(*U.getUser(), Table);
      if (!Op || Op->property().Operands[U.getOperandNo() - 1].Role !=
                     OperandRole::Coordinate)
        continue;
      if (!Shield)
        Shield = BinaryOperator::CreateAdd(
            &I, ConstantInt::get(Type::getInt32Ty(Context), 0), "",
            std::next(I.getIterator()));
      U.set(Shield);
    }
  }

  /// A node whose first operand is itself, as loops have.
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

  void downgradeMetadata(Instruction &I) {
    MDNode *Loop = I.getMetadata(LLVMContext::MD_loop),
           *Hint = I.getMetadata(HintKind);
    const unsigned Kept[] = {Own.getKindID(DXILMetadataKind::NonUniform),
                             Own.getKindID(DXILMetadataKind::Precise),
                             Own.getKindID(DXILMetadataKind::ControlFlowHint)};
    I.dropUnknownNonDebugMetadata(ArrayRef(Kept).drop_back(!KeepsHints));
    if (Loop && I.isTerminator())
      I.setMetadata(LLVMContext::MD_loop, keepUnrollHint(Loop));
    auto *Kind =
        Hint && Hint->getNumOperands() == 2 && I.isTerminator()
            ? mdconst::dyn_extract_or_null<ConstantInt>(Hint->getOperand(1))
            : nullptr;
    // [branch] and [flatten] have the same numbers in both.
    if (Kind && (Kind->equalsInt(1) || Kind->equalsInt(2)))
      Own.setHint(I, spec::ControlFlowHint(Kind->getZExtValue()));
  }

  /// Operations take undef for an absent operand. Elsewhere it must not be
  /// read.
  void downgradeOperands(Instruction &I) {
    for (Use &U : I.operands()) {
      if (!isa<UndefValue>(U))
        continue;
      Type *Ty = U->getType();
      if (!isa<CallInst>(I) && Ty->getScalarSizeInBits() && !Ty->isVectorTy())
        U.set(Constant::getNullValue(Ty));
      else if (isa<PoisonValue>(U))
        U.set(UndefValue::get(Ty));
    }
    // An index may have become a constant only now, on a path never taken.
    if (auto *GEP = dyn_cast<GetElementPtrInst>(&I);
        GEP && GEP->getNumIndices() == 2 &&
        GEP->getSourceElementType()->isArrayTy())
      if (auto *Index = dyn_cast<ConstantInt>(GEP->getOperand(2)))
        if (uint64_t Size = countElements(GEP->getSourceElementType());
            Size && Index->uge(Size))
          GEP->setOperand(2, ConstantInt::get(Type::getInt32Ty(Context), 0));
    // The validator refuses a constant zero divisor. Hardware gives all ones.
    if (I.isIntDivRem() &&
        I.getOperand(1) == Constant::getNullValue(I.getType())) {
      I.replaceAllUsesWith(Constant::getAllOnesValue(I.getType()));
      I.eraseFromParent();
    }
  }

  static Error checkLowered(Instruction &I) {
    auto Refuse = [&](const Twine &What) {
      return diagnose(I, DiagID::Unsupported,
                      What + " is used in a way that DXIL cannot express");
    };
    for (Value *V : I.operands())
      if (isa<ConstantExpr>(V) && !V->getType()->isPointerTy())
        return diagnose(I, DiagID::Address,
                        "a constant computed from an address has no DXIL form");
    if (I.getType()->isTargetExtTy())
      return Refuse("a value of type " + toText(I.getType()));
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && Call->getCalledFunction()->isIntrinsic())
      return Refuse("the result of " + Call->getCalledFunction()->getName());
    return Error::success();
  }

  LLVMContext &Context;
  const OperationTable &Table;
  const bool KeepsHints;
  DXILMetadata Own;
  unsigned HintKind;
  DenseMap<MDNode *, MDNode *> Loops;
};

} // namespace

Error dxilgen::downgrade(Module &M, const OperationTable &Table,
                         bool KeepsHints) {
  Downgrader Each(M.getContext(), Table, KeepsHints);
  for (Function &F : M)
    if (Error E = Each.run(F))
      return E;
  M.setModuleInlineAsm("");
  return Error::success();
}
