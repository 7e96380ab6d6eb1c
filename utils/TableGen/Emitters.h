// The generator's outputs, and the pieces of text that they share.

#ifndef DXILGEN_UTILS_TABLEGEN_EMITTERS_H
#define DXILGEN_UTILS_TABLEGEN_EMITTERS_H

#include "Model.h"
#include "llvm/Support/raw_ostream.h"

namespace dxilgen::tblgen {

using OperationList = llvm::ArrayRef<const Operation *>;

void emitOperationTable(const Model &M, llvm::raw_ostream &OS);
void emitBuilder(const Model &M, llvm::raw_ostream &OS);
void emitIntrinsicMap(const Model &M, llvm::raw_ostream &OS);
/// \p Ops is not empty.
void emitExtension(const Model &M, OperationList Ops, llvm::StringRef Namespace,
                   llvm::raw_ostream &OS);

// Parts of the C++ outputs.
void emitOpCodeEnum(OperationList Ops, llvm::raw_ostream &OS);
void emitOperandEnum(const Enum &E, llvm::raw_ostream &OS);
/// Defines Operations and findProperty, among others.
void emitPropertyTable(const Model &M, OperationList Ops,
                       llvm::raw_ostream &OS);

std::vector<const Operation *> getAllOperations(const Model &M);

/// The operations of one opcode table: those with the same upper 16 bits.
struct OpCodeTable {
  uint32_t First;
  /// For each opcode from First, 1 + its operation's row, or 0.
  std::vector<uint32_t> Rows;
};
std::vector<OpCodeTable> getOpCodeTables(OperationList Ops);
/// The rows of \p Ops in the order of their names.
std::vector<uint32_t> getRowsByName(OperationList Ops);

/// A sentence on where the file comes from, safe in any comment.
std::string getBanner(const Model &M);
/// One line that is safe in a comment of C, C++ or Rust.
std::string toComment(llvm::StringRef Text);
/// A string literal of C and C++.
std::string toCString(llvm::StringRef Text);
/// Prints indented lines of numbers, each followed by a comma.
void emitNumbers(llvm::ArrayRef<uint32_t> Numbers, llvm::raw_ostream &OS);

} // namespace dxilgen::tblgen

#endif
