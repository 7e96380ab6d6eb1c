// Verifies finished DXIL by the rules of Microsoft's validator, which
// docs/reference/rules.md lists.

#ifndef DXILGEN_CORE_VERIFY_VERIFY_H
#define DXILGEN_CORE_VERIFY_VERIFY_H

#include "dxilgen/Core/Container/Container.h"
#include "dxilgen/Core/Verify/Findings.h"

namespace dxilgen::code {

struct VerifyOptions {
  /// The module has just been lowered. So its flags need no check, and there is
  /// no excuse for a warning.
  bool IsLowered = false;
  /// It checks only the calls of operations, against the tables, and every
  /// fault is an error.
  bool OnlyCalls = false;
  bool ChecksRootSignature = true;
  /// The metadata will be written anew before the validator sees it, as is that
  /// of text or bitcode with debug information. What is unknown is then lost.
  bool LosesUnknownTags = false;
  /// verifyStructure has passed it already.
  bool IsWellFormed = false;
};

/// Takes any module whose indices are in range. A fault that repeats within a
/// function is found once. \p Info gets the metadata, if that can be read.
Findings verifyShader(const Module &M, const OperationSet &Operations = {},
                      const VerifyOptions &Options = {},
                      ModuleInfo *Info = nullptr);
/// For a module whose description is known, and need not be in its metadata.
Findings verifyShader(const ShaderView &S, const VerifyOptions &Options);

/// Only whether the module is well formed: types, terminators, phis and
/// dominance.
Findings verifyStructure(const Module &M);

/// What a shader must fit besides.
struct Pipeline {
  /// In the form of the RTS0 part. Empty for none.
  std::vector<uint8_t> RootSignature;
  /// The description of the stage before it.
  std::optional<ModuleInfo> Previous;
};
Findings verifyInPipeline(const ModuleInfo &Info, const Pipeline &Around);

/// What `dxil-info check` does with a container or bare bitcode. Any bytes are
/// safe. Damage is a finding; a file of another kind is a failure.
Result<Findings> check(std::string_view Bytes,
                       const OperationSet &Operations = {},
                       const Pipeline &Around = {});
/// The same for sound parts that are not yet a container, and the module of
/// their DXIL part. \p M gains the names that other parts hold.
Findings checkUnjoined(const ContainerView &View, Module &M);

} // namespace dxilgen::code

#endif
