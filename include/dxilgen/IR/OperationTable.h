// DXIL's operations together with a user's own, and the intrinsics that map to
// them.

#ifndef DXILGEN_IR_OPERATIONTABLE_H
#define DXILGEN_IR_OPERATIONTABLE_H

#include "dxilgen/Table/Operations.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <memory>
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

/// A table never changes, and copies share its contents, so it is cheap to pass
/// and safe among threads. What it hands out lives as long as any copy.
class OperationTable {
public:
  /// DXIL's operations alone.
  OperationTable() = default;

  /// Adds to DXIL's the operations and mappings in the output of
  /// `dxil-tblgen -gen-dxil-json`, in UTF-8 or UTF-16. What it says of DXIL's
  /// own operations and mappings is ignored, since another release may have
  /// written it. Any text is safe.
  static llvm::Expected<OperationTable> fromJSON(llvm::StringRef Text);

  /// By rising opcode.
  std::vector<const OpCodeProperty *> operations() const;

  /// These give null if there is no such operation.
  const OpCodeProperty *find(OpCode Code) const {
    const OpCodeProperty *Op = getOpCodeProperty(Code);
    return Op || !Own ? Op : findOwn(Code);
  }
  const OpCodeProperty *find(llvm::StringRef Name) const;

  /// Fails if the opcode is reserved or unknown.
  llvm::Expected<const OpCodeProperty &> lookUp(OpCode Code) const;

  /// Takes a name without overloads, such as "llvm.dx.frac", or its enumerator,
  /// "dx_frac". Null unless a mapping of the user's has it.
  const IntrinsicMapping *findMapping(llvm::StringRef Intrinsic) const;

  /// Private to the library.
  struct Contents;

private:
  const OpCodeProperty *findOwn(OpCode Code) const;

  std::shared_ptr<const Contents> Own;
};

} // namespace dxilgen

#endif
