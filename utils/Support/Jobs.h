// Gives each input a process of its own, so that a crash or a limit stops no
// other.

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
/// A single input takes over this process; the others' processes end with it.
size_t runJobs(llvm::ArrayRef<std::string> Inputs, unsigned AtOnce, Job Run);

} // namespace dxilgen

#endif
