// Finds what a module uses, and numbers it for the file. The order follows from
// the uses, so it does not matter how the module's tables came to be.

#include "Writer.h"
#include "dxilgen/Core/Code/DepthFirst.h"

namespace dxilgen::code {

namespace {

class Search {
public:
  explicit Search(Contents &C)
      : C(C), M(C.M), UsedTypes(M.Types.size()),
        UsedKinds(M.AttachmentKinds.size()), UsedLists(M.AttributeLists.size()),
        UsedGroups(M.AttributeGroups.size()), SeenMetadata(M.Metadata.size()),
        ConstantUses(M.Constants.size()) {}

  void run() {
    for (const Variable &V : M.Variables) {
      useType(V.Type);
      useValue(V.Initializer);
    }
    for (const NamedMetadata &Named : M.Named)
      for (MetadataId Node : Named.Nodes)
        useMetadata(Node);
    for (const Function &F : M.Functions) {
      useType(F.Type);
      useAttributes(F.Attributes);
      useAttachments(F.Attachments);
      F.Code.forEachInstruction([&](InstId I) { useInstruction(F.Code, I); });
    }
    listConstants();
    for (uint32_t I = 0; I != UsedKinds.size(); ++I)
      if (UsedKinds[I])
        C.Kinds.add(AttachmentKindId(I));
  }

private:
  void useType(TypeId Root) {
    if (UsedTypes[Root.Index])
      return;
    auto Enter = [&](TypeId T) {
      if (std::exchange(UsedTypes[T.Index], true))
        return false;
      for (TypeId Element : M.Types.elements(T))
        TypeWalker.follow(Element);
      return true;
    };
    TypeWalker.walk(Root, Enter, [&](TypeId T) { C.Types.add(T); });
  }

  void useValue(Value V) {
    if (!V.is<ConstantId>())
      return;
    if (ConstantUses[V.index()])
      ++ConstantUses[V.index()];
    else
      useNewConstant(V.as<ConstantId>());
  }

  void useNewConstant(ConstantId Root) {
    auto Enter = [&](ConstantId Used) {
      if (ConstantUses[Used.Index]++)
        return false;
      useType(M.Constants[Used].Type);
      for (Value Operand : M.Constants.operands(Used))
        if (Operand.is<ConstantId>())
          ConstantWalker.follow(Operand.as<ConstantId>());
      return true;
    };
    ConstantWalker.walk(
        Root, Enter, [&](ConstantId Used) { UsedConstants.push_back(Used); });
  }

  /// Operands are listed before their nodes, except in a cycle.
  void useMetadata(MetadataId Root) {
    if (!Root || SeenMetadata[Root.Index])
      return;
    auto Enter = [&](MetadataId MD) {
      if (std::exchange(SeenMetadata[MD.Index], true))
        return false;
      useValue(M.Metadata.constant(MD));
      M.Metadata.forEachReference(
          MD, [&](MetadataId Next) { Walker.follow(Next); });
      return true;
    };
    Walker.walk(Root, Enter, [&](MetadataId MD) { C.Metadata.add(MD); });
  }

  void useAttributes(AttributeListId List) {
    if (!List || std::exchange(UsedLists[List.Index], true))
      return;
    C.AttributeLists.add(List);
    for (AttributeGroupId Group : M.AttributeLists[List])
      if (!std::exchange(UsedGroups[Group.Index], true))
        C.AttributeGroups.add(Group);
  }

  void useAttachments(Span<Attachment> All) {
    for (auto [Kind, Node] : All) {
      UsedKinds[Kind.Index] = true;
      useMetadata(Node);
    }
  }

  void useInstruction(const Body &Code, InstId I) {
    useType(Code[I].Type);
    useAttributes(Code[I].Attributes);
    for (Value Operand : Code.operands(I)) {
      useValue(Operand);
      useMetadata(Operand.as<MetadataId>());
    }
    useAttachments(Code.attachments(I));
    // The location itself is written with its instruction.
    if (Code[I].Location) {
      Location Where = M.Metadata.location(Code[I].Location);
      useMetadata(Where.Scope);
      useMetadata(Where.InlinedAt);
    }
  }

  void listConstants() {
    // Instructions count back to a constant, so the common ones come last. A
    // change of type takes a record.
    std::map<std::pair<unsigned, uint32_t>, std::vector<ConstantId>> Groups;
    for (ConstantId Used : UsedConstants) {
      unsigned Rank =
          (ConstantUses[Used.Index] > 2) + (ConstantUses[Used.Index] > 16);
      Groups[M.Constants.operands(Used).empty()
                 ? std::pair(Rank, C.Types[M.Constants[Used].Type])
                 : std::pair(3u, 0u)]
          .push_back(Used);
    }
    for (const auto &Group : Groups)
      for (ConstantId Used : Group.second)
        C.Constants.add(Used);
  }

  Contents &C;
  const Module &M;
  std::vector<uint8_t> UsedTypes, UsedKinds, UsedLists, UsedGroups,
      SeenMetadata;
  std::vector<uint32_t> ConstantUses;
  /// Operands come before their users.
  std::vector<ConstantId> UsedConstants;
  DepthFirst<TypeId> TypeWalker;
  DepthFirst<ConstantId> ConstantWalker;
  DepthFirst<MetadataId> Walker;
};

} // namespace

Contents::Contents(const Module &M)
    : M(M), NumGlobals(M.Variables.size() + M.Functions.size()),
      Types(M.Types.size()), Constants(M.Constants.size()),
      Metadata(M.Metadata.size()), Kinds(M.AttachmentKinds.size()),
      AttributeLists(M.AttributeLists.size()),
      AttributeGroups(M.AttributeGroups.size()) {
  Search(*this).run();
}

Locals::Locals(const Contents &C, const Function &F)
    : C(C), F(F),
      FirstResult(C.countValues() + uint32_t(C.M.signatureOf(F).size()) - 1),
      Results(F.Code.countInstIds()), Blocks(F.Code.countBlockIds()) {
  for (BlockId B : F.Code.blocks()) {
    Blocks.add(B);
    for (InstId I : F.Code.instructions(B))
      if (F.Code[I].Type != TypeTable::Void)
        Results.add(I);
  }
}

} // namespace dxilgen::code
