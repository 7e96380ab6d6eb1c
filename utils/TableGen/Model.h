// The checked description of the operations, which every emitter reads in place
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
  llvm::StringRef Name;
  std::vector<std::pair<llvm::StringRef, uint32_t>> Cases;
  bool IsFlags = false;
  bool InSpec = false;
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
};

struct ReservedSlot {
  llvm::StringRef Name;
  uint32_t OpCode;
};

/// Strings point into the records, which must outlive the model.
struct Model {
  llvm::StringRef SpecVersion = "none", SpecCommit;
  std::deque<Type> Types;
  std::deque<Enum> Enums;
  /// By rising opcode, as is Reserved.
  std::vector<Operation> Operations;
  std::vector<ReservedSlot> Reserved;
  std::vector<Mapping> Mappings;
};

/// Prints an error at each bad record, and returns false if there was one.
bool buildModel(const llvm::RecordKeeper &Records, Model &Result);

std::string toString(ShaderModel Model);
/// Decimal in the first table, hexadecimal in the others.
std::string spellOpCode(uint32_t OpCode);
std::string capitalize(llvm::StringRef Name);

} // namespace dxilgen::tblgen

#endif
