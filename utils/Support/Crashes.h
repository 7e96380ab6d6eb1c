// Tells a crash that is the input's fault from one that is ours.
//
// LLVM's readers can crash on bad input, or take any amount of time. That is an
// error in the input, with status 1. Any other crash is a bug in dxilgen.

#ifndef DXILGEN_UTILS_SUPPORT_CRASHES_H
#define DXILGEN_UTILS_SUPPORT_CRASHES_H

#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace dxilgen {

/// EX_SOFTWARE of sysexits.h.
constexpr int InternalErrorStatus = 70;

/// Each program starts with this.
void installCrashHandlers();

/// Names the input that this thread works on from now.
void beginInput(std::string_view Name);
/// For a process that has one input: limits the memory for it, and the time for
/// reading it.
void limitProcess(uint64_t InputSize);

/// These report an error about this thread's input, and end the process.
[[noreturn]] void abandon(int Status,
                          std::initializer_list<std::string_view> Cause);
[[noreturn]] void abandonForBug(const char *Reason);

// The next four serve LLVM's readers, so Windows lacks them.

/// Says that one of LLVM's readers starts or ends.
void observeReading(bool Starts);
[[noreturn]] void abandonForFault(const char *Reason);
[[noreturn]] void abandonForMemory();

/// \p Explain is called if a reader crashes. It returns whether it has reported
/// a better cause than the usual one.
void setReaderCrashExplainer(bool (*Explain)());

/// Records that another process of this program ended in no orderly way.
void noteCrashedJob();

/// Gives the status for main to return.
int finish(bool Succeeded);

} // namespace dxilgen

#endif
