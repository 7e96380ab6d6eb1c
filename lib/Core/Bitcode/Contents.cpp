// Finds what a module uses, and numbers it for the file.

#include "Writer.h"
#include "dxilgen/Core/Code/DepthFirst.h"

namespace dxilgen::code {

namespace {

class Search {
public:
  explicit Search(Contents &C)
      : C(C), M(C.M), UsedTypes(M.Types.size()),
        UsedKinds(M.AttachmentKinds.size()), SeenMetadata(M.Metadata.size()),
        ConstantUses(M.Constants.size()) {}

  void run() {
    for (const Variable &V : M.Variables) {
      UsedTypes[V.Type.Index] = true;
      useValue(V.Initializer);
    }
    for (const NamedMetadata &Named : M.Named)
      for (MetadataId Node : Named.Nodes)
        useMetadata(Node);
    for (const Function &F : M.Functions) {
      UsedTypes[F.Type.Index] = true;
      useAttachments(F.Attachments);
      F.Code.forEachInstruction([&](InstId I) { useInstruction(F.Code, I); });
    }
    listConstants();
    listTypes();
    for (uint32_t I = 0; I != UsedKinds.size(); ++I)
      if (UsedKinds[I])
        C.Kinds.add(AttachmentKindId(I));
  }

private:
  void useValue(Value V) {
    if (V.is<ConstantId>())
      ++ConstantUses[V.index()];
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

  void useAttachments(Span<Attachment> All) {
    for (auto [Kind, Node] : All) {
      UsedKinds[Kind.Index] = true;
      useMetadata(Node);
    }
  }

  void useInstruction(const Body &Code, InstId I) {
    UsedTypes[Code[I].Type.Index] = true;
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
    std::map<std::pair<unsigned, TypeId>, std::vector<ConstantId>> Leaves;
    std::vector<ConstantId> Composites;
    for (uint32_t I = M.Constants.size(); I--;) {
      if (!ConstantUses[I])
        continue;
      ConstantId Used(I);
      UsedTypes[M.Constants[Used].Type.Index] = true;
      Span<Value> Operands = M.Constants.operands(Used);
      for (Value Operand : Operands)
        useValue(Operand);
      unsigned Rank = (ConstantUses[I] > 2) + (ConstantUses[I] > 16);
      if (Operands.empty())
        Leaves[{Rank, M.Constants[Used].Type}].push_back(Used);
      else
        Composites.push_back(Used);
    }
    auto AddFromLast = [&](const std::vector<ConstantId> &Found) {
      for (size_t I = Found.size(); I--;)
        C.Constants.add(Found[I]);
    };
    for (const auto &Group : Leaves)
      AddFromLast(Group.second);
    AddFromLast(Composites);
  }

  void listTypes() {
    for (uint32_t I = M.Types.size(); I--;)
      if (UsedTypes[I])
        for (TypeId Element : M.Types.elements(TypeId(I)))
          UsedTypes[Element.Index] = true;
    for (uint32_t I = 0; I != M.Types.size(); ++I)
      if (UsedTypes[I])
        C.Types.add(TypeId(I));
  }

  Contents &C;
  const Module &M;
  std::vector<uint8_t> UsedTypes, UsedKinds, SeenMetadata;
  std::vector<uint32_t> ConstantUses;
  DepthFirst<MetadataId> Walker;
};

} // namespace

Contents::Contents(const Module &M)
    : M(M), NumGlobals(M.Variables.size() + M.Functions.size()),
      Types(M.Types.size()), Constants(M.Constants.size()),
      Metadata(M.Metadata.size()), Kinds(M.AttachmentKinds.size()) {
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
