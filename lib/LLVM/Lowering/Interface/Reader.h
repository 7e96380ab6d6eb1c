// Parses the input of lowering, or says what else it seems to be.

#ifndef DXILGEN_LIB_LOWERING_INPUT_READER_H
#define DXILGEN_LIB_LOWERING_INPUT_READER_H

#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace dxilgen {

/// Sets one of LLVM's options, once. parseInput calls it; where threads read
/// modules in other ways too, call it before any of them does.
void prepareReaders();

/// Takes decoded bytes, which a null character must follow. The module is not
/// verified, and holds nothing of the file's path.
llvm::Expected<std::unique_ptr<llvm::Module>>
parseInput(llvm::StringRef Bytes, llvm::LLVMContext &Context);

/// Advice to add to an error if another release of LLVM made \p Bytes.
std::string adviseOnRelease(llvm::StringRef Bytes, bool WasParsed);

} // namespace dxilgen

#endif
