// What a module says about itself: its target and its entry points.

#ifndef DXILGEN_LIB_LOWERING_SHADER_H
#define DXILGEN_LIB_LOWERING_SHADER_H

#include "dxilgen/IR/OperationTable.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/VersionTuple.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace dxilgen {

struct EntryPoint {
  llvm::Function *F;
  ShaderStage Stage;
  /// X, Y and Z, or empty.
  llvm::SmallVector<uint32_t, 3> GroupSize;
  /// Least, greatest and preferred, with 0 for none; or empty.
  llvm::SmallVector<uint32_t, 3> WaveSize;
};

struct Shader {
  ShaderTarget Target;
  llvm::VersionTuple Validator;
  llvm::SmallVector<EntryPoint, 1> Entries;
  /// The shader flags that are options of the compilation, not consequences.
  uint64_t OptionFlags = 0;

  /// Whether a buffer's elements are 64-bit integers. Other such integers may
  /// be the optimiser's, so they do not yet call for the hardware.
  bool Has64BitBuffers = false;

  bool isLibrary() const { return Target.Stage == ShaderStage::Library; }
  bool hasModel(uint8_t Minor) const {
    return Target.Model >= ShaderModel{6, Minor};
  }
};

/// With an \p Entry, no other function stays an entry point.
llvm::Expected<Shader> describeShader(llvm::Module &M, ShaderTarget Target,
                                      llvm::StringRef Entry);

/// Replaces the module's named metadata by DXIL's. !dx.resources must be there.
llvm::Error emitShaderMetadata(llvm::Module &M, const Shader &S,
                               const OperationTable &Table);

} // namespace dxilgen

#endif
