// What the other libraries ask of a module's metadata beyond ModuleInfo.

#ifndef DXILGEN_LIB_MODULE_INTERNAL_H
#define DXILGEN_LIB_MODULE_INTERNAL_H

#include "dxilgen/Module/ModuleInfo.h"
#include "llvm/IR/Module.h"

namespace dxilgen {

inline constexpr char FinishedTriple[] = "dxil-ms-dx";

/// The name of some metadata that only finished DXIL has, or nothing.
llvm::StringRef findFinishedMetadata(const llvm::Module &M);

/// Whether the named metadata belongs in a container's bitcode.
bool isForBitcode(const llvm::NamedMDNode &Named);

/// The part of writeModuleInfo that adds !dx.resources. Null if there are none.
llvm::MDTuple *addResourceRecords(llvm::Module &M, const ResourceRecords &All);

/// For a value that is no kind, a shape with no class and no trait.
const spec::ResourceShape &getShape(llvm::dxil::ResourceKind Kind);

/// As a message has it.
const char *getClassName(llvm::dxil::ResourceClass Class);

} // namespace dxilgen

#endif
