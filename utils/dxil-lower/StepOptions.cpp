// Shows the IR between the steps of lowering.

#include "StepOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace dxilgen;

static StringRef takeOver(StringRef Name) {
  if (cl::Option *Theirs = cl::getRegisteredOptions().lookup(Name))
    Theirs->removeArgument();
  return Name;
}

StepOptions::StepOptions(cl::OptionCategory &Category)
    : PrintAfter(
          takeOver("print-after"),
          cl::desc("Print the IR on standard error after these steps, or all"),
          cl::CommaSeparated, cl::value_desc("step"), cl::cat(Category)),
      StopAfter(takeOver("stop-after"),
                cl::desc("Write the IR as it is after this step"),
                cl::value_desc("step"), cl::cat(Category)) {}

static Error checkStep(StringRef Name) {
  std::vector<StringRef> Steps = getLoweringSteps();
  if (is_contained(Steps, Name))
    return Error::success();
  return createStringError("no step is named '" + Name + "'; the steps are " +
                           join(Steps, ", "));
}

Error StepOptions::check() const {
  for (const std::string &Name : PrintAfter)
    if (Error E = Name == "all" ? Error::success() : checkStep(Name))
      return E;
  return stops() ? checkStep(StopAfter) : Error::success();
}

void StepOptions::apply(LoweringOptions &Options) const {
  if (PrintAfter.empty() && !stops())
    return;
  Options.AfterStep = [this](StringRef Step, const Module &M) {
    if (is_contained(PrintAfter, Step) || is_contained(PrintAfter, "all")) {
      // Standard error has no buffer.
      std::string Text;
      raw_string_ostream(Text) << "; After " << Step << "\n" << M;
      errs() << Text;
    }
    return Step != StopAfter;
  };
}
