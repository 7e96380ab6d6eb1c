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
  /// Whether isIrregular holds for an instruction.
  bool IsIrregular = false;
};

/// Refuses instructions and types that have no DXIL form.
Census checkSupported(Emitter &E, llvm::Function &F);

/// Drops hints such as lifetime markers and assumptions, and answers questions
/// to the optimiser, such as llvm.is.constant.
void removeHints(llvm::Module &M);

/// Rewrites the instructions for which isIrregular holds in ordinary terms.
void regularize(Emitter &E, llvm::Function &F);
bool isIrregular(llvm::Instruction &I);

/// Turns the constant expressions that are not plain addresses into
/// instructions.
void expandConstantExpressions(llvm::Function &F);

/// Says by control flow what the convergence tokens say, and removes them.
void applyConvergenceTokens(Emitter &E);
/// A condition that holds, as DXC spells it where a driver must not rely on it.
llvm::Value *createOpaqueTrue(Emitter &E);

/// Makes each trap a return. There must be no calls left.
void lowerTraps(llvm::Module &M);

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

/// Takes handles and pointers out of aggregates. True if there were any.
bool splitAggregates(Emitter &E, llvm::Function &F);

/// Takes handles out of local variables and globals.
void promoteHandles(Emitter &E, llvm::ArrayRef<Body> Bodies);

/// Splits aggregate variables and, if \p Unoptimized, folds and shares values.
/// True if there were such variables.
bool simplify(llvm::Function &F, bool Unoptimized);

/// Removes the phis and selects of handles.
void resolveHandleChoices(Emitter &E, llvm::Function &F);

/// Removes pointers in memory, as integers and in comparisons.
void lowerAddresses(Emitter &E, llvm::ArrayRef<Body> Bodies);

/// Leaves only the atomic operations that DXIL has.
void expandAtomics(Emitter &E, llvm::ArrayRef<Body> Bodies);
/// The part of that for variables that no other thread sees.
void expandPrivateAtomics(llvm::Function &F);

/// False if every branch goes to a later block, which rules out a cycle.
bool mayHaveCycle(llvm::Function &F);

/// Makes control flow reducible, removes `unreachable`, and puts each block
/// after those that dominate it.
void legalizeControlFlow(Emitter &E, llvm::Function &F);

/// Scalarises, and lowers every access and intrinsic but those that make
/// handles.
void lowerInstructions(OpEmitter &E, ResourceTypeMap &Types, CBuffers &Buffers);

void removeDeadCode(llvm::Function &F);

/// Removes dead code, and leaves only the scalars that drivers know, by the
/// three functions that follow.
void legalizeScalars(OpEmitter &E, llvm::Function &F);
/// Computes halves exactly, without native 16-bit types.
void emulateHalves(OpEmitter &E, llvm::Function &F);
/// Leaves only logic on i1, and switches on i32.
void legalizeConditions(Emitter &E, llvm::Function &F);
bool isOddCondition(const llvm::Instruction &I);
/// Computes integers of other widths in those that the shader has.
void legalizeIntegers(Emitter &E, llvm::Function &F);

/// Binds the resources still in use, and creates their handles and records.
std::vector<Resource> lowerHandles(OpEmitter &E, ResourceTypeMap &Types);

/// Removes what LLVM 3.7 or the validator does not know, and what is unused.
void polish(OpEmitter &E);

} // namespace dxilgen

#endif
