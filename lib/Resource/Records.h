// Checked readers of the metadata that describes a finished DXIL module.

#ifndef DXILGEN_LIB_RESOURCE_RECORDS_H
#define DXILGEN_LIB_RESOURCE_RECORDS_H

#include "dxilgen/IR/OperationTable.h"
#include "dxilgen/Table/Facts.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/DXILABI.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/VersionTuple.h"
#include <array>
#include <vector>

namespace dxilgen::records {

/// A shape with no class and no trait, for a value that is no kind.
const spec::ResourceShape &shapeOf(llvm::dxil::ResourceKind Kind);

/// A record of !dx.resources.
struct Resource {
  llvm::dxil::ResourceClass Class;
  llvm::dxil::ResourceKind Kind;
  const llvm::Constant *Symbol;
  llvm::StringRef Name;
  uint32_t Space, LowerBound, Size;
  bool HasCounter = false, IsRasterizerOrdered = false, HasAtomic64 = false;

  static constexpr uint32_t Unbounded = UINT32_MAX;
  uint32_t upperBound() const {
    return Size == Unbounded ? UINT32_MAX : LowerBound + (Size - 1);
  }
  /// "UAV 'Out' (u0, space1)"
  std::string describe() const;
};

struct Resources {
  /// In the order of their IDs.
  std::vector<Resource> &operator[](llvm::dxil::ResourceClass Class) {
    return ByClass[unsigned(Class)];
  }
  const std::vector<Resource> &
  operator[](llvm::dxil::ResourceClass Class) const {
    return ByClass[unsigned(Class)];
  }

  std::array<std::vector<Resource>, 4> ByClass;
};

llvm::Expected<Resources> readResources(const llvm::Module &M);

/// Sets HasAtomic64 where the code says so, as the validator does whatever the
/// records say.
void markAtomic64Uses(const llvm::Module &M, Resources &All,
                      const OperationTable &Table = {});

/// A record of !dx.entryPoints.
struct EntryPoint {
  /// Null in the record that describes a library as a whole.
  const llvm::Function *Function = nullptr;
  const llvm::Function *PatchConstantFunction = nullptr;
  llvm::StringRef Name;
  const llvm::Metadata *Resources = nullptr;
  /// Only a library's entry points state theirs.
  std::optional<ShaderStage> Stage;
  uint64_t Flags = 0;
  std::optional<std::array<uint32_t, 3>> NumThreads;
  uint32_t MinWaveSize = 0, MaxWaveSize = UINT32_MAX;
  /// The semantic kind of each signature element.
  llvm::SmallVector<uint32_t, 0> Inputs, Outputs;
};

llvm::Expected<std::vector<EntryPoint>> readEntryPoints(const llvm::Module &M);

/// Reads !dx.version or !dx.valver. A module without it has version 1.0.
llvm::Expected<llvm::VersionTuple> readVersion(const llvm::Module &M,
                                               llvm::StringRef Name);

/// Whether \p Validator is 1.\p Minor or later. Version 0.0 means that nothing
/// validates the module, and counts as the latest.
inline bool isAtLeast(llvm::VersionTuple Validator, unsigned Minor) {
  return Validator.empty() || Validator >= llvm::VersionTuple(1, Minor);
}

} // namespace dxilgen::records

#endif
