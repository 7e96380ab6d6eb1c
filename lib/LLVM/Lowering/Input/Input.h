// The steps that check the input, and read what it says about itself.

#ifndef DXILGEN_LIB_LOWERING_INPUT_INPUT_H
#define DXILGEN_LIB_LOWERING_INPUT_INPUT_H

#include "Lowering/Common/Types.h"
#include "dxilgen/Module/ModuleInfo.h"
#include "llvm/IR/InstrTypes.h"

namespace dxilgen {

/// Refuses types and constants beyond the limits. Nothing else may look into a
/// type before this has.
llvm::Error checkLimits(const llvm::Module &M);

/// Runs LLVM's verifier, first boxing the handles that it would object to.
llvm::Error verifyInput(llvm::Module &M, std::vector<std::string> &Warnings);

/// Leaves only records of a value and of an address, and describes types as the
/// IR lays them out.
void simplifyDebugInfo(llvm::Module &M);

/// Rids the intrinsics of later releases of what LLVM 22's verifier objects to.
void admitNewerIntrinsics(llvm::Module &M);

/// Once the module is verified, checks those intrinsics, and replaces the ones
/// that LLVM 22 can spell in another way.
llvm::Error adoptNewerIntrinsics(llvm::Module &M);

/// Gives a module without a data layout the default one.
llvm::Error checkDataLayout(llvm::Module &M);

/// Gives \p Info the entry points, and settles its precision and validator.
/// With an \p Entry, no other function stays an entry point. Returns a sentence
/// if a stage's properties are not all given.
llvm::Expected<std::string> describeShader(llvm::Module &M, ModuleInfo &Info,
                                           llvm::StringRef Entry,
                                           const ModuleInfo &FrontEnd);

/// The part of that for one entry point, apart from its group and wave sizes.
llvm::Expected<std::string> readStageAttributes(ModuleInfo &Info,
                                                EntryPoint &Entry);
/// Whether a buffer's elements are 64-bit integers, or hold a vector of them
/// and the shader moves one. Other such integers may be the optimiser's, so
/// they do not yet call for the hardware.
bool has64BitBuffers(const llvm::Module &M);

/// What a function holds.
struct Census {
  uint64_t Instructions = 0;
  /// The same, with a computation on a vector counted once for each lane.
  uint64_t Scalars = 0;
  /// To defined functions.
  llvm::SmallVector<llvm::CallBase *> Calls;
  /// See Body.
  bool IsIndirect = false;
  /// Whether isIrregular holds for an instruction.
  bool IsIrregular = false;
};

/// Whether \p F has atomics, or handles or pointers that do not go straight to
/// their use.
bool hasUnresolvedPointers(llvm::Function &F, TypeFacts &Facts);

/// Refuses instructions and types that have no DXIL form. Inlining asks this of
/// each function that it reaches, since the others do not matter.
llvm::Expected<Census> checkSupported(llvm::Function &F, TypeFacts &Facts);

} // namespace dxilgen

#endif
