// The resources that a module's llvm.dx binding calls name, and their
// registers.

#ifndef DXILGEN_RESOURCE_RESOURCETABLE_H
#define DXILGEN_RESOURCE_RESOURCETABLE_H

#include "dxilgen/IR/OperationTable.h"
#include "dxilgen/Module/ModuleInfo.h"
#include "dxilgen/Resource/ResourceType.h"
#include "llvm/ADT/ArrayRef.h"
#include <string>
#include <vector>

namespace llvm {
class CallInst;
class GlobalVariable;
class Module;
class StructType;
} // namespace llvm

namespace dxilgen {

enum class CounterUse : uint8_t { None, Increment, Decrement };

/// One resource or array of resources.
struct Resource {
  std::string Name;
  ResourceType Type;
  ResourceBinding Binding;
  CounterUse Counter = CounterUse::None;
  bool Has64BitAtomics = false;
  bool GloballyCoherent = false;
  /// The struct of its symbol, if that is not to follow from its type.
  llvm::StructType *Symbol = nullptr;
  bool ReorderCoherent = false;

  /// The two words that AnnotateHandle takes.
  std::pair<uint32_t, uint32_t> getAnnotation() const;
};

class ResourceTable {
public:
  /// Collects the resources whose handles have a use, gives registers to those
  /// with an implicit binding, and checks that no two overlap. \p M must pass
  /// LLVM's verifier. Counters and atomics are seen where a call takes the
  /// handle directly or through llvm.dx.resource.casthandle.
  static llvm::Expected<ResourceTable>
  analyze(llvm::Module &M, ResourceTypeMap &Types,
          const OperationTable &Operations = {});

  /// Ordered by class, space and register.
  llvm::ArrayRef<Resource> resources() const { return Resources; }
  /// For what no handle type can say. Bindings must stay as they are.
  llvm::MutableArrayRef<Resource> mutableResources() { return Resources; }

  /// The resource that a binding call names; null if the handle has no use.
  const Resource *find(const llvm::CallInst *Binding) const;

  /// Adds a symbol for each resource to \p M, and its record to \p Info.
  void createRecords(llvm::Module &M, ModuleInfo &Info) const;
  /// Also adds !dx.resources, unless there are none. Returns each one's symbol.
  std::vector<llvm::GlobalVariable *> emitMetadata(llvm::Module &M) const;

private:
  std::vector<Resource> Resources;
  llvm::DenseMap<const llvm::CallInst *, unsigned> Calls;
};

/// Prints the binding table in the form of dxc's listings.
void printResources(llvm::raw_ostream &OS, llvm::ArrayRef<Resource> Resources);
void printResourcesAsJSON(llvm::raw_ostream &OS,
                          llvm::ArrayRef<Resource> Resources);

} // namespace dxilgen

#endif
