// Where each handle comes from, as far as Microsoft's validator sees.

#ifndef DXILGEN_LIB_ANALYSIS_HANDLEORIGINS_H
#define DXILGEN_LIB_ANALYSIS_HANDLEORIGINS_H

#include "dxilgen/IR/OperationTable.h"
#include "dxilgen/Module/Resources.h"
#include "llvm/IR/Module.h"

namespace dxilgen {

struct UAVProperties {
  llvm::dxil::ResourceKind Kind;
  /// Counted no further than two. Unknown if the record's symbol has lost its
  /// type.
  std::optional<unsigned> Components;
};

/// Finds the UAV behind a handle.
class HandleOrigins {
public:
  explicit HandleOrigins(const ResourceRecords &All)
      : UAVs(All[llvm::dxil::ResourceClass::UAV]) {}

  /// Nothing if \p Handle is not known to be a UAV's.
  std::optional<UAVProperties> propertiesOf(const llvm::Value *Handle);
  /// Null for a handle from the heap.
  const ResourceRecord *recordOfAnnotated(const llvm::Value *Handle);

private:
  const llvm::Value *origin(const llvm::Value *V);
  const ResourceRecord *recordOfLibraryHandle(const llvm::Value *Handle);
  void index();

  llvm::ArrayRef<ResourceRecord> UAVs;
  llvm::DenseMap<const llvm::Value *, const llvm::Value *> Origins;
  llvm::DenseMap<const llvm::Value *, const ResourceRecord *> BySymbol;
  llvm::DenseMap<std::tuple<uint64_t, uint32_t, uint32_t>,
                 const ResourceRecord *>
      ByBinding;
};

/// Sets Has64BitAtomics where the code says so, as the validator does whatever
/// the records say.
void markAtomic64Uses(const llvm::Module &M, ResourceRecords &All,
                      const OperationTable &Table);

} // namespace dxilgen

#endif
