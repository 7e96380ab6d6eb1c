// Verifies a file: what `dxil-info check` does.

#ifndef DXILGEN_TOOLS_CHECK_H
#define DXILGEN_TOOLS_CHECK_H

#include "dxilgen/Core/Verify/Verify.h"
#include "dxilgen/Verify/Findings.h"

namespace dxilgen {

/// As code::check, but it also takes text and newer bitcode, on which LLVM's
/// own readers may crash. Text that does not parse is an error.
llvm::Expected<Findings> check(llvm::StringRef Input,
                               const OperationTable &Operations = {},
                               const code::Pipeline &Around = {});

} // namespace dxilgen

#endif
