// Turns LLVM IR with llvm.dx intrinsics into DXIL.

#ifndef DXILGEN_LOWERING_LOWERING_H
#define DXILGEN_LOWERING_LOWERING_H

#include "dxilgen/Core/Container/Container.h"
#include "dxilgen/Resource/ResourceTable.h"
#include "llvm/IR/PassManager.h"

namespace dxilgen {

struct LoweringResult {
  std::vector<Resource> Resources;
  std::vector<std::string> Warnings;
  /// If not empty, it names a signature or property that the input does not
  /// state. The module is then good only as text.
  std::string Missing;
  /// The lowered module in DXIL's own IR, which code::writeContainer takes.
  code::Shader Finished;
};

struct LoweringOptions {
  /// The entry point to keep, if the module has several. Empty for all.
  std::string Entry;
  /// Adds operations to call by name, and intrinsics that map to them.
  OperationTable Operations;
  /// Sees the module after each step. If it returns false, lowering ends there,
  /// and the module is fit only to be looked at.
  std::function<bool(llvm::StringRef Step, const llvm::Module &)> AfterStep;
  /// Gives registers and records to the resources that no code uses, too.
  bool KeepUnusedResources = false;
  /// Whether the result is checked by verifyShader.
  bool Verify = true;
  /// Takes the IR's offsets in constant and structured buffers even where
  /// Direct3D's packing has others. Without it, that is an error.
  bool TrustOffsets = false;
};

/// The names of the steps of lowerToDXIL, in order. They may change in any
/// release.
std::vector<llvm::StringRef> getLoweringSteps();

/// Checks \p M, lowers it to DXIL with its metadata, and holds the result to
/// verifyShader. It need not have been verified. After an error it is fit
/// only to be destroyed.
llvm::Expected<LoweringResult> lowerToDXIL(llvm::Module &M,
                                           const LoweringOptions &Options = {});

/// For a module with a SPIR-V triple: views each constant buffer as an array of
/// <4 x i32> rows and reads its members from those, at Direct3D's offsets.
/// Errors and \p TrustOffsets are as for lowerToDXIL.
llvm::Error lowerSPIRVConstantBuffers(llvm::Module &M,
                                      bool TrustOffsets = false);

/// Runs the one of the two that suits the module's triple. Errors and warnings
/// go to the context's diagnostic handler; an error leaves the module empty.
class LowerPass : public llvm::PassInfoMixin<LowerPass> {
public:
  LowerPass() = default;
  explicit LowerPass(LoweringOptions Options) : Options(std::move(Options)) {}

  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }

private:
  LoweringOptions Options;
};

/// The data layout that a module without one is taken to have. Give it to the
/// parser too, which computes default alignments.
inline constexpr const char *DefaultDataLayout =
    "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-"
    "n8:16:32:64-v48:16:16-v96:32:32-v192:64:64";

} // namespace dxilgen

#endif
