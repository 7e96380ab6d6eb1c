// How many instructions lowering may still add, so that a small input cannot
// take time and memory without end.

#ifndef DXILGEN_LIB_LOWERING_COMMON_BUDGET_H
#define DXILGEN_LIB_LOWERING_COMMON_BUDGET_H

#include "Limits.h"
#include "dxilgen/Support/Diagnostic.h"

namespace dxilgen {

class Budget {
public:
  /// Raises the limit in proportion to the input.
  void noteInput(uint64_t Instructions) {
    Limit += limits::GrowthFactor * Instructions;
  }

  /// Counts \p Instructions that \p Activity is about to add.
  llvm::Error spend(uint64_t Instructions, const char *Activity) {
    if (Instructions > Limit - Spent)
      return refuse(Activity);
    Spent += Instructions;
    return llvm::Error::success();
  }

  /// The most instructions that any one step may build, counted or not.
  uint64_t getLimit() const { return Limit; }

  static llvm::Error refuse(const char *Activity) {
    return diagnose(DiagID::Limit,
                    llvm::Twine(Activity) +
                        " would add too many instructions; the limit is " +
                        llvm::Twine(limits::Growth) + " and " +
                        llvm::Twine(limits::GrowthFactor) +
                        " for each one of the input");
  }

private:
  uint64_t Limit = limits::Growth, Spent = 0;
};

} // namespace dxilgen

#endif
