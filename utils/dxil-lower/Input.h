// Parses dxil-lower's input, or says what else it seems to be.

#ifndef DXILGEN_UTILS_DXIL_LOWER_INPUT_H
#define DXILGEN_UTILS_DXIL_LOWER_INPUT_H

#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace dxilgen {

/// Call once, before parseInput and before any thread starts.
void prepareParsers();

/// A null character must follow \p Bytes. The module is not verified, and holds
/// nothing of the file's path.
llvm::Expected<std::unique_ptr<llvm::Module>>
parseInput(llvm::StringRef Bytes, llvm::LLVMContext &Context);

/// Advice to add to an error if another release of LLVM made \p Bytes.
std::string adviseOnRelease(llvm::StringRef Bytes);

} // namespace dxilgen

#endif
