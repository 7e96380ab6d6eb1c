// Numbers a module's types, constants, metadata and attributes as they are met.
//
// All constants are kept at module level, so one walk over the instructions
// both finds them and encodes their uses.

#ifndef DXILGEN_LIB_BITCODE_TABLES_H
#define DXILGEN_LIB_BITCODE_TABLES_H

#include "Module/PointeeInference.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Module.h"
#include <map>
#include <vector>

namespace dxilgen::bitcode {

/// Records that wait for their block to be written.
class RecordList {
public:
  void add(unsigned Code, llvm::ArrayRef<uint64_t> Operands) {
    Words.push_back(uint64_t(Operands.size()) << 8 | Code);
    llvm::append_range(Words, Operands);
  }
  bool empty() const { return Words.empty(); }

  template <typename Visitor> void forEach(Visitor Visit) const {
    for (llvm::ArrayRef Rest(Words); !Rest.empty();) {
      size_t Size = Rest[0] >> 8;
      Visit(unsigned(Rest[0] & 0xFF), Rest.slice(1, Size));
      Rest = Rest.drop_front(1 + Size);
    }
  }

private:
  std::vector<uint64_t> Words;
};

/// A value's number and that of its type.
struct TypedID {
  unsigned Value = 0;
  unsigned Type = 0;
};

/// After a failure the numbers mean nothing, but asking for more is safe.
class Tables {
public:
  Tables(const llvm::Module &M, bool WithCode);

  bool isWritten(const llvm::GlobalObject &Global) const;
  /// The type of a variable's contents, and their number plus one.
  std::pair<unsigned, unsigned> contents(const llvm::GlobalVariable &Variable);
  /// As metadata sees \p C.
  TypedID symbol(const llvm::Constant *C);

  /// An opaque pointer counts as a pointer to i8.
  unsigned type(llvm::Type *T);
  /// A pointer to \p Pointee in the address space of the pointer \p V.
  unsigned pointerType(const llvm::Value *V, llvm::Type *Pointee);
  /// The type of \p V, with its own pointee if it is a pointer.
  unsigned typeOf(const llvm::Value *V);

  TypedID constant(const llvm::Constant *C) {
    auto Found = ConstantIDs.find(C);
    return Found != ConstantIDs.end() ? Found->second : addConstant(C);
  }
  /// The pointer \p C, converted to point to \p Pointee.
  TypedID constant(const llvm::Constant *C, llvm::Type *Pointee);
  TypedID zero();

  unsigned metadata(const llvm::Metadata *Root);
  /// Zero stands for no attributes.
  unsigned attributes(llvm::AttributeList List);

  /// The codes that LLVM 3.7 has for these.
  unsigned alignment(llvm::MaybeAlign Alignment);
  unsigned castCode(unsigned Opcode);
  static unsigned binaryCode(unsigned Opcode);

  /// Keeps the first failure.
  void fail(const llvm::Twine &Message);
  template <typename Printable> void cannotExpress(const Printable &Thing) {
    if (!Failure.empty())
      return;
    std::string Text;
    llvm::raw_string_ostream(Text) << Thing;
    fail("DXIL's bitcode cannot express '" +
         llvm::StringRef(Text).trim().take_front(200) + "'");
  }

  std::string Failure;
  Site FailureSite;
  PointeeInference Pointers;
  RecordList Types, Constants, AttributeGroups, AttributeLists;
  unsigned NumTypes = 0;
  /// Counts variables, functions and constants.
  unsigned NumValues = 0;
  /// Operands come before their nodes, except in a cycle.
  std::vector<const llvm::Metadata *> MetadataInOrder;
  llvm::DenseMap<const llvm::Metadata *, unsigned> MetadataIDs;

private:
  unsigned addType(llvm::Type *T);
  TypedID addConstant(const llvm::Constant *C);
  TypedID addConstant(unsigned Type, unsigned Code,
                      llvm::ArrayRef<uint64_t> Operands);
  TypedID addAggregate(const llvm::Constant *C);
  TypedID addExpression(const llvm::ConstantExpr *E);
  TypedID addGEP(unsigned Type, const llvm::Constant *Base,
                 PointeeInference::Indexing Indexing,
                 const llvm::GEPOperator *Rest);
  bool tooDeep();
  llvm::Type *getContentType(const llvm::GlobalVariable &Variable);
  TypedID addConstructors(const llvm::GlobalVariable &List);

  llvm::LLVMContext &Context;
  llvm::DenseMap<llvm::Type *, unsigned> TypeIDs;
  llvm::DenseMap<const llvm::Constant *, TypedID> ConstantIDs;
  llvm::DenseMap<std::pair<const llvm::Constant *, llvm::Type *>, TypedID>
      Conversions;
  llvm::DenseMap<llvm::AttributeList, unsigned> AttributeIDs;
  std::map<std::vector<uint64_t>, unsigned> GroupIDs, ListIDs;
  unsigned LastConstantType = ~0u;
  unsigned Depth = 0;
  bool KeepsSymbols, WithCode;
};

/// Moves the sign to the lowest bit, so that small numbers stay short.
inline uint64_t foldSign(int64_t N) {
  return N >= 0 ? uint64_t(N) << 1 : -uint64_t(N) << 1 | 1;
}

} // namespace dxilgen::bitcode

#endif
