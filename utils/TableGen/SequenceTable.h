// Lays sequences out in one array, where a sequence that ends another shares
// its storage.

#ifndef DXILGEN_UTILS_TABLEGEN_SEQUENCETABLE_H
#define DXILGEN_UTILS_TABLEGEN_SEQUENCETABLE_H

#include "llvm/ADT/STLExtras.h"
#include <map>
#include <vector>

namespace dxilgen::tblgen {

/// Add every sequence, call layOut, and then ask for offsets.
template <typename Sequence> class SequenceTable {
public:
  void add(const Sequence &S) { Offsets.try_emplace(S, 0); }

  void layOut() {
    // In this order, a sequence directly follows one that ends with it, if any
    // does.
    const Sequence *Last = nullptr;
    for (auto &[S, Offset] : llvm::reverse(Offsets)) {
      if (!Last || S.size() > Last->size() ||
          !std::equal(S.rbegin(), S.rend(), Last->rbegin())) {
        Last = &S;
        Stored.push_back(Last);
        Size += S.size();
      }
      Offset = Size - S.size();
    }
  }

  size_t getOffset(const Sequence &S) const { return Offsets.find(S)->second; }
  size_t size() const { return Size; }
  /// The sequences that make up the array.
  const std::vector<const Sequence *> &getStored() const { return Stored; }

private:
  struct ByEnding {
    bool operator()(const Sequence &A, const Sequence &B) const {
      return std::lexicographical_compare(A.rbegin(), A.rend(), B.rbegin(),
                                          B.rend());
    }
  };

  std::map<Sequence, size_t, ByEnding> Offsets;
  std::vector<const Sequence *> Stored;
  size_t Size = 0;
};

} // namespace dxilgen::tblgen

#endif
