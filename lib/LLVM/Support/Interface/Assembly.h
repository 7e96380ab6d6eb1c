// Parses LLVM's text.

#ifndef DXILGEN_LIB_SUPPORT_ASSEMBLY_H
#define DXILGEN_LIB_SUPPORT_ASSEMBLY_H

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace dxilgen {

/// Sets one of LLVM's options, once. What reads bitcode calls it; where threads
/// read modules in other ways too, call it before any of them does.
void prepareReaders();

/// Does without LLVM's upgrade of debug information, which verifies the module
/// and aborts on the phis of handles that clang emits. A null character must
/// follow \p Text. If it is another kind of text, the error says so.
llvm::Expected<std::unique_ptr<llvm::Module>>
parseAssemblyText(llvm::StringRef Text, llvm::LLVMContext &Context,
                  llvm::DataLayoutCallbackTy ChooseLayout,
                  llvm::SlotMapping *Slots = nullptr);

/// How to get LLVM IR.
inline constexpr const char *CompileAdvice =
    "clang-22 --driver-mode=dxc -T cs_6_0 -Xclang -emit-llvm FILE.hlsl -Fc "
    "FILE.ll";

} // namespace dxilgen

#endif
