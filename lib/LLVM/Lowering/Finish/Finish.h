// The steps that leave only what the validator and drivers know.

#ifndef DXILGEN_LIB_LOWERING_FINISH_FINISH_H
#define DXILGEN_LIB_LOWERING_FINISH_FINISH_H

#include "Lowering/Common/OpEmitter.h"
#include "Lowering/Interface/FrontEndInfo.h"

namespace dxilgen {

class CBuffers;

/// Checks and packs the signatures that \p Entry has, if any.
void lowerSignatures(OpEmitter &E, EntryPoint &Entry);

/// Which of the three steps that follow have work in a function.
struct IllegalScalars {
  bool Halves = false, Conditions = false, Integers = false;

  void note(const BitEmitter &E, const llvm::Instruction &I);
};

/// Computes halves exactly, without native 16-bit types.
void emulateHalves(OpEmitter &E, llvm::Function &F);

/// Leaves only logic on i1, and switches on i32.
void legalizeConditions(llvm::Function &F);
bool isIllegalCondition(const llvm::Instruction &I);

/// Computes integers of other widths in those that the shader has.
void legalizeIntegers(BitEmitter &E, llvm::Function &F);

/// Binds the resources still in use, and creates their handles, and their
/// records in \p Info.
std::vector<Resource> bindResources(OpEmitter &E, ResourceTypeMap &Types,
                                    ModuleInfo &Info,
                                    const FrontEndInfo &FrontEnd);

/// Gives \p Info the annotations of the buffers among \p Resources.
void annotateBuffers(ModuleInfo &Info, llvm::ArrayRef<Resource> Resources,
                     CBuffers &Buffers, const FrontEndInfo &FrontEnd);

/// Removes the variables and declarations that are unused, and holds the rest
/// to the stage's limit on shared memory.
llvm::Error sweepGlobals(llvm::Module &M, const ModuleInfo &Info);

/// Gives instructions and functions the forms that DXC writes.
/// \p KeepsHints is for code that has DXIL's own hints on its branches.
llvm::Error downgrade(llvm::Module &M, const OperationTable &Table,
                      bool KeepsHints);

/// The part of bindResources for the descriptor heaps. \p NonUniform has the
/// calls whose index may differ within a wave.
void createHeapHandles(OpEmitter &E, ResourceTypeMap &Types,
                       const llvm::DenseSet<llvm::Value *> &NonUniform);

/// Gives every function a subprogram and every instruction a line, as far as
/// any is known, and marks the variables whose values are gone.
void finishDebugInfo(llvm::Module &M);

} // namespace dxilgen

#endif
