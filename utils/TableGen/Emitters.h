// The generator's outputs, and the pieces of text that they share.

#ifndef DXILGEN_UTILS_TABLEGEN_EMITTERS_H
#define DXILGEN_UTILS_TABLEGEN_EMITTERS_H

#include "Model.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/raw_ostream.h"

namespace dxilgen::tblgen {

using OperationList = llvm::ArrayRef<const Operation *>;

void emitOperationTable(const Model &M, llvm::raw_ostream &OS);
void emitBuilder(const Model &M, llvm::raw_ostream &OS);
void emitCBuilder(const Model &M, llvm::raw_ostream &OS);
void emitRustBuilder(const Model &M, llvm::raw_ostream &OS);
void emitIntrinsicMap(const Model &M, llvm::raw_ostream &OS);
void emitJSON(const Model &M, llvm::raw_ostream &OS);
void emitCHeader(const Model &M, llvm::raw_ostream &OS);
void emitRust(const Model &M, llvm::raw_ostream &OS);
void emitPython(const Model &M, llvm::raw_ostream &OS);
void emitFacts(const Model &M, llvm::raw_ostream &OS);
void emitDocs(const Model &M, llvm::raw_ostream &OS);
void emitFactDocs(const Model &M, llvm::raw_ostream &OS);
/// \p Ops is not empty.
void emitExtension(const Model &M, OperationList Ops, llvm::StringRef Namespace,
                   llvm::raw_ostream &OS);

// The constants and the tables of facts.
void emitCFacts(const Model &M, llvm::raw_ostream &OS);
void emitRustFacts(const Model &M, llvm::raw_ostream &OS);

// Parts of the C++ outputs.
void emitOpCodeEnum(OperationList Ops, llvm::raw_ostream &OS);
void emitOperandEnum(const Enum &E, llvm::raw_ostream &OS);
/// Defines the array of \p E's enumerators, and returns the initialiser of its
/// EnumInfo.
std::string emitEnumCases(const Enum &E, llvm::StringRef Linkage,
                          llvm::raw_ostream &OS);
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
/// Prints C statements that define \p Row as the entry of opcode \p Code in the
/// arrays named \p Prefix and a table's number.
void emitRowLookUp(llvm::ArrayRef<OpCodeTable> Tables, llvm::StringRef Code,
                   llvm::StringRef Row, llvm::StringRef Prefix,
                   llvm::raw_ostream &OS);
/// The rows of \p Ops in the order of their names.
std::vector<uint32_t> getRowsByName(OperationList Ops);

std::vector<uint32_t> getReservedOpCodes(const Model &M);

/// C arrays of one element type. Each is named after the first operation to
/// need it, so that a change to one operation renumbers nothing.
class SharedArrays {
public:
  SharedArrays(llvm::StringRef Element, llvm::StringRef Prefix)
      : Element(Element), Prefix(Prefix) {}

  /// Defines the array unless an equal one exists, and returns its name; none
  /// if \p Body is empty.
  std::string get(const Operation &Op, llvm::StringRef Body,
                  llvm::raw_ostream &OS);

private:
  llvm::StringRef Element, Prefix;
  llvm::StringMap<llvm::StringRef> Owners;
};

// The words that every output uses for the bits of a mask or an enum's values.
std::vector<llvm::StringRef> getStageNames(uint32_t Mask);
std::vector<llvm::StringRef> getOverloadNames(uint32_t Mask);
std::vector<llvm::StringRef> getFlagNames(uint32_t Mask);
/// Such a word as an enumerator of C++ or Rust.
std::string toVariant(llvm::StringRef Name);

std::string spellMask(uint32_t Mask);
std::string spellOverloadMasks(const Operation &Op);
/// The rows of an array of C or C++.
std::string spellImpliedFlags(
    const Operation &Op,
    llvm::function_ref<std::string(llvm::StringRef)> SpellCondition);
std::string toCInteger(int64_t Value);
/// A sentence on where the file comes from, safe in any comment.
std::string getBanner(const Model &M);
/// One line that is safe in a comment of C, C++ or Rust.
std::string toComment(llvm::StringRef Text);
/// A string literal of C and C++.
std::string toCString(llvm::StringRef Text);
std::string toRustString(llvm::StringRef Text);
/// Prints indented lines of numbers, each followed by a comma.
void emitNumbers(llvm::ArrayRef<uint32_t> Numbers, llvm::raw_ostream &OS);

} // namespace dxilgen::tblgen

#endif
