// Parses the input of lowering, or says what else it seems to be.

#ifndef DXILGEN_LIB_LOWERING_INPUT_READER_H
#define DXILGEN_LIB_LOWERING_INPUT_READER_H

#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace dxilgen {

/// Takes decoded bytes, which a null character must follow. The module is not
/// verified, and holds nothing of the file's path.
llvm::Expected<std::unique_ptr<llvm::Module>>
parseInput(llvm::StringRef Bytes, llvm::LLVMContext &Context);

/// Advice to add to an error if another release of LLVM made \p Bytes.
std::string adviseOnRelease(llvm::StringRef Bytes, bool WasParsed);

} // namespace dxilgen

#endif
