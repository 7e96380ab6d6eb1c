// Encodes function bodies as records whose values are not yet numbered.
//
// A value's number depends on how many constants the module has, which is known
// only after the last body.

#ifndef DXILGEN_LIB_BITCODE_FUNCTIONS_H
#define DXILGEN_LIB_BITCODE_FUNCTIONS_H

#include "Tables.h"

namespace dxilgen::bitcode {

/// An operand is a word: a form in the lowest two bits, then a bit that is set
/// for an argument or instruction, then the number.
enum OperandForm : uint32_t { Literal, Relative, SignedRelative, Absolute };
constexpr uint32_t FormMask = 3, LocalBit = 4, NumberShift = 3;

/// A record is a word followed by its operands. That word has the code in the
/// lowest six bits, then a bit that is set if it defines a value, then the
/// number of operands.
constexpr uint32_t CodeMask = 63, DefinesBit = 64, SizeShift = 7;

/// Whole records. Unlike one long list, pages fit the gaps of the heap and are
/// not copied as they grow.
using Page = llvm::SmallVector<uint32_t, 0>;

struct EncodedFunction {
  unsigned NumArguments = 0;
  /// A call lacks its first two operands, which are the same for all.
  llvm::SmallVector<Page, 1> Pages;
  /// Each is its number of operands, then those as plain numbers.
  llvm::SmallVector<uint32_t, 0> Attachments;
};

/// Adds to \p UsedKinds the kinds of metadata that are attached.
std::vector<EncodedFunction>
encodeFunctions(const llvm::Module &M, Tables &T,
                std::map<unsigned, llvm::StringRef> &UsedKinds);

} // namespace dxilgen::bitcode

#endif
