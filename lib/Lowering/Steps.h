// The steps of lowering, in the order in which Lowering.cpp runs them. Each
// reports an error through the emitter.

#ifndef DXILGEN_LIB_LOWERING_STEPS_H
#define DXILGEN_LIB_LOWERING_STEPS_H

#include "Emitter.h"
#include "Shader.h"

namespace dxilgen {

class CBuffers;
class OpEmitter;
class ResourceTypeMap;
struct Resource;

/// Refuses types and constants beyond the limits. Nothing else may look into a
/// type before this has.
llvm::Error checkLimits(const llvm::Module &M);

/// Runs LLVM's verifier, first boxing the handles that it would object to.
llvm::Error verifyInput(llvm::Module &M);

/// What a function holds. On large ones, each walk over the instructions is a
/// wait for memory, so later steps go by this where they can.
struct Census {
  uint64_t Instructions = 0;
  /// To defined functions.
  llvm::SmallVector<llvm::CallBase *> Calls;
  /// Whether it has calls, variables, copies, or handles or pointers that do
  /// not go straight to their use.
  bool IsIndirect = false;
};

/// Refuses instructions and types that have no DXIL form.
Census checkSupported(Emitter &E, llvm::Function &F);

/// Drops hints such as lifetime markers and assumptions.
void removeHints(llvm::Module &M);

struct Body {
  llvm::Function *F;
  bool IsIndirect;
  /// Whether inlining or promotion has left things to fold.
  bool IsUnoptimized;
};

/// Leaves only entry points and exported functions, with no calls among them.
llvm::SmallVector<Body, 1> inlineEverything(Emitter &E, const Shader &S);

/// Replaces allocas that are only loaded and stored, whole, by values.
void promoteToValues(llvm::Function &F,
                     llvm::ArrayRef<llvm::AllocaInst *> Variables);

/// Promotes the scalar variables of \p F to values. True if there were any.
bool promoteVariables(Emitter &E, llvm::Function &F);

/// Removes the phis and selects of pointers for which \p Wanted holds.
void resolvePointerChoices(
    Emitter &E, llvm::Function &F,
    llvm::function_ref<bool(llvm::Type *)> Wanted = nullptr);

/// Turns memcpy, memmove and memset into loads and stores; with \p Wanted, only
/// the copies from a pointer for whose type it holds.
void expandMemoryIntrinsics(
    Emitter &E, llvm::Function &F,
    llvm::function_ref<bool(llvm::Type *)> Wanted = nullptr);

/// Takes handles out of aggregates, local variables and globals.
void promoteHandles(Emitter &E, llvm::ArrayRef<Body> Bodies);

/// Splits aggregate variables and, if \p Unoptimized, folds and shares values.
/// True if there were such variables.
bool simplify(llvm::Function &F, bool Unoptimized);

/// Removes the phis and selects of handles.
void resolveHandleChoices(Emitter &E, llvm::Function &F);

/// False if every branch goes to a later block, which rules out a cycle.
bool mayHaveCycle(llvm::Function &F);

/// Makes control flow reducible, and removes `unreachable`.
void legalizeControlFlow(Emitter &E, llvm::Function &F);

/// Scalarises, and lowers every access and intrinsic but those that make
/// handles.
void lowerInstructions(OpEmitter &E, ResourceTypeMap &Types, CBuffers &Buffers);

void removeDeadCode(llvm::Function &F);

/// Computes odd-width integers in legal ones. True if there were any.
bool legalizeIntegers(Emitter &E, llvm::Function &F, bool Native16Bit);

/// Binds the resources still in use, and creates their handles and records.
std::vector<Resource> lowerHandles(OpEmitter &E, ResourceTypeMap &Types);

/// Removes what LLVM 3.7 or the validator does not know, and what is unused.
void polish(Emitter &E, const Shader &S);

} // namespace dxilgen

#endif
