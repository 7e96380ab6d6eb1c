// The constants of a module, which all its functions share.

#ifndef DXILGEN_CODE_CONSTANTS_H
#define DXILGEN_CODE_CONSTANTS_H

#include "dxilgen/Core/Code/Instruction.h"
#include "dxilgen/Core/Code/Types.h"
#include <functional>

namespace dxilgen::code {

enum class ConstantKind : uint8_t {
  Undef,
  /// An integer of at most 64 bits, or a float.
  Scalar,
  /// A null pointer, or anything else but a Scalar whose bits are all zero.
  Zero,
  /// An array or a vector of i8, i16, i32, i64, float or double, as the bits of
  /// its elements; or a wider integer, as words from the lowest.
  Data,
  /// Any other array, vector or struct.
  Aggregate,
  Expression,
};

struct Constant {
  Constant() : Bits(0) {}

  ConstantKind Kind = ConstantKind::Undef;
  // These three describe an expression, as they would an instruction.
  InstKind Operation = InstKind::Unreachable;
  Predicate Test = Predicate::False;
  uint8_t Flags = 0;
  TypeId Type;
  union {
    /// Of a Scalar. Those past its width are zero.
    uint64_t Bits;
    /// For ConstantTable::data and ConstantTable::operands.
    Range Items;
  };
};

/// Equal constants have equal indices, since each has one form: an aggregate of
/// zeros is a Zero, for one. Expressions are not folded. A constant never
/// changes, and its operands have lower indices than it has.
///
/// Each function that takes a TypeTable wants the module's own.
class ConstantTable {
public:
  uint32_t size() const { return Constants.size(); }
  const Constant &operator[](ConstantId C) const { return Constants[C]; }
  /// Empty unless it is Data.
  Span<uint64_t> data(ConstantId C) const;
  /// Constants and globals. Empty unless it is an Aggregate or an Expression.
  Span<Value> operands(ConstantId C) const {
    const Constant &Known = Constants[C];
    return Operands[Known.Kind > ConstantKind::Data ? Known.Items : Range()];
  }

  ConstantId getUndef(TypeId T);
  ConstantId getZero(const TypeTable &Types, TypeId T);
  /// \p Bits are cut or extended with zeros to the width of \p T.
  ConstantId getScalar(const TypeTable &Types, TypeId T, uint64_t Bits);
  /// \p T must be one that canBeData, and there must be a number for each of
  /// its elements or words.
  ConstantId getData(const TypeTable &Types, TypeId T, Span<uint64_t> Numbers);
  ConstantId getAggregate(const TypeTable &Types, TypeId T,
                          Span<Value> Members);
  ConstantId getExpression(const Instruction &Like, Span<Value> Operands);
  /// A constant of another table for the same types, with what \p Map gives for
  /// each operand. Nothing if that gives nothing.
  ConstantId copy(const ConstantTable &From, ConstantId C,
                  const std::function<Value(Value)> &Map);

private:
  ConstantId intern(Constant Wanted, Span<uint64_t> Numbers = {},
                    Span<Value> Parts = {});

  Pool<ConstantId, Constant> Constants;
  Lists<uint64_t> Data;
  Lists<Value> Operands;
  Interner Index;
};

bool canBeData(const TypeTable &Types, TypeId T);

/// Takes \p Bits as a signed number of 1 to 64 bits.
constexpr int64_t extendSign(uint64_t Bits, unsigned Width) {
  uint64_t Sign = uint64_t(1) << (Width - 1);
  return int64_t((Bits ^ Sign) - Sign);
}

} // namespace dxilgen::code

#endif
