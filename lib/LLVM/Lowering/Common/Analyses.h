// LLVM's analyses of a function, for the few steps that use its passes.

#ifndef DXILGEN_LIB_LOWERING_COMMON_ANALYSES_H
#define DXILGEN_LIB_LOWERING_COMMON_ANALYSES_H

#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IR/PassManager.h"

namespace dxilgen {

/// A manager of just these analyses. PassBuilder would link every pass of LLVM
/// into the programs.
template <typename... Analysis>
llvm::FunctionAnalysisManager manageAnalyses(Analysis... Each) {
  llvm::FunctionAnalysisManager Manager;
  Manager.registerPass([] { return llvm::PassInstrumentationAnalysis(); });
  (Manager.registerPass([&] { return std::move(Each); }), ...);
  return Manager;
}

} // namespace dxilgen

#endif
