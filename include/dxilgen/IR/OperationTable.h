// DXIL's operations together with a user's own, and the intrinsics that map to
// them.

#ifndef DXILGEN_IR_OPERATIONTABLE_H
#define DXILGEN_IR_OPERATIONTABLE_H

#include "dxilgen/Core/Calls/OperationSet.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace dxilgen {

/// An LLVM intrinsic that is one operation.
struct IntrinsicMapping {
  struct Source {
    /// A constant's width; 0 if Value is the index of an argument.
    unsigned Bits;
    int64_t Value;
  };

  const OpCodeProperty *Op;
  unsigned NumArgs;
  /// One for each operand.
  std::vector<Source> Operands;
};

/// An OperationSet with the mappings of intrinsics to its operations.
class OperationTable : public OperationSet {
public:
  /// DXIL's operations alone.
  OperationTable() = default;
  OperationTable(OperationSet Set) : OperationSet(std::move(Set)) {}
  /// Adds the getOperations() of a header from `dxil-tblgen
  /// -gen-dxil-extension`. Such a header has no mappings.
  OperationTable(Rows<OpCodeProperty> Added);

  /// Adds to DXIL's the operations and mappings in the output of
  /// `dxil-tblgen -gen-dxil-json`, in UTF-8 or UTF-16. What it says of DXIL's
  /// own operations and mappings is ignored, since another release may have
  /// written it. Any text is safe.
  static llvm::Expected<OperationTable> fromJSON(llvm::StringRef Text);

  /// Fails if the opcode is reserved or unknown.
  llvm::Expected<const OpCodeProperty &> lookUp(OpCode Code) const;

  /// Takes a name without overloads, such as "llvm.dx.frac", or its enumerator,
  /// "dx_frac". Null unless a mapping of the user's has it.
  const IntrinsicMapping *findMapping(llvm::StringRef Intrinsic) const;

  /// Private to the library.
  struct Contents;
};

} // namespace dxilgen

#endif
