// Finds the instructions that use an instruction's result.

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

  /// In the order of the code. An instruction that is newer has none.
  Span<Use> of(InstId I) const;

private:
  /// Where each instruction's uses start, and then the end.
  std::vector<uint32_t> Starts;
  std::vector<Use> Uses;
};

} // namespace dxilgen::code

#endif
