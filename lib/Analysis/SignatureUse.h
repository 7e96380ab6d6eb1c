// How code reads and writes its signatures.

#ifndef DXILGEN_LIB_ANALYSIS_SIGNATUREUSE_H
#define DXILGEN_LIB_ANALYSIS_SIGNATUREUSE_H

#include "dxilgen/IR/OpViews.h"
#include "dxilgen/Module/ModuleInfo.h"

namespace dxilgen {

/// A call that names an element.
struct SignatureAccess {
  static std::optional<SignatureAccess>
  match(const ConstView<OperationView> &Op);

  /// Null unless the ID and the column are constants that \p Entry has.
  const SignatureElement *findElement(const EntryPoint &Entry) const;

  spec::SignatureKind Kind;
  /// Each is nothing if it is not a constant.
  std::optional<uint32_t> ID, Row, Column;
  /// Null for a load.
  llvm::Value *Stored = nullptr;
  /// It interpolates an input in its own way.
  bool IsEvaluation = false;
};

/// A sentence if code names an element of a signature that is empty.
std::string findMissingSignature(const ModuleInfo &Info,
                                 const OperationTable &Table);

/// Sets each element's masks, and Info.Dependencies, from the code. As DXC's,
/// a library's are empty. The signatures must pass checkSignatureShapes.
void computeSignatureUse(ModuleInfo &Info, const OperationTable &Table);

/// The words of !dx.viewIdState, or none if they are all zero.
std::vector<uint32_t> computeDependencies(const EntryPoint &Entry,
                                          bool UsesViewID,
                                          const OperationTable &Table);

} // namespace dxilgen

#endif
