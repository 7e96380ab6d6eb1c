// The steps that leave one body for each entry point, and one known variable or
// resource behind each access.

#ifndef DXILGEN_LIB_LOWERING_PREPARE_PREPARE_H
#define DXILGEN_LIB_LOWERING_PREPARE_PREPARE_H

#include "Lowering/Common/BitEmitter.h"

namespace dxilgen {

class ModuleInfo;
struct SourceLoop;

/// Drops hints such as lifetime markers and assumptions, and answers questions
/// to the optimiser, such as llvm.is.constant.
void removeHints(llvm::Module &M);

/// Says by control flow what the convergence tokens say, and removes them.
void applyConvergenceTokens(llvm::Module &M);
/// The same for loops that are stated, as if each had a token.
void keepInLoops(llvm::Module &M, llvm::ArrayRef<SourceLoop> Loops);

/// Leaves only entry points and exported functions, with no calls among them.
llvm::Expected<llvm::SmallVector<Body, 1>>
inlineEverything(llvm::Module &M, const ModuleInfo &Info, TypeFacts &Facts,
                 Budget &Growth);

/// Rewrites the instructions for which isIrregular holds in ordinary terms.
llvm::Error regularize(llvm::Function &F, Budget &Growth);
bool isIrregular(llvm::Instruction &I);

/// Turns the constant expressions that are not plain addresses into
/// instructions.
void expandConstantExpressions(llvm::Function &F);

/// Makes each trap a return. There must be no calls left.
void lowerTraps(llvm::Module &M);

/// Promotes the scalar variables of \p F to values. True if there were any.
llvm::Expected<bool> promoteVariables(llvm::Function &F, TypeFacts &Facts);

/// Replaces allocas that are only loaded and stored, whole, by values.
void promoteToValues(llvm::Function &F,
                     llvm::ArrayRef<llvm::AllocaInst *> Variables);

/// Removes the phis and selects of pointers for which \p Wanted holds.
void resolvePointerChoices(
    Emitter &E, llvm::Function &F,
    llvm::function_ref<bool(llvm::Type *)> Wanted = nullptr);

/// Cuts off the branches made by that which have since lost their handle. True
/// if there were any.
bool removeDeadCases(llvm::Function &F);

/// Takes handles and pointers out of aggregates. True if there were any.
bool splitAggregates(BitEmitter &E, llvm::Function &F);

/// Takes handles out of local variables and globals.
void promoteHandles(BitEmitter &E, llvm::ArrayRef<Body> Bodies);

/// Folds long runs of constant offsets, which each access would walk again.
void shortenAddressChains(llvm::Function &F);

/// Folds and shares values, and removes the blocks that are then never reached.
void simplify(llvm::Function &F);

/// Turns the variables whose addresses are all constant into values. True if
/// there were any.
bool splitVariables(BitEmitter &E, llvm::Function &F);

/// Unrolls loops, and folds, until the operands that must be constants in
/// \p Model are, or nothing more helps. Returns the functions that had any.
llvm::SmallVector<llvm::Function *> unrollForConstants(BitEmitter &E,
                                                       ShaderModel Model);

/// Removes the phis and selects of handles.
void resolveHandleChoices(Emitter &E, llvm::Function &F);

/// Removes pointers in memory, as integers and in comparisons.
void lowerAddresses(Emitter &E, llvm::ArrayRef<Body> Bodies);

/// Leaves only the atomic operations that DXIL has.
void expandAtomics(Emitter &E, llvm::ArrayRef<Body> Bodies);
/// The part of that for variables that no other thread sees.
void expandPrivateAtomics(llvm::Function &F);

/// Makes control flow reducible, removes `unreachable`, and puts each block
/// after those that dominate it.
llvm::Error legalizeControlFlow(llvm::Function &F, Budget &Growth);

} // namespace dxilgen

#endif
