// Gives out and checks the registers of resources.

#ifndef DXILGEN_CORE_MODULE_REGISTERS_H
#define DXILGEN_CORE_MODULE_REGISTERS_H

#include "dxilgen/Core/Module/Resources.h"
#include "dxilgen/Core/Support/Result.h"

namespace dxilgen {

struct RegisterRequest {
  std::string_view Name;
  spec::ResourceClass Class;
  ResourceBinding *Binding;
  /// Whether its first register is still to be chosen.
  bool IsImplicit;
};

/// Checks that no two explicit bindings overlap, and then gives each implicit
/// one in turn the lowest registers that it fits in. After a failure, \p
/// Culprit is the position of the request at fault.
code::Fault assignRegisters(code::Span<RegisterRequest> All,
                            size_t *Culprit = nullptr);

} // namespace dxilgen

#endif
