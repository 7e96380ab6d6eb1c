// The checked description of DXIL, which every emitter reads in place
// of the records.

#ifndef DXILGEN_UTILS_TABLEGEN_MODEL_H
#define DXILGEN_UTILS_TABLEGEN_MODEL_H

#include "dxilgen/Table/Properties.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <deque>
#include <string>
#include <vector>

namespace llvm {
class Record;
class RecordKeeper;
} // namespace llvm

namespace dxilgen::tblgen {

inline constexpr uint32_t AllStages = (1u << NumShaderStages) - 1;

/// TypeInfo documents the fields. Equal types are one object.
struct Type {
  TypeKind Kind = TypeKind::Void;
  OverloadKind Scalar = OverloadKind::F16;
  unsigned Dimension = 0;
  unsigned Number = 0;
  const Type *Element = nullptr;
  std::vector<const Type *> Fields;
  std::string Name;
  /// Its ParameterKind enumerator.
  std::string Identifier;
  /// Its place in Model::Types, after the types that it is made of.
  unsigned Index = 0;

  /// The part that is made from an overload, or null.
  const Type *getOverloadedPart() const {
    if (Kind >= TypeKind::Overload)
      return this;
    return Element ? Element->getOverloadedPart() : nullptr;
  }
};

struct Enum {
  using CaseList = std::vector<std::pair<llvm::StringRef, uint32_t>>;

  llvm::StringRef Name;
  CaseList Cases, Markers;
  bool IsFlags = false;
  bool InSpec = false;
  /// Its record's name starts with dxil_, and C++ has it in spec, not in enums.
  bool IsPrefixed = false;
  /// A user's enum has the same name, and takes its place in the outputs.
  bool IsHidden = false;

  /// The cases and then the markers.
  CaseList getEnumerators() const;
};

/// Some enumerators of one enum.
struct CaseSet {
  uint64_t Mask = 0;
  std::vector<llvm::StringRef> Names;

  void add(llvm::StringRef Name, unsigned Value) {
    Mask |= uint64_t(1) << Value;
    Names.push_back(Name);
  }
};

struct Range {
  int64_t Min, Max;
};

struct Operand {
  llvm::StringRef Name;
  const Type *Ty = nullptr;
  bool IsUnsigned = false;
  bool IsConstant = false;
  const Enum *Values = nullptr;
  bool IsEnumClosed = false;
  std::optional<Range> Bounds;
  OperandRole Role = OperandRole::None;
  ResourceAccess Access = ResourceAccess::None;
  CaseSet Classes, Kinds;
};

struct Implication : ImpliedFlag {
  llvm::StringRef Name;
};

/// Overload kinds or stages, each with the shader models that have it.
struct Choices {
  uint32_t Mask = 0;
  ModelRange Models[NumOverloadKinds];
  static_assert(NumShaderStages <= NumOverloadKinds);

  bool has(unsigned Bit) const { return Mask >> Bit & 1; }
  std::vector<unsigned> bits() const;
};

struct Operation {
  const llvm::Record *Def = nullptr;
  llvm::StringRef Name, Class, Category, Summary;
  /// Its OpCodeClass enumerator.
  std::string ClassIdentifier;
  uint32_t OpCode = 0;
  std::vector<Choices> Overloads;
  Operand Result;
  std::vector<Operand> Operands;
  MemoryAccess Memory = MemoryAccess::Any;
  uint32_t Flags = 0;
  Choices Stages;
  ModelRange Models;
  ShaderModel TranslatedSince;
  std::vector<Implication> ImpliedFlags;
  bool InSpec = false;

  bool has(OpFlag Flag) const { return Flags >> unsigned(Flag) & 1; }
  void set(OpFlag Flag) { Flags |= 1u << unsigned(Flag); }
  /// The overloads and stages that have fewer models than the operation.
  std::vector<ModelLimit> getLimits() const;
  /// The type's only possible scalar kind, if it has just one.
  std::optional<OverloadKind> getFixedScalar(const Type &Ty) const;
};

struct Mapping {
  struct Source {
    /// A constant's width; 0 if Value is an argument's index.
    unsigned Bits;
    int64_t Value;
  };

  llvm::StringRef Intrinsic;
  unsigned NumArgs;
  const Operation *Op;
  std::vector<Source> Operands;
  bool IsNewer = false;
};

struct ReservedSlot {
  llvm::StringRef Name;
  uint32_t OpCode;
};

struct Constant {
  llvm::StringRef Name;
  enum { Integer, Real, Text } Kind = Integer;
  int64_t Number = 0;
  /// The digits of a number, or the text.
  std::string Spelling;

  bool isWide() const { return Number > UINT32_MAX; }
};

struct Column {
  /// In snake case. The records' field has the same name in camel case.
  llvm::StringRef Name;
  /// A Limit is a number that a record gives as the name of a constant. A Rule
  /// is the name of a validation rule, or is empty.
  enum {
    Bit,
    Number,
    Limit,
    Model,
    Text,
    Rule,
    Stage,
    Overload,
    Case,
    CaseSet
  } Kind;
  llvm::StringRef EnumName;
};

struct Cell {
  /// A number, an enumerator's value, or a bit for each member of a set.
  uint64_t Number = 0;
  ShaderModel Since;
  /// The text, or the names of the enumerators.
  std::vector<llvm::StringRef> Names;
};

/// The records of one class, as rows that every output can print.
struct FactTable {
  /// Name is that of one row, in snake case.
  llvm::StringRef Class, Name, Summary;
  /// This many columns, from the first, identify a row.
  unsigned NumKeys;
  std::vector<Column> Columns;
  std::vector<std::vector<Cell>> Rows;

  const Cell &get(llvm::ArrayRef<Cell> Row, llvm::StringRef ColumnName) const;
};

/// Every table, without its rows.
std::vector<FactTable> describeTables();

/// Strings point into the records, which must outlive the model.
struct Model {
  llvm::StringRef SpecVersion = "none", SpecCommit;
  std::deque<Type> Types;
  std::deque<Enum> Enums;
  /// By rising opcode, as is Reserved.
  std::vector<Operation> Operations;
  std::vector<ReservedSlot> Reserved;
  std::vector<Mapping> Mappings;
  std::vector<Constant> Constants;
  std::vector<FactTable> Tables;
  ShaderModel LastModel;

  std::vector<const Enum *> getVisibleEnums() const;
  const FactTable &getTable(llvm::StringRef Class) const;
};

/// Prints an error at each bad record, and returns false if there was one.
bool buildModel(const llvm::RecordKeeper &Records, Model &Result);

/// Every word that a function such as getRoleName gives.
template <typename T>
std::vector<llvm::StringRef> getWords(const char *(*GetWord)(T)) {
  std::vector<llvm::StringRef> Words;
  for (unsigned I = 0; *GetWord(T(I)); ++I)
    Words.push_back(GetWord(T(I)));
  return Words;
}

std::string toString(ShaderModel Model);
/// Decimal in the first table, hexadecimal in the others.
std::string spellOpCode(uint32_t OpCode);
std::string capitalize(llvm::StringRef Name);
/// With a capital, and an underscore after a keyword of Python.
std::string toPythonName(llvm::StringRef Name);

} // namespace dxilgen::tblgen

#endif
