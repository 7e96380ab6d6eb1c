// The functions and operations that each entry point reaches.

#ifndef DXILGEN_LIB_ANALYSIS_REACH_H
#define DXILGEN_LIB_ANALYSIS_REACH_H

#include "dxilgen/IR/OperationTable.h"
#include "dxilgen/Module/ModuleInfo.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Instructions.h"

namespace dxilgen {

/// An entry point's function, its patch constant function, and all that they
/// call and that has a body.
llvm::SmallVector<const llvm::Function *>
findReachedFunctions(const EntryPoint &Entry);

/// Follows calls from each entry point and its patch constant function.
class FunctionReach {
public:
  FunctionReach(const llvm::Module &M, const ModuleInfo &Info);

  /// One entry point for each stage that reaches \p F. Listing all would take
  /// quadratic time in a large library.
  llvm::ArrayRef<const EntryPoint *> getEntries(const llvm::Function &F) const;

private:
  llvm::DenseMap<const llvm::Function *,
                 llvm::SmallVector<const EntryPoint *, 1>>
      Reached;
};

/// The calls of one function with one opcode.
struct CallGroup {
  /// Null if no operation has the opcode.
  const OpCodeProperty *Op = nullptr;
  uint64_t Count = 0;
  /// The first in each function that has any.
  llvm::SmallVector<const llvm::CallInst *, 1> Calls;

  const llvm::Function &getCallee() const {
    return *Calls[0]->getCalledFunction();
  }
};

/// Groups a module's calls of operations, so that most questions are asked once
/// for each group.
class OperationReach {
public:
  /// \p Visit sees each call of a dx.op function once it is in its group, which
  /// is null if the opcode is not a constant. So one walk serves the caller
  /// too.
  OperationReach(
      const llvm::Module &M, const ModuleInfo &Info,
      const OperationTable &Table,
      llvm::function_ref<void(const llvm::CallInst &, const CallGroup *)>
          Visit);

  /// In the order of their first calls.
  auto groups() const { return llvm::make_second_range(Groups); }

  /// Visits one call for each stage that reaches \p Group, with an entry point
  /// of that stage if the module is a library.
  void forEachStage(const CallGroup &Group,
                    llvm::function_ref<void(const llvm::CallInst &, ShaderStage,
                                            const EntryPoint *)>
                        Visit) const;

private:
  ShaderStage Stage;
  FunctionReach Functions;
  llvm::MapVector<std::pair<const llvm::Function *, uint32_t>, CallGroup>
      Groups;
};

} // namespace dxilgen

#endif
