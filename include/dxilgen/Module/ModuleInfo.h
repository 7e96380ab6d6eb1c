// What a module's DXIL metadata says, as plain values.

#ifndef DXILGEN_MODULE_MODULEINFO_H
#define DXILGEN_MODULE_MODULEINFO_H

#include "dxilgen/Module/Annotations.h"
#include "dxilgen/Module/EntryPoint.h"
#include "dxilgen/Module/Resources.h"
#include "dxilgen/Module/Subobject.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/VersionTuple.h"

namespace llvm {
class MDTuple;
class Module;
} // namespace llvm

namespace dxilgen {

/// A root signature as clang states it.
struct RootSignatureSource {
  llvm::Function *Function = nullptr;
  /// In the form that llvm::hlsl::rootsig::MetadataParser takes.
  llvm::MDTuple *Elements = nullptr;
  /// 1 for version 1.0, 2 for 1.1.
  uint32_t Version = 0;
};

/// What a library's VERS part says of its producer.
struct CompilerVersion {
  uint16_t Major = 0, Minor = 0;
  uint32_t Flags = 0, CommitCount = 0;
  std::string Commit, Description;
};

/// A part of a container that does not follow from its module, such as PRIV.
struct OpaquePart {
  std::string Name, Data;
};

/// A statistic of the code, for Direct3D's reflection.
struct Counter {
  std::string Name;
  uint32_t Value = 0;
};

/// It points to the module's functions and variables, so it is valid while they
/// are.
struct ModuleInfo {
  ShaderTarget Target;
  llvm::VersionTuple Version{1, 0};
  /// 0.0 says that nothing validates the module.
  std::optional<llvm::VersionTuple> Validator;
  /// See dxilgen/Analysis/ShaderFlags.h.
  uint64_t Flags = 0;
  std::optional<uint32_t> AutoBindingSpace;
  ResourceRecords Resources;
  std::vector<EntryPoint> Entries;
  std::vector<RootSignatureSource> RootSignatures;
  /// That of a shader that is no library, in the form of the RTS0 part.
  std::vector<uint8_t> RootSignature;
  /// Which outputs depend on which inputs, as the words of !dx.viewIdState.
  std::vector<uint32_t> Dependencies;
  std::vector<Subobject> Subobjects;
  TypeAnnotations Annotations;
  std::vector<Counter> Counters;
  std::optional<CompilerVersion> Compiler;
  std::vector<OpaquePart> OpaqueParts;

  // These are read but not written.
  /// The front end's module flag "dx.resmayalias".
  bool ResourcesMayAlias = false;
  /// From a front end's !dx.semantic.signatures. Each has only a function and
  /// signatures.
  std::vector<EntryPoint> SignatureSources;
  /// Whether the first entry record names the module's resources, as it should.
  bool EntryNamesResources = true;

  bool isLibrary() const { return Target.Stage == ShaderStage::Library; }
  bool hasFlag(spec::ShaderFlagBit Bit) const { return Flags & maskOf(Bit); }
  bool hasModel(uint8_t Minor) const {
    return Target.Model >= ShaderModel{6, Minor};
  }
  /// Whether the validator is 1.\p Minor or later. None counts as 1.0, and 0.0
  /// as the latest.
  bool hasValidator(unsigned Minor) const {
    llvm::VersionTuple Given = Validator.value_or(llvm::VersionTuple(1, 0));
    return Given.empty() || Given >= llvm::VersionTuple(1, Minor);
  }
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
