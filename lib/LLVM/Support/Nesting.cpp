// Measures brackets, and chains of definitions.

#include "Support/Interface/Nesting.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace dxilgen;

namespace {

/// Finds chains that are too long in a graph, which may have cycles. \p Graph
/// has `forEachPart(Node, Visit)`.
template <typename Node, typename Graph> class ChainFinder {
public:
  explicit ChainFinder(const Graph &G) : G(G) {}

  bool startsLongChain(Node N) { return measure(N, 0) > MaxChainLength; }

private:
  unsigned measure(Node N, unsigned Above) {
    // A node that is still being measured counts as none.
    auto [Known, IsNew] = Lengths.try_emplace(N, 0);
    if (!IsNew)
      return Known->second;
    unsigned Below = 0;
    G.forEachPart(N, [&](Node Part) {
      if (Above + Below <= MaxChainLength)
        Below = std::max(Below, measure(Part, Above + 1));
    });
    return Lengths[N] = Below + 1;
  }

  const Graph &G;
  DenseMap<Node, unsigned> Lengths;
};

struct MetadataGraph {
  void forEachPart(const MDNode *Node,
                   function_ref<void(const MDNode *)> Visit) const {
    for (const MDOperand &Operand : Node->operands())
      if (auto *Part = dyn_cast_if_present<MDNode>(Operand.get()))
        Visit(Part);
  }
};

/// The types and nodes that a text defines, and the names in each definition.
class TextGraph {
public:
  explicit TextGraph(StringRef Text) : Text(Text) {}

  Error read() {
    unsigned Depth = 0;
    for (size_t At = 0; At < Text.size(); ++At) {
      switch (Text[At]) {
      case ';':
        At = findEnd(Text.find_first_of("\r\n", At));
        break;
      case '"':
        At = findEnd(Text.find('"', At + 1));
        break;
      case '(':
      case '[':
      case '{':
      case '<':
        if (++Depth > MaxBracketDepth)
          return refuse(&Text.data()[At], "brackets are nested too deeply",
                        MaxBracketDepth);
        break;
      case ')':
      case ']':
      case '}':
      case '>':
        Depth -= Depth != 0;
        break;
      case '@':
        if (!Depth)
          Current = nullptr;
        break;
      case '%':
      case '!':
        if (!Depth || Current)
          At += readName(At, Depth).size() - 1;
        break;
      default:
        break;
      }
    }
    return Error::success();
  }

  Error checkChains() const {
    ChainFinder<StringRef, TextGraph> Finder(*this);
    for (StringRef Name : make_first_range(Parts))
      if (Finder.startsLongChain(Name))
        return refuse(Name.data(),
                      Name + " starts too long a chain of " +
                          (Name[0] == '%' ? "types" : "metadata nodes"),
                      MaxChainLength);
    return Error::success();
  }

  void forEachPart(StringRef Name, function_ref<void(StringRef)> Visit) const {
    if (const auto *Found = Parts.find(Name); Found != Parts.end())
      for_each(Found->second, Visit);
  }

private:
  size_t findEnd(size_t Found) const { return std::min(Found, Text.size()); }

  /// Notes the name at \p At as a definition, or as a part of the current one.
  StringRef readName(size_t At, unsigned Depth) {
    StringRef Rest = Text.substr(At + 1);
    size_t Size =
        Text[At] == '%' && Rest.starts_with("\"")
            ? findEnd(Rest.find('"', 1)) + 1
            : Rest.take_while([](char C) {
                    return isAlnum(C) || StringRef("-$._").contains(C);
                  })
                  .size();
    StringRef Name = Text.substr(At, Size + 1);
    if (!Depth && Rest.substr(Size).drop_while(isSpace).starts_with("="))
      Current = &Parts[Name];
    else if (Current && Size)
      Current->push_back(Name);
    return Name;
  }

  Error refuse(const char *Place, const Twine &What, unsigned Limit) const {
    StringRef Before = Text.take_front(Place - Text.data());
    return diagnose(
        SourceLocation{"", unsigned(Before.count('\n') + 1),
                       unsigned(Before.size() - Before.rfind('\n'))},
        DiagID::Limit, What + "; the limit is " + Twine(Limit));
  }

  StringRef Text;
  MapVector<StringRef, SmallVector<StringRef, 2>> Parts;
  /// Null within a function or a variable.
  SmallVector<StringRef, 2> *Current = nullptr;
};

} // namespace

Error dxilgen::checkTextNesting(StringRef Text) {
  TextGraph Graph(Text);
  if (Error E = Graph.read())
    return E;
  return Graph.checkChains();
}

Error dxilgen::checkMetadataNesting(const Module &M) {
  MetadataGraph Graph;
  ChainFinder<const MDNode *, MetadataGraph> Finder(Graph);
  auto IsLong = [&](const Metadata *MD) {
    return isa_and_present<MDNode>(MD) &&
           Finder.startsLongChain(cast<MDNode>(MD));
  };
  SmallVector<std::pair<unsigned, MDNode *>> Attached;
  auto HasLong = [&](const auto &Owner) {
    if (!Owner.hasMetadata())
      return false;
    Attached.clear();
    Owner.getAllMetadata(Attached);
    return any_of(make_second_range(Attached), IsLong);
  };
  auto Refuse = [](const Twine &Place) {
    return diagnose(
        DiagID::Limit,
        Place + " has too long a chain of metadata nodes; the limit is " +
            Twine(MaxChainLength));
  };

  for (const NamedMDNode &Named : M.named_metadata())
    if (any_of(Named.operands(), IsLong))
      return Refuse("!" + Named.getName());
  for (const GlobalObject &G : M.global_objects()) {
    bool Found = HasLong(G);
    if (auto *F = dyn_cast<Function>(&G))
      for (const Instruction &I : instructions(F))
        Found = Found || HasLong(I);
    if (Found)
      return Refuse("'" + G.getName() + "'");
  }
  return Error::success();
}
