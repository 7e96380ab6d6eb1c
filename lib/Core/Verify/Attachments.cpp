// Rules for the metadata that is attached to instructions.

#include "Verifier.h"

namespace dxilgen::code::verify {

/// Nothing unless the tuple has an integer there.
static std::optional<uint32_t> getNumberAt(const Module &M,
                                           Span<MetadataId> Tuple, size_t I) {
  return I < Tuple.size() ? M.findWord(M.Metadata.constant(Tuple[I]))
                          : std::nullopt;
}

static void checkHints(Verifier &V, InstId I, Span<MetadataId> Node) {
  using Hint = spec::ControlFlowHint;
  if (!isTerminator(V.code()[I].Kind))
    return V.fail(RuleID::MetaControlFlowHintNotOnControlFlow, I,
                  "a control-flow hint belongs on a branch or a switch");
  constexpr uint64_t Both =
      spec::maskOf(Hint::Branch) | spec::maskOf(Hint::Flatten);
  uint64_t Given = 0;
  // The node starts with itself and its name.
  for (unsigned At = 2; At < Node.size(); ++At) {
    uint64_t Bit = spec::maskOf(getNumberAt(V.M, Node, At).value_or(0));
    if (!(Bit & (Both | spec::maskOf(Hint::ForceCase))))
      V.fail(RuleID::MetaInvalidControlFlowHint, I,
             "a control-flow hint must be Branch (1), Flatten (2) or ForceCase "
             "(5)");
    Given |= Bit;
  }
  if ((Given & Both) == Both)
    V.fail(RuleID::MetaBranchFlatten, I,
           "the hints Branch and Flatten conflict; keep one");
  if (Given & spec::maskOf(Hint::ForceCase) && !V.is(I, InstKind::Switch))
    V.fail(RuleID::MetaForceCaseOnSwitch, I,
           "the hint ForceCase belongs on a switch");
}

/// Follows a tag of type-based alias analysis to its root.
static void checkAliasTag(Verifier &V, InstId I, MetadataId Tag) {
  while (Tag && !V.CheckedNodes[Tag.Index]) {
    V.CheckedNodes[Tag.Index] = true;
    Span<MetadataId> Node = V.M.Metadata.operands(Tag);
    Tag = Node.size() > 1 && Node[1] && V.M.Metadata[Node[1]].isNode()
              ? Node[1]
              : MetadataId();
    if (Node.empty() || Node.size() > 3 || (Node.size() > 1 && !Tag) ||
        (Node.size() == 3 && getNumberAt(V.M, Node, 2).value_or(2) > 1))
      V.fail(
          RuleID::MetaWellFormed, I,
          "a node of !tbaa must be a name, then at most a parent and 0 or 1");
  }
}

static void checkLoopHints(Verifier &V, InstId I, Span<MetadataId> Node) {
  for (MetadataId MD : Node.dropFront(!Node.empty())) {
    Span<MetadataId> Hint = V.M.Metadata.operands(MD);
    std::string_view Name = Hint.empty() ? "" : V.M.Metadata.text(Hint[0]);
    // The bridge leaves nothing in the place of a location.
    if (!MD || V.M.Metadata[MD].isDebugNode())
      continue;
    if (Hint.size() == 1
            ? Name != "llvm.loop.unroll.full" &&
                  Name != "llvm.loop.unroll.disable"
            : Hint.size() != 2 || Name != "llvm.loop.unroll.count" ||
                  !getNumberAt(V.M, Hint, 1))
      V.fail(RuleID::MetaWellFormed, I,
             "a hint of !llvm.loop must be llvm.loop.unroll.full, .disable or "
             ".count");
  }
}

static void checkPrecise(Verifier &V, InstId I) {
  auto IsNarrow = [&](Value Operand) {
    return V.Types[V.typeOf(Operand)].is(TypeClass::Half);
  };
  if (!V.Info.Target.Native16Bit && anyOf(V.code().operands(I), IsNarrow))
    V.fail(RuleID::InstrMinPrecisionNotPrecise, I,
           "a minimum-precision value cannot be precise; use float or native "
           "16-bit types");
}

void checkAttachments(Verifier &V, InstId I) {
  for (auto [Kind, MD] : V.code().attachments(I)) {
    const std::string &Name = V.M.AttachmentKinds[Kind];
    // No hint is longer, and many instructions may share a node.
    Span<MetadataId> Node = V.M.Metadata.operands(MD).takeFront(64);
    if (Name == spec::kDxilControlFlowHintMDName) {
      checkHints(V, I, Node);
    } else if (Name == spec::kDxilPreciseAttributeMDName) {
      checkPrecise(V, I);
    } else if (Name == spec::kDxilNonUniformAttributeMDName) {
      if (getNumberAt(V.M, Node, 0).value_or(2) > 1)
        V.fail(RuleID::MetaValueRange, I, "!{0} must hold 0 or 1", Name);
    } else if (Name == "tbaa") {
      checkAliasTag(V, I, MD);
    } else if (Name == "llvm.loop") {
      checkLoopHints(V, I, Node);
    } else if (!contains({"range", "noalias", "alias.scope"}, Name) &&
               !Name.starts_with("dxilgen.")) {
      V.fail(RuleID::MetaUsed, I, "DXIL has no use for !{0}; remove it", Name);
    }
  }
}

} // namespace dxilgen::code::verify
