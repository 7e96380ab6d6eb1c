// The words are the number of input components, and then each table after the
// number of components that it adds.

#include "dxilgen/Core/Module/Dependencies.h"
#include "dxilgen/Core/Module/Signatures.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen {

using namespace code;
using spec::SignatureKind;

DependencyTables createDependencyTables(const EntryPoint &Entry,
                                        bool UsesViewID) {
  DependencyTables Tables;
  auto Add = [&](SignatureKind From, SignatureKind To, uint32_t Stream) {
    DependencyTable &T = Tables.emplace_back(
        DependencyTable{From, To, Stream, countScalars(Entry[From]),
                        countScalars(Entry[To], Stream)});
    if (UsesViewID && From == SignatureKind::Input)
      T.OnView.resize(T.getMaskWords());
    T.OnInputs.resize(size_t(T.NumInputs) * T.getMaskWords());
  };
  for (uint32_t Stream = 0;
       Stream != (Entry.Stage == ShaderStage::Geometry ? NumStreams : 1);
       ++Stream)
    Add(SignatureKind::Input, SignatureKind::Output, Stream);
  if (Entry.Stage == ShaderStage::Domain)
    Add(SignatureKind::PatchConstOrPrim, SignatureKind::Output, 0);
  else if (findPoint(Entry.Stage, SignatureKind::PatchConstOrPrim))
    Add(SignatureKind::Input, SignatureKind::PatchConstOrPrim, 0);
  return Tables;
}

static uint32_t getAddedCount(const DependencyTable &T) {
  return T.From == SignatureKind::Input ? T.NumOutputs : T.NumInputs;
}

std::vector<uint32_t> encodeDependencies(const DependencyTables &Tables) {
  std::vector<uint32_t> Words{Tables[0].NumInputs};
  for (const DependencyTable &T : Tables) {
    Words.push_back(getAddedCount(T));
    append(Words, T.OnView);
    append(Words, T.OnInputs);
  }
  if (allOf(Words, [](uint32_t Word) { return !Word; }))
    Words.clear();
  return Words;
}

bool decodeDependencies(Span<uint32_t> Words, DependencyTables &Tables) {
  if (Words.empty())
    return true;
  // A producer may round a count up to whole registers.
  auto TakeCount = [&](uint32_t Exact) -> std::optional<uint32_t> {
    if (Words.empty() || Words[0] < Exact ||
        Words[0] > alignTo(Exact, SignatureColumns))
      return std::nullopt;
    return std::exchange(Words, Words.dropFront())[0];
  };
  std::optional<uint32_t> NumInputs = TakeCount(Tables[0].NumInputs);
  for (DependencyTable &T : Tables) {
    std::optional<uint32_t> Added = TakeCount(getAddedCount(T));
    if (!NumInputs || !Added)
      return false;
    T.NumInputs = T.From == SignatureKind::Input ? *NumInputs : *Added;
    T.OnInputs.resize(size_t(T.NumInputs) * T.getMaskWords());
    for (std::vector<uint32_t> *Masks : {&T.OnView, &T.OnInputs}) {
      if (Words.size() < Masks->size())
        return false;
      std::copy_n(Words.begin(), Masks->size(), Masks->begin());
      Words = Words.dropFront(Masks->size());
    }
  }
  return Words.empty();
}

bool overrunsTables(Span<uint32_t> Words, const DependencyTables &Tables) {
  if (Words.empty())
    return false;
  uint64_t At = 1, NumInputs = Words[0], NumOutputs = 0;
  for (const DependencyTable &T : Tables) {
    // Only as much is read as the container's table holds. It has none for an
    // empty signature.
    uint64_t NumViews = !T.OnView.empty();
    uint64_t Room =
        T.getMaskWords() * (NumViews + alignTo(T.NumInputs, SignatureColumns));
    if (At >= Words.size()) {
      if (Room)
        return true;
      continue;
    }
    (T.From == SignatureKind::Input ? NumOutputs : NumInputs) = Words[At++];
    uint64_t Claimed = divideCeil(NumOutputs, 32) * (NumViews + NumInputs);
    if (At + std::min(Claimed, Room) > Words.size())
      return true;
    At += Claimed;
  }
  return false;
}

} // namespace dxilgen
