// How code reads and writes its signatures.

#ifndef DXILGEN_CORE_ANALYSIS_SIGNATUREUSE_H
#define DXILGEN_CORE_ANALYSIS_SIGNATUREUSE_H

#include "dxilgen/Core/Analysis/ShaderView.h"
#include <functional>

namespace dxilgen::code {

/// A call that names an element.
struct SignatureAccess {
  /// \p FindNumber gives the operand at a position, if it is a constant.
  static std::optional<SignatureAccess>
  match(const OpCodeProperty &Op,
        const std::function<std::optional<uint32_t>(unsigned)> &FindNumber);
  static std::optional<SignatureAccess> match(const Module &M,
                                              const OperationView &Op) {
    return match(Op.property(),
                 [&](unsigned I) { return M.findWord(Op.operand(I)); });
  }

  /// Null unless the ID and the column are constants that \p Entry has.
  const SignatureElement *findElement(const EntryPoint &Entry) const;

  spec::SignatureKind Kind{};
  /// Each is nothing if it is not a constant.
  std::optional<uint32_t> ID, Row, Column;
  /// The position of the operand that is stored. Nothing for a load.
  std::optional<unsigned> Stored;
  /// It interpolates an input in its own way.
  bool IsEvaluation = false;
};

/// Fails if code names an element of a signature that is empty.
Fault checkHasSignatures(const ShaderView &S);

/// Sets the masks of \p Entry's elements from the code. As DXC's, a library's
/// are empty.
void computeMasks(const ShaderView &S, EntryPoint &Entry);

/// The words of !dx.viewIdState, or none if they are all zero, as a library's
/// are. The signatures must pass checkSignatureShapes.
std::vector<uint32_t> computeDependencies(const ShaderView &S);

/// Sets the masks and the dependencies of \p Info, which \p S views.
void computeSignatureUse(const ShaderView &S, ModuleInfo &Info);

} // namespace dxilgen::code

#endif
