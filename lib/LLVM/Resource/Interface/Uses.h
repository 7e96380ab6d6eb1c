// What the uses of a handle say about its resource.

#ifndef DXILGEN_LIB_RESOURCE_USES_H
#define DXILGEN_LIB_RESOURCE_USES_H

#include "dxilgen/Resource/ResourceTable.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/IR/Instructions.h"

namespace dxilgen {

/// Notes counters, 64-bit atomics and comparisons, and refuses the uses that
/// the resource does not allow.
class ResourceUses {
public:
  /// \p Creation is the call that makes the handle. If several make handles of
  /// one sampler, \p Filters carries from one to the next whether any use so
  /// far has sampled without comparing.
  ResourceUses(Resource &R, const llvm::CallInst &Creation,
               const OperationTable &Table, bool Filters = false)
      : Filters(Filters), R(R), Creation(Creation), Table(Table) {}

  llvm::Error note(const llvm::Use &U);
  /// All uses, through casts too.
  llvm::Error noteAll();

  bool Filters;

private:
  llvm::Error fail(const llvm::CallInst &At, DiagID Kind,
                   const llvm::Twine &Cause) const;
  llvm::Error noteCounter(const llvm::CallInst &At, llvm::Value *Step);
  llvm::Error noteWrite(const llvm::CallInst &At) const;
  llvm::Error noteSampling(const llvm::CallInst &At, const OpCodeProperty &Op);

  Resource &R;
  const llvm::CallInst &Creation;
  const OperationTable &Table;
};

} // namespace dxilgen

#endif
