// A module on both sides of the bridge, for the libraries that take shaders
// over it.

#ifndef DXILGEN_LIB_LLVM_BRIDGE_INTERFACE_BRIDGED_H
#define DXILGEN_LIB_LLVM_BRIDGE_INTERFACE_BRIDGED_H

#include "dxilgen/Core/Container/Container.h"
#include "dxilgen/Core/Verify/Verify.h"
#include "dxilgen/Module/ModuleInfo.h"
#include "llvm/IR/Module.h"

namespace dxilgen {

enum class Fidelity {
  /// As a container will hold it: without hints that DXIL lacks.
  Finished,
  /// With all that the verifier should see.
  Faithful,
  /// Only what ModuleInfo is read from.
  Outline
};

struct Bridged {
  Bridged() = default;
  Bridged(const llvm::Module &M, Fidelity Wanted);

  /// Gives each finding the place of its instruction in the source. In a
  /// faithful module it also gets that instruction's text.
  void locate(Findings &Found) const;

  Fidelity How = Fidelity::Outline;
  code::Module Code;
  /// The first thing that DXIL cannot express. Each such has a stand-in.
  code::Fault Loss;
  /// Where instructions came from. It may be shorter than their list, or have
  /// null.
  code::Pool<code::FunctionId,
             code::Pool<code::InstId, const llvm::Instruction *>>
      Origins;
  llvm::DenseMap<const llvm::GlobalObject *, code::Value> Globals;
};

/// Reads the description too. \p Target stands in for !dx.shaderModel.
llvm::Expected<code::Shader>
toShader(Bridged &From, std::optional<ShaderTarget> Target = std::nullopt);

/// Gives \p To what follows from the code: the flags, the masks of signatures,
/// their dependencies, and the uses of 64-bit atomics. Both describe one
/// shader.
void copyComputed(const code::ModuleInfo &From, code::ModuleInfo &To);

/// The part of writeModuleInfo that adds !dx.resources, if there are any.
void addResourceRecords(llvm::Module &M, const ModuleInfo &Info);

/// As the public verifyShader. \p Info gets the metadata, if that can be read.
Findings verifyShader(const llvm::Module &M, const OperationSet &Operations,
                      const code::VerifyOptions &Options,
                      code::ModuleInfo *Info = nullptr);

/// Runs LLVM's verifier, apart from the hints that it is stricter about than
/// DXIL's.
llvm::Error checkIsValidIR(const llvm::Module &M);

} // namespace dxilgen

#endif
