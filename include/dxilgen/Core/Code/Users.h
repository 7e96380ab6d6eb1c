// Finds the instructions that use a value.

#ifndef DXILGEN_CODE_USERS_H
#define DXILGEN_CODE_USERS_H

#include "dxilgen/Core/Code/Body.h"

namespace dxilgen::code {

struct Use {
  InstId User;
  /// Among the user's operands.
  uint32_t Position = 0;
};

/// The uses that one body had when this was made. Later edits do not change it.
class Users {
public:
  explicit Users(const Body &Code);

  /// In the order of the code. A constant or a global may be asked for too, but
  /// a use inside a constant expression does not count.
  Span<Use> of(Value V) const;

private:
  /// The two are parallel, and sorted by the values' keys.
  std::vector<uint32_t> Keys;
  std::vector<Use> Uses;
};

} // namespace dxilgen::code

#endif
