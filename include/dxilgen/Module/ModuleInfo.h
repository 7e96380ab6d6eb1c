// What an LLVM module's DXIL metadata says, as plain values.

#ifndef DXILGEN_MODULE_MODULEINFO_H
#define DXILGEN_MODULE_MODULEINFO_H

#include "dxilgen/Core/Module/ModuleInfo.h"
#include "llvm/Support/Error.h"
#include <memory>

namespace llvm {
class Function;
class GlobalVariable;
class Module;
class Type;
} // namespace llvm

namespace dxilgen {

namespace bridge {
class Outline;
} // namespace bridge

/// The core's description, whose indices stand for an LLVM module's functions,
/// variables and types. It must not outlive the module's context.
class ModuleInfo : public code::ModuleInfo {
public:
  ModuleInfo();

  /// Null for one that has been deleted.
  llvm::Function *get(code::FunctionId F) const;
  llvm::GlobalVariable *getSymbol(const ResourceRecord &R) const;
  /// Null for nothing.
  llvm::Type *get(code::TypeId T) const;

  // These give what a record needs to name something.
  code::FunctionId refer(llvm::Function &F);
  /// \p Declared is the resource's type, if the variable has another.
  code::Value refer(llvm::GlobalVariable &Symbol,
                    llvm::Type *Declared = nullptr);
  code::TypeId refer(llvm::Type *T);

  /// The module that the indices are of. It has no code.
  const code::Module &outline() const;

private:
  friend class bridge::Outline;
  std::shared_ptr<bridge::Outline> Known;
};

/// Any metadata is safe; what is malformed is an error. A module that is not
/// lowered yet has no entry points and no resources, and only the flags that
/// its module flags choose. \p Target stands in for getModuleTarget.
llvm::Expected<ModuleInfo>
readModuleInfo(const llvm::Module &M,
               std::optional<ShaderTarget> Target = std::nullopt);

/// Replaces the metadata that \p Info describes, sets the triple of finished
/// DXIL, and leaves all else.
void writeModuleInfo(llvm::Module &M, const ModuleInfo &Info);

} // namespace dxilgen

#endif
