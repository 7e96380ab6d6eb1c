#include "Numbering.h"
#include "dxilgen/Core/Code/DepthFirst.h"

namespace dxilgen::code {

std::vector<Attachment> sortAttachments(const Module &M, Span<Attachment> All) {
  // LLVM knows these before it reads a file. Others come in the file's order.
  static constexpr std::string_view BuiltIn[] = {
      "dbg",
      "tbaa",
      "prof",
      "fpmath",
      "range",
      "tbaa.struct",
      "invariant.load",
      "alias.scope",
      "noalias",
      "nontemporal",
      "llvm.mem.parallel_loop_access",
      "nonnull",
      "dereferenceable",
      "dereferenceable_or_null"};
  auto Rank = [&](Attachment A) {
    return std::pair(std::find(std::begin(BuiltIn), std::end(BuiltIn),
                               M.AttachmentKinds[A.Kind]),
                     A.Kind);
  };
  std::vector<Attachment> Sorted(All.begin(), All.end());
  std::sort(Sorted.begin(), Sorted.end(),
            [&](Attachment A, Attachment B) { return Rank(A) < Rank(B); });
  return Sorted;
}

bool isDistinct(const MetadataTable &All, MetadataId Node) {
  Span<MetadataId> Operands = All.operands(Node);
  return All[Node].IsDistinct ||
         std::count(Operands.begin(), Operands.end(), Node);
}

namespace {

class StructSearch {
public:
  explicit StructSearch(const Module &M)
      : M(M), SeenTypes(M.Types.size()), SeenConstants(M.Constants.size()),
        SeenMetadata(M.Metadata.size()) {}

  std::vector<TypeId> run() {
    for (const Variable &V : M.Variables) {
      addType(V.Type);
      addValue(V.Initializer);
    }
    for (const Function &F : M.Functions) {
      addType(F.Type);
      F.Code.forEachInstruction([&](InstId I) { addInstruction(F.Code, I); });
      for (Attachment A : F.Attachments)
        addValue(A.Node);
    }
    for (const NamedMetadata &Named : M.Named)
      for (MetadataId Node : Named.Nodes)
        addValue(Node);
    return std::move(Found);
  }

private:
  static bool isNew(std::vector<bool> &Seen, uint32_t Index) {
    bool WasSeen = Seen[Index];
    Seen[Index] = true;
    return !WasSeen;
  }

  /// A type counts as met when its parent is, so siblings come before their
  /// elements.
  void addType(TypeId Root) {
    if (!isNew(SeenTypes, Root.Index))
      return;
    for (std::vector<TypeId> Worklist{Root}; !Worklist.empty();) {
      TypeId T = Worklist.back();
      Worklist.pop_back();
      if (M.Types[T].IsIdentified)
        Found.push_back(T);
      Span<TypeId> Elements = M.Types.elements(T);
      for (size_t I = Elements.size(); I--;)
        if (isNew(SeenTypes, Elements[I].Index))
          Worklist.push_back(Elements[I]);
    }
  }

  void addValue(Value Root) {
    auto Follow = [&](Value V) { Walker.follow(V); };
    auto Enter = [&](Value V) {
      if (auto C = V.as<ConstantId>(); C && isNew(SeenConstants, C.Index)) {
        addType(M.Constants[C].Type);
        Span<Value> Operands = M.Constants.operands(C);
        std::for_each(Operands.begin(), Operands.end(), Follow);
        return true;
      }
      auto MD = V.as<MetadataId>();
      if (!MD || !isNew(SeenMetadata, MD.Index))
        return false;
      Follow(M.Metadata.constant(MD));
      forEachInOrder(M.Metadata, MD, Follow);
      return true;
    };
    Walker.walk(Root, Enter, [](Value) {});
  }

  void addInstruction(const Body &Code, InstId I) {
    addType(Code[I].Type);
    for (Value Operand : Code.operands(I))
      addValue(Operand);
    for (Attachment A : sortAttachments(M, Code.attachments(I)))
      addValue(A.Node);
  }

