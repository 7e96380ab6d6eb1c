// What the other libraries ask of a module's metadata beyond ModuleInfo.

#ifndef DXILGEN_LIB_MODULE_INTERNAL_H
#define DXILGEN_LIB_MODULE_INTERNAL_H

#include "dxilgen/Module/ModuleInfo.h"
#include "llvm/IR/Module.h"

namespace dxilgen {

inline constexpr char FinishedTriple[] = "dxil-ms-dx";

/// The name of some metadata that only finished DXIL has, or nothing.
llvm::StringRef findFinishedMetadata(const llvm::Module &M);

struct NamedNodes {
  llvm::StringRef Name;
  llvm::SmallVector<llvm::MDNode *, 1> Nodes;
};
using MetadataList = std::vector<NamedNodes>;

inline NamedNodes getNodes(const llvm::NamedMDNode &Named) {
  return {
      Named.getName(),
      llvm::to_vector<1>(const_cast<llvm::NamedMDNode &>(Named).operands())};
}

/// The metadata that writeModuleInfo would add.
MetadataList describeModule(llvm::LLVMContext &Context, const ModuleInfo &Info);

/// Whether ModuleInfo holds the named metadata.
bool isDescribed(llvm::StringRef Name);

/// Whether the named metadata may be in DXIL's bitcode.
bool isForBitcode(llvm::StringRef Name);

/// As readModuleInfo, for the module of a STAT part, which has no code.
llvm::Expected<ModuleInfo> readReflectionInfo(const llvm::Module &M);

/// As readModuleInfo, but a resource may have no registers, and malformed
/// annotations are dropped. \p Skipped describes that, or else an unknown tag
/// that the result does not keep.
llvm::Expected<ModuleInfo> readInfoToVerify(const llvm::Module &M,
                                            std::string &Skipped);

/// The part of writeModuleInfo that adds !dx.resources, if there are any.
void addResourceRecords(llvm::Module &M, const ResourceRecords &All);

/// A bit for each spec::EntryTag of a stage's own that \p Entry has a value
/// for.
uint64_t getStatedTags(const EntryPoint &Entry);

/// True for a library too.
bool needsLibrary(ShaderStage Stage);

/// For a value that is no kind, a shape with no class and no trait.
const spec::ResourceShape &getShape(llvm::dxil::ResourceKind Kind);

/// As a message has it.
const char *getClassName(llvm::dxil::ResourceClass Class);

} // namespace dxilgen

#endif
