// What a load at a run-time index may reach in a constant buffer.
//
// Compilers fold constants into an index, so code does not show which array it
// is for: `b[i - 4]` and `a[i]` can be the same instructions.

#ifndef DXILGEN_LIB_CORE_EDIT_INDICES_H
#define DXILGEN_LIB_CORE_EDIT_INDICES_H

#include "Draft.h"
#include <set>

namespace dxilgen::code::editing {

enum class Reached {
  /// Only by an index that is out of its array's bounds.
  Never,
  /// The load seems to be for something else, but that is not certain.
  Unlikely,
  Likely
};

class RunTimeIndex {
public:
  /// The index counts in steps of \p Unit bytes.
  RunTimeIndex(const Module &M, const Body &Code, Value Index, uint32_t Unit);

  Reached reaches(const dxilgen_resource &Buffer, uint32_t Offset) const;

private:
  /// In bytes: the constant part of each value that the index may be.
  std::set<uint64_t> Starts;
  uint32_t Unit;
};

} // namespace dxilgen::code::editing

#endif