  const Module &M;
  std::vector<bool> SeenTypes, SeenConstants, SeenMetadata;
  DepthFirst<Value> Walker;
  std::vector<TypeId> Found;
};

} // namespace

std::vector<TypeId> findStructs(const Module &M) {
  return StructSearch(M).run();
}

/// Numbers that two pieces of metadata share only if they are equal.
static std::vector<uint64_t>
makeKey(const MetadataTable &All, MetadataId MD,
        const Pool<MetadataId, MetadataId> &Originals) {
  auto Original = [&](MetadataId Of) {
    return MetadataTable::toField(Of ? Originals[Of] : Of);
  };
  std::vector<uint64_t> Key(All.fields(MD).begin(), All.fields(MD).end());
  if (All[MD].isDebugNode())
    for (const DebugField &Field : getNodeShape(All[MD].Kind).Fields)
      if (Field.holdsMetadata())
        Key[Field.Position] =
            Original(MetadataTable::fromField(Key[Field.Position]));
  for (MetadataId Operand : All.operands(MD))
    Key.push_back(Original(Operand));
  Key.insert(Key.end(), All.text(MD).begin(), All.text(MD).end());
  Key.insert(Key.end(), {All.constant(MD).key(), uint64_t(All[MD].Kind)});
  return Key;
}

void NodeNumbers::findOriginals(const MetadataTable &All) {
  Interner Known;
  Pool<MetadataId, Range> KeyPlaces;
  Lists<uint64_t> Keys;
  KeyPlaces.resize(All.size());
  Originals.resize(All.size());
  DepthFirst<MetadataId> Walker;
  auto Enter = [&](MetadataId MD) {
    if (Originals[MD])
      return false;
    // Within a cycle, a node stands for itself.
    Originals[MD] = MD;
    All.forEachReference(MD, [&](MetadataId Next) { Walker.follow(Next); });
    return true;
  };
  auto Leave = [&](MetadataId MD) {
    if (isDistinct(All, MD))
      return;
    std::vector<uint64_t> Key = makeKey(All, MD, Originals);
    Interner::Hash Hash = Known.startHash();
    for (uint64_t Number : Key)
      Hash.addWide(Number);
    auto IsSame = [&](uint32_t I) {
      return Keys[KeyPlaces[MetadataId(I)]] == Key;
    };
    Originals[MD] = MetadataId(Known.intern(Hash, IsSame, [&] {
      KeyPlaces[MD] = Keys.add(Key);
      return MD.Index;
    }));
  };
  for (uint32_t I = 0; I != All.size(); ++I)
    Walker.walk(MetadataId(I), Enter, Leave);
}

NodeNumbers::NodeNumbers(const Module &M) {
  constexpr uint32_t Unnumbered = UINT32_MAX;
  findOriginals(M.Metadata);
  Numbers.resize(M.Metadata.size(), Unnumbered);
  DepthFirst<MetadataId> Walker;
  auto Enter = [&](MetadataId MD) {
    if (!MD || !M.Metadata[MD].isNode() || (*this)[MD] != Unnumbered)
      return false;
    Numbers[Originals[MD]] = uint32_t(Order.size());
    Order.push_back(MD);
    forEachInOrder(M.Metadata, MD,
                   [&](MetadataId Next) { Walker.follow(Next); });
    return true;
  };
  auto Add = [&](MetadataId Root) {
    Walker.walk(Root, Enter, [](MetadataId) {});
  };
  auto AddAttached = [&](Span<Attachment> All) {
    for (Attachment A : sortAttachments(M, All))
      Add(A.Node);
  };

  for (const NamedMetadata &Named : M.Named)
    std::for_each(Named.Nodes.begin(), Named.Nodes.end(), Add);
  for (const Function &F : M.Functions) {
    AddAttached(F.Attachments);
    F.Code.forEachInstruction([&](InstId I) {
      for (Value Operand : F.Code.operands(I))
        Add(Operand.as<MetadataId>());
      Add(F.Code[I].Location);
      AddAttached(F.Code.attachments(I));
    });
  }
}

} // namespace dxilgen::code
