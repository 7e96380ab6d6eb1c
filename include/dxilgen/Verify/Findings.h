// Verifies a whole module of finished DXIL by the rules of Microsoft's
// validator. docs/reference/rules.md lists them; dxilgen/Tools/Check.h takes a
// file.

#ifndef DXILGEN_VERIFY_FINDINGS_H
#define DXILGEN_VERIFY_FINDINGS_H

#include "dxilgen/Core/Verify/Findings.h"
#include "dxilgen/IR/OperationTable.h"
#include "dxilgen/Support/Diagnostic.h"

namespace llvm {
class Module;
} // namespace llvm

namespace dxilgen {

/// Takes any module, and does not change it. A fault that repeats within a
/// function is found once.
Findings verifyShader(const llvm::Module &M, const OperationTable &Table = {});

/// The first few errors and the number of the others; success if there is none.
llvm::Error toError(const Findings &Found);

} // namespace dxilgen

#endif
