// First-fit register allocation, in logarithmic time for each resource.

#include "Resource/Interface/Registers.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace dxilgen;

namespace {

constexpr uint64_t RegisterCount = uint64_t(1) << 32;

/// The gaps between explicit bindings. Each is used up from its start, so their
/// number never changes and a tree of maxima finds the first that is big
/// enough.
class FreeRanges {
public:
  explicit FreeRanges(ArrayRef<Resource *> Sorted)
      : Leaves(PowerOf2Ceil(Sorted.size() + 1)), Longest(2 * Leaves) {
    uint64_t Start = 0;
    for (const Resource *R : Sorted) {
      add(Start, R->Binding.LowerBound);
      Start = uint64_t(R->Binding.getUpperBound()) + 1;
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
    return std::exchange(Start, Start + Length);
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

  size_t Leaves;
  std::vector<uint64_t> Longest;
  std::vector<uint64_t> Starts;
};

} // namespace

/// Such as "resource 'name' (u3, space 1)".
static std::string describeResource(const Resource &R) {
  const ResourceBinding &B = R.Binding;
  char Letter = "tubs"[unsigned(R.Type.Class)];
  std::string Text;
  raw_string_ostream OS(Text);
  OS << "resource ";
  if (!R.Name.empty())
    OS << '\'' << R.Name << "' ";
  OS << '(' << Letter << B.LowerBound;
  if (B.Size == ResourceBinding::Unbounded)
    OS << " and up";
  else if (B.Size > 1)
    OS << " to " << Letter << uint64_t(B.LowerBound) + B.Size - 1;
  OS << ", space " << B.Space << ')';
  return Text;
}

Error dxilgen::assignRegisters(
    MutableArrayRef<Resource *> Explicit, ArrayRef<Resource *> Implicit,
    function_ref<Error(const Resource &, const Twine &)> Fail) {
  sort(Explicit, [](const Resource *A, const Resource *B) {
    return std::tie(A->Binding.LowerBound, A->Name, A->Binding.Size) <
           std::tie(B->Binding.LowerBound, B->Name, B->Binding.Size);
  });
  for (size_t I = 1; I < Explicit.size(); ++I)
    if (Explicit[I - 1]->Binding.getUpperBound() >=
        Explicit[I]->Binding.LowerBound)
      return Fail(*Explicit[I], describeResource(*Explicit[I]) + " overlaps " +
                                    describeResource(*Explicit[I - 1]));
  if (Implicit.empty())
    return Error::success();

  FreeRanges Free(Explicit);
  for (Resource *R : Implicit) {
    std::optional<uint32_t> Start = Free.take(R->Binding.Size);
    if (!Start)
      return Fail(*R, "resource '" + R->Name + "': space " +
                          Twine(R->Binding.Space) +
                          " has no room left for its implicit binding");
    R->Binding.LowerBound = *Start;
  }
  return Error::success();
}
