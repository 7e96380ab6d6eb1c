// Verifies a file: what `dxil-info check` does.

#ifndef DXILGEN_TOOLS_CHECK_H
#define DXILGEN_TOOLS_CHECK_H

#include "dxilgen/Verify/Findings.h"

namespace dxilgen {

/// Takes a container, bitcode or text from any producer, and holds the module
/// to verifyShader and a container's parts to the module. Damage to a container
/// or its bitcode is a finding; a file of another kind, or text that does not
/// parse, is an error. LLVM's own readers may crash: see readDXILModule.
llvm::Expected<Findings> check(llvm::StringRef Input,
                               const OperationTable &Operations = {});

/// One line of JSON, without its end. docs/verifying.md has its fields.
std::string printAsJSON(const Findings &Found, llvm::StringRef FileName = "");

} // namespace dxilgen

#endif
