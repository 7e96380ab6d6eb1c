// Turns records into the model. Its parts are in the Read*.cpp files.

#ifndef DXILGEN_UTILS_TABLEGEN_READER_H
#define DXILGEN_UTILS_TABLEGEN_READER_H

#include "Model.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/TableGen/Record.h"

namespace dxilgen::tblgen {

/// Reports a fault at the top-level record being read, since the anonymous
/// records inside it are shared. Reading goes on, to find every fault.
class Reader {
public:
  Reader(const llvm::RecordKeeper &Records, Model &M);
  void read();

private:
  using Record = llvm::Record;
  using Twine = llvm::Twine;
  using StringRef = llvm::StringRef;

  // ReadValues.cpp
  /// The records of a class, in the order of their definition.
  std::vector<const Record *> getAll(StringRef Class) const;
  void error(const Twine &Message);
  void conflict(const Twine &Message, const Record *Other);
  void stale(const Twine &Message);
  void checkIdentifier(StringRef Name, const Twine &What);
  void checkDefName(const Record *R, StringRef Name, StringRef What);
  /// Errors and stale records so far.
  unsigned countFaults() const;
  unsigned readNumber(const Record *R, StringRef Field, int64_t Min,
                      int64_t Max);
  void reportWord(StringRef Field, StringRef Word,
                  llvm::ArrayRef<StringRef> Choices);
  template <typename T>
  T readWord(const Record *R, StringRef Field, const char *(*GetWord)(T)) {
    StringRef Word = R->getValueAsString(Field);
    std::optional<T> Value = detail::parseWord(Word, GetWord);
    if (!Value)
      reportWord(Field, Word, getWords(GetWord));
    return Value.value_or(T());
  }
  StringRef readText(const Record *R, StringRef Field);
  std::optional<ShaderModel> readModel(const Record *R, StringRef Field);
  ModelRange readModels(const Record *R);
  uint32_t readStages(const Record *R);
  uint32_t readOverloadKinds(const Record *R);
  const Type *readType(const Record *R, unsigned Depth = 0);
  const Type *intern(Type New);
  void readEnum(const Record *R);

  // ReadFacts.cpp
  /// These take the name of one of the specification's enums.
  std::optional<uint32_t> readCase(StringRef EnumName, StringRef Name);
  CaseSet readCaseSet(StringRef EnumName, llvm::ArrayRef<StringRef> Names,
                      unsigned Width = 64);
  void readConstants();
  /// Makes the enum RuleID.
  void readRules(llvm::StringRef Class, llvm::StringRef EnumName);
  Cell readCell(const Record *R, const Column &Of, StringRef Field);
  void checkRow(const FactTable &Table, llvm::ArrayRef<Cell> Row);
  void readTables();
  void findLastModel();

  // ReadTraits.cpp
  Operand *findOperand(Operation &Op, StringRef Name);
  void readAccess(const Record *R, Operation &Op);
  void readRole(const Record *R, Operation &Op);
  std::optional<Implication> readFlag(const Record *R);
  void readImplication(const Record *R, Operation &Op);
  void readTraitImplications();

  // ReadOperations.cpp
  std::optional<uint32_t> readOpCode(const Record *R);
  void readOperand(const Operation &Op, const Record *R, Operand &Result);
  void readOverloads(Operation &Op);
  void readSignature(Operation &Op);
  void readOperation(const Record *R);
  void checkOverloadUse(const Operation &Op);
  void checkAttributes(const Operation &Op);
  void checkClasses();

  // ReadRefinements.cpp
  void refine(const Record *R, Operation &Op);
  void refineOperand(const Record *R, Operation &Op);
  void limit(Choices &Target, uint32_t Mask, ModelRange Models);
  void readMapping(const Record *R, const Operation &Op);
  void readRefinements();
  void finishModels(Operation &Op);
  // These return why the rule does not suit the operand, or nothing.
  std::string setEnum(const Operation &Op, Operand &O, const Record *Values,
                      bool IsClosed);
  std::string setRange(const Operation &Op, Operand &O, const Record *Rule);

  const llvm::RecordKeeper &Records;
  Model &M;
  llvm::DenseMap<const Record *, std::vector<const Record *>> ByClass;
  const Record *Current = nullptr;
  bool AllowStale = false;
  unsigned NumStale = 0;
  llvm::StringMap<Enum *> SpecEnums;
  llvm::StringSet<> RuleNames;
  llvm::StringMap<const Type *> TypesByName, TypesByIdentifier;
  llvm::DenseMap<const Record *, const Type *> Types;
  llvm::DenseMap<const Record *, const Enum *> Enums;
  llvm::DenseMap<uint64_t, const Record *> OpCodes;
  llvm::StringMap<const Record *> Intrinsics;
};

} // namespace dxilgen::tblgen

#endif
