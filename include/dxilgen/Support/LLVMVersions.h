// All that differs between LLVM 19, 20, 21 and 22, for the builder and the
// generator. A back end may use it too.

#ifndef DXILGEN_SUPPORT_LLVMVERSIONS_H
#define DXILGEN_SUPPORT_LLVMVERSIONS_H

#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

namespace dxilgen {

inline llvm::StringRef getTriple(const llvm::Module &M) {
#if LLVM_VERSION_MAJOR >= 21
  return M.getTargetTriple().str();
#else
  return M.getTargetTriple();
#endif
}

inline void setTriple(llvm::Module &M, llvm::StringRef Triple) {
#if LLVM_VERSION_MAJOR >= 21
  M.setTargetTriple(llvm::Triple(Triple));
#else
  M.setTargetTriple(Triple);
#endif
}

/// Of a record of TableGen's, at any depth.
template <typename Record> auto getAllSuperClasses(const Record &R) {
#if LLVM_VERSION_MAJOR >= 21
  return R.getSuperClasses();
#else
  return llvm::to_vector(llvm::make_first_range(R.getSuperClasses()));
#endif
}

} // namespace dxilgen

#endif
