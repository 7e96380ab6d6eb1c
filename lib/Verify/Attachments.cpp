// Rules for the metadata that is attached to instructions.

#include "Verifier.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::verify;

static void checkHints(Verifier &V, const Instruction &I, const MDNode &Node) {
  using Hint = spec::ControlFlowHint;
  if (!I.isTerminator())
    return V.fail("Meta.ControlFlowHintNotOnControlFlow", I,
                  "a control-flow hint belongs on a branch or a switch");
  constexpr uint64_t Both =
      spec::maskOf(Hint::Branch) | spec::maskOf(Hint::Flatten);
  uint64_t Given = 0;
  // The node starts with itself and its name.
  for (unsigned At = 2; At < Node.getNumOperands(); ++At) {
    uint64_t Bit = spec::maskOf(getNumber(Node, At).value_or(0));
    if (!(Bit & (Both | spec::maskOf(Hint::ForceCase))))
      V.fail("Meta.InvalidControlFlowHint", I,
             "a control-flow hint must be Branch (1), Flatten (2) or ForceCase "
             "(5)");
    Given |= Bit;
  }
  if ((Given & Both) == Both)
    V.fail("Meta.BranchFlatten", I,
           "the hints Branch and Flatten conflict; keep one");
  if (Given & spec::maskOf(Hint::ForceCase) && !isa<SwitchInst>(I))
    V.fail("Meta.ForceCaseOnSwitch", I,
           "the hint ForceCase belongs on a switch");
}

/// Follows a tag of type-based alias analysis to its root.
static void checkAliasTag(Verifier &V, const Instruction &I,
                          const MDNode *Node) {
  for (; Node && V.CheckedNodes.insert(Node).second; Node = getNode(*Node, 1)) {
    unsigned Size = Node->getNumOperands();
    if (!Size || Size > 3 || (Size > 1 && !getNode(*Node, 1)) ||
        (Size == 3 && getNumber(*Node, 2).value_or(2) > 1))
      V.fail(
          "Meta.WellFormed", I,
          "a node of !tbaa must be a name, then at most a parent and 0 or 1");
  }
}

static void checkLoopHints(Verifier &V, const Instruction &I,
                           const MDNode &Node) {
  for (unsigned At = 1; At < Node.getNumOperands(); ++At) {
    const MDNode *Hint = getNode(Node, At);
    if (Hint && isa<DINode, DILocation>(Hint))
      continue;
    unsigned Size = Hint ? Hint->getNumOperands() : 0;
    auto Is = [&](StringRef Name) {
      return Hint->getOperand(0).equalsStr(Name);
    };
    if (Size == 1
            ? !Is("llvm.loop.unroll.full") && !Is("llvm.loop.unroll.disable")
            : Size != 2 || !Is("llvm.loop.unroll.count") ||
                  !getNumber(*Hint, 1))
      V.fail("Meta.WellFormed", I,
             "a hint of !llvm.loop must be llvm.loop.unroll.full, .disable or "
             ".count");
  }
}

static void checkPrecise(Verifier &V, const Instruction &I) {
  auto IsNarrow = [](const Value *Operand) {
    return Operand->getType()->isHalfTy();
  };
  if (!V.Info.Target.Native16Bit && any_of(I.operand_values(), IsNarrow))
    V.fail("Instr.MinPrecisionNotPrecise", I,
           "a minimum-precision value cannot be precise; use float or native "
           "16-bit types");
}

void verify::checkAttachments(Verifier &V, const Instruction &I) {
  if (V.MetadataKinds.empty())
    V.M.getMDKindNames(V.MetadataKinds);
  SmallVector<std::pair<unsigned, MDNode *>, 4> All;
  I.getAllMetadataOtherThanDebugLoc(All);
  for (auto [Kind, Node] : All) {
    StringRef Name = V.MetadataKinds[Kind];
    if (Name == spec::kDxilControlFlowHintMDName) {
      checkHints(V, I, *Node);
    } else if (Name == spec::kDxilPreciseAttributeMDName) {
      checkPrecise(V, I);
    } else if (Name == spec::kDxilNonUniformAttributeMDName) {
      if (getNumber(*Node, 0).value_or(2) > 1)
        V.fail("Meta.ValueRange", I, "!{0} must hold 0 or 1", Name);
    } else if (Kind == LLVMContext::MD_tbaa) {
      checkAliasTag(V, I, Node);
    } else if (Kind == LLVMContext::MD_loop) {
      checkLoopHints(V, I, *Node);
    } else if (Kind != LLVMContext::MD_range &&
               Kind != LLVMContext::MD_noalias &&
               Kind != LLVMContext::MD_alias_scope &&
               !Name.starts_with("dxilgen.")) {
      V.fail("Meta.Used", I, "DXIL has no use for !{0}; remove it", Name);
    }
  }
}
