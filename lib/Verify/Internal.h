// Verifies for callers that know more of the module than verifyShader does.

#ifndef DXILGEN_LIB_VERIFY_INTERNAL_H
#define DXILGEN_LIB_VERIFY_INTERNAL_H

#include "dxilgen/Module/ModuleInfo.h"
#include "dxilgen/Verify/Findings.h"
#include "dxilgen/Verify/Verify.h"

namespace dxilgen {

llvm::Error verifyOperations(const llvm::Module &M, const ModuleInfo &Info,
                             const OperationTable &Table);

/// As getOperationUses, but it lists what it can whatever is in \p Problems.
std::vector<OperationUse> listOperationUses(const llvm::Module &M,
                                            const ModuleInfo &Info,
                                            const OperationTable &Table,
                                            llvm::Error &Problems);

struct VerifyOptions {
  /// The module has just been lowered. So its flags and named metadata need no
  /// check, its instructions mean nothing to the user, and there is no excuse
  /// for a warning.
  bool IsLowered = false;
  bool ChecksRootSignature = true;
  /// The metadata will be written anew before the validator sees it, as is that
  /// of text or bitcode with debug information. What is unknown is then lost.
  bool LosesUnknownTags = false;
};

/// \p M is valid IR, and \p Info is what its metadata says.
Findings verifyShader(const llvm::Module &M, const ModuleInfo &Info,
                      const OperationTable &Table, VerifyOptions Options);

/// As the public verifyShader. It also gives the metadata, if that can be read.
Findings verifyShader(const llvm::Module &M, const OperationTable &Table,
                      VerifyOptions Options, std::optional<ModuleInfo> &Info);

/// Adds a finding for each error of \p Failure.
void addFindings(Findings &Found, const char *Rule, llvm::Error Failure,
                 llvm::StringRef Record = "");

} // namespace dxilgen

#endif
