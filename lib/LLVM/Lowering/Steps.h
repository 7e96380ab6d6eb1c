// Lowering as a list of named steps.

#ifndef DXILGEN_LIB_LOWERING_STEPS_H
#define DXILGEN_LIB_LOWERING_STEPS_H

#include "Bridge/Interface/Bridged.h"
#include "Finish/Finish.h"
#include "Lowering/Interface/FrontEndInfo.h"
#include "Memory/CBuffers.h"
#include "Prepare/Payloads.h"
#include "Prepare/UnusedBindings.h"

namespace dxilgen {

/// What passes from one step to the next. Only the list in Steps.cpp sees all
/// of it, and hands each step its part.
struct LoweringState {
  LoweringState(llvm::Module &M, const LoweringOptions &Options,
                const FrontEndInfo &FrontEnd)
      : M(M), Options(Options), FrontEnd(FrontEnd), Types(M.getDataLayout()),
        Buffers(M.getDataLayout(), Facts) {}

  llvm::Module &M;
  const LoweringOptions &Options;
  const FrontEndInfo &FrontEnd;
  LoweringResult Result;

  ModuleInfo Info;
  /// The input is finished DXIL, whose narrow numbers and hints are right as
  /// they are.
  bool IsLinked = false;
  bool Native64Bit = false;
  TypeFacts Facts;
  Budget Growth;
  ResourceTypeMap Types;
  CBuffers Buffers;
  Payloads Pointers;
  UnusedBindings Unused;
  /// All that inlining leaves, those of them that need preparing, and those
  /// that still have unresolved pointers once their copies are expanded.
  llvm::SmallVector<Body, 1> Bodies, Indirect, Unresolved;
  llvm::DenseMap<llvm::Function *, IllegalScalars> Illegal;
  /// Where the instructions of Result.Finished came from.
  Bridged Crossing;
};

struct Step {
  llvm::StringLiteral Name;
  llvm::Error (*Run)(LoweringState &);
};

llvm::ArrayRef<Step> getSteps();
/// Those of lowerLinked.
std::vector<Step> getLinkSteps(ShaderTarget Target);

} // namespace dxilgen

#endif
