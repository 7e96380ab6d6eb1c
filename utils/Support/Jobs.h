// Gives each input a process of its own, since LLVM's readers can crash on bad
// input, or take any amount of memory or time. That is then the input's error.

#ifndef DXILGEN_UTILS_SUPPORT_JOBS_H
#define DXILGEN_UTILS_SUPPORT_JOBS_H

#include "llvm/ADT/ArrayRef.h"
#include <string>

namespace dxilgen {

/// Takes an input's number and its decoded bytes, reports its own errors, and
/// returns whether it succeeded. It need not free what it makes.
using Job = llvm::function_ref<bool(size_t Number, const std::string &Bytes)>;

/// Runs up to \p AtOnce jobs at a time, or one for each core if that is zero,
/// and returns how many failed. Their output comes in the order of the inputs.
/// A single input takes over this process, which a crash ends with status 1.
size_t runJobs(llvm::ArrayRef<std::string> Inputs, unsigned AtOnce, Job Run);

/// A job calls this when LLVM has read its input. It lifts the limit on time,
/// and a crash is no longer put down to the file.
void noteInputIsRead();

} // namespace dxilgen

#endif
