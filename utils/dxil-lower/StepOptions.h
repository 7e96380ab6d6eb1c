// The options --print-after and --stop-after.

#ifndef DXILGEN_UTILS_DXIL_LOWER_STEPOPTIONS_H
#define DXILGEN_UTILS_DXIL_LOWER_STEPOPTIONS_H

#include "dxilgen/Lowering/Lowering.h"
#include "llvm/Support/CommandLine.h"

namespace dxilgen {

class StepOptions {
public:
  /// They take the place of LLVM's options of those names, so make this in
  /// main(), when those are registered.
  explicit StepOptions(llvm::cl::OptionCategory &Category);

  llvm::Error check() const;
  bool stops() const { return StopAfter.getNumOccurrences(); }
  void apply(LoweringOptions &Options) const;

private:
  llvm::cl::list<std::string> PrintAfter;
  llvm::cl::opt<std::string> StopAfter;
};

} // namespace dxilgen

#endif
