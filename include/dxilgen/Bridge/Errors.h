// The core's failures as LLVM's errors.

#ifndef DXILGEN_BRIDGE_ERRORS_H
#define DXILGEN_BRIDGE_ERRORS_H

#include "dxilgen/Code/Result.h"
#include "dxilgen/Support/Diagnostic.h"

namespace dxilgen {

inline llvm::Error toError(const std::optional<code::Failure> &Fault) {
  return Fault ? diagnose(Fault->Kind, Fault->Message) : llvm::Error::success();
}

template <typename T> llvm::Expected<T> toExpected(code::Result<T> Outcome) {
  if (!Outcome)
    return toError(Outcome.failure());
  return std::move(*Outcome);
}

} // namespace dxilgen

#endif
