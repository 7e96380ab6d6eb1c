// Tells a crash that is the input's fault from one that is ours.
//
// LLVM's readers can crash on bad input, or take any amount of time. That is an
// error in the input, with status 1. Any other crash is a bug in dxilgen.

#ifndef DXILGEN_UTILS_SUPPORT_CRASHES_H
#define DXILGEN_UTILS_SUPPORT_CRASHES_H

#include "llvm/Support/Error.h"

namespace dxilgen {

/// EX_SOFTWARE of sysexits.h.
constexpr int InternalErrorStatus = 70;

/// Each program starts with this.
void installCrashHandlers();

/// Names the input that this process works on from now, and limits the memory
/// for it and the time for reading it by its \p Size.
void beginInput(llvm::StringRef Name, uint64_t Size);

/// \p Explain is called if a reader crashes. It returns whether it has reported
/// a better cause than the usual one.
void setReaderCrashExplainer(bool (*Explain)());

/// Records that another process of this program ended in no orderly way.
void noteCrashedJob();

/// Reports \p Failure, and gives the status for main to return.
int finish(llvm::Error Failure);

} // namespace dxilgen

#endif
