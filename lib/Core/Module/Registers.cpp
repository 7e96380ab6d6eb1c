// First-fit register allocation, in logarithmic time for each resource.

#include "dxilgen/Core/Module/Registers.h"
#include "dxilgen/Core/Support/Ranges.h"
#include <tuple>

namespace dxilgen {

using namespace code;

namespace {

constexpr uint64_t RegisterCount = uint64_t(1) << 32;

/// The gaps between explicit bindings. Each is used up from its start, so their
/// number never changes and a tree of maxima finds the first that is big
/// enough.
class FreeRanges {
public:
  explicit FreeRanges(Span<const RegisterRequest *> Sorted) {
    while (Leaves <= Sorted.size())
      Leaves *= 2;
    Longest.resize(2 * Leaves);
    uint64_t Start = 0;
    for (const RegisterRequest *R : Sorted) {
      add(Start, R->Binding->LowerBound);
      Start = uint64_t(R->Binding->getUpperBound()) + 1;
    }
    add(Start, RegisterCount);
  }

  std::optional<uint32_t> take(uint32_t Size) {
    size_t Node = 1;
    uint64_t Length = Size;
    if (Size == ResourceBinding::Unbounded) {
      Node = Leaves + Starts.size() - 1;
      Length = Longest[Node];
    }
    if (!Length || Longest[Node] < Length)
      return std::nullopt;
    while (Node < Leaves)
      Node = 2 * Node + (Longest[2 * Node] < Length);
    setLength(Node, Longest[Node] - Length);
    uint64_t &Start = Starts[Node - Leaves];
    return uint32_t(std::exchange(Start, Start + Length));
  }

private:
  void add(uint64_t Start, uint64_t End) {
    setLength(Leaves + Starts.size(), End - Start);
    Starts.push_back(Start);
  }

  void setLength(size_t Node, uint64_t Length) {
    Longest[Node] = Length;
    for (Node /= 2; Node; Node /= 2)
      Longest[Node] = std::max(Longest[2 * Node], Longest[2 * Node + 1]);
  }

  size_t Leaves = 1;
  std::vector<uint64_t> Longest;
  std::vector<uint64_t> Starts;
};

} // namespace

/// Such as "resource 'name' (u3, space 1)".
static std::string describeRequest(const RegisterRequest &R) {
  const ResourceBinding &B = *R.Binding;
  char Letter = getRegisterLetter(R.Class);
  std::string End = B.Size == ResourceBinding::Unbounded ? " and up"
                    : B.Size > 1 ? format(" to {0}{1}", Letter,
                                          uint64_t(B.LowerBound) + B.Size - 1)
                                 : "";
  return format(R.Name.empty() ? "resource ({1}{2}{3}, space {4})"
                               : "resource '{0}' ({1}{2}{3}, space {4})",
                R.Name, Letter, B.LowerBound, End, B.Space);
}

Fault assignRegisters(Span<RegisterRequest> All, size_t *Culprit) {
  auto Blame = [&](const RegisterRequest *R, std::string Cause) {
    if (Culprit)
      *Culprit = R - All.begin();
    return Failure{DiagID::Binding, std::move(Cause)};
  };
  std::map<uint64_t, std::array<std::vector<const RegisterRequest *>, 2>>
      Spaces;
  for (const RegisterRequest &R : All)
    Spaces[uint64_t(R.Class) << 32 | R.Binding->Space][R.IsImplicit].push_back(
        &R);
  for (auto &Space : Spaces) {
    auto &[Explicit, Implicit] = Space.second;
    sortBy(Explicit, [](const RegisterRequest *R) {
      return std::tuple(R->Binding->LowerBound, R->Name, R->Binding->Size, R);
    });
    for (size_t I = 1; I < Explicit.size(); ++I)
      if (Explicit[I - 1]->Binding->getUpperBound() >=
          Explicit[I]->Binding->LowerBound)
        return Blame(Explicit[I],
                     format("{0} overlaps {1}", describeRequest(*Explicit[I]),
                            describeRequest(*Explicit[I - 1])));
    FreeRanges Free(Explicit);
    for (const RegisterRequest *R : Implicit) {
      std::optional<uint32_t> Start = Free.take(R->Binding->Size);
      if (!Start)
        return Blame(R, format("resource '{0}': space {1} has no room left for "
                               "its implicit binding",
                               R->Name, R->Binding->Space));
      R->Binding->LowerBound = *Start;
    }
  }
  return {};
}

} // namespace dxilgen
