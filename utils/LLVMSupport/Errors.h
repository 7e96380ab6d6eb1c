// Reports LLVM's errors and crashes as the programs report their own.

#ifndef DXILGEN_UTILS_LLVMSUPPORT_ERRORS_H
#define DXILGEN_UTILS_LLVMSUPPORT_ERRORS_H

#include "Crashes.h"
#include "Report.h"
#include "dxilgen/Support/Diagnostic.h"

namespace dxilgen {

/// A program that uses LLVM starts with this, in place of installCrashHandlers.
void installHandlersForLLVM();

/// Prints each error of \p Failure, which is about \p Input if that is not
/// empty. Returns whether there was any.
bool report(llvm::Error Failure, llvm::StringRef Input = "");

/// A failure for which report() prints nothing more.
llvm::Error alreadyReported();

} // namespace dxilgen

#endif
