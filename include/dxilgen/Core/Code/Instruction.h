// One instruction. The same struct serves every kind.

#ifndef DXILGEN_CODE_INSTRUCTION_H
#define DXILGEN_CODE_INSTRUCTION_H

#include "dxilgen/Core/Code/Entities.h"
#include <string_view>

namespace dxilgen::code {

/// Each comment gives the operands.
enum class InstKind : uint8_t {
  /// The result, if there is one.
  Ret,
  /// A block; or a condition, the block if it is true, and the other.
  Br,
  /// An integer and the default block, then a constant and a block for each
  /// case.
  Switch,
  Unreachable,

  // Two values of one type. They are in the order of their codes in bitcode.
  Add,
  Sub,
  Mul,
  UDiv,
  SDiv,
  URem,
  SRem,
  Shl,
  LShr,
  AShr,
  And,
  Or,
  Xor,
  FAdd,
  FSub,
  FMul,
  FDiv,
  FRem,

  // One value. These too are in the order of their codes.
  Trunc,
  ZExt,
  SExt,
  FPToUI,
  FPToSI,
  UIToFP,
  SIToFP,
  FPTrunc,
  FPExt,
  PtrToInt,
  IntToPtr,
  BitCast,
  AddrSpaceCast,

  // Two values of one type.
  ICmp,
  FCmp,
  /// A condition, the value if it is true, and the other.
  Select,
  /// A value and a block for each edge.
  Phi,
  /// The arguments and then the callee. A parameter of the type `metadata`
  /// takes metadata, or the value that it is about.
  Call,

  /// The number of elements.
  Alloca,
  /// A pointer.
  Load,
  /// A value and a pointer.
  Store,
  /// A pointer and the indices.
  GetElementPtr,
  Fence,
  /// A pointer, the expected value and the new one.
  CmpXchg,
  /// A pointer and a value.
  AtomicRMW,

  /// A vector and an index.
  ExtractElement,
  /// A vector, an element and an index.
  InsertElement,
  /// Two vectors and a mask.
  ShuffleVector,
  /// An aggregate, and a MemberId for each level.
  ExtractValue,
  /// An aggregate, a value, and a MemberId for each level.
  InsertValue,
};

constexpr bool isTerminator(InstKind K) { return K <= InstKind::Unreachable; }
constexpr bool isBinary(InstKind K) {
  return K >= InstKind::Add && K <= InstKind::FRem;
}
constexpr bool isCast(InstKind K) {
  return K >= InstKind::Trunc && K <= InstKind::AddrSpaceCast;
}
constexpr bool isCompare(InstKind K) {
  return K == InstKind::ICmp || K == InstKind::FCmp;
}

// The values of the next three are their codes in bitcode.

enum class Predicate : uint8_t {
  False,
  OEQ,
  OGT,
  OGE,
  OLT,
  OLE,
  ONE,
  ORD,
  UNO,
  FUEQ,
  FUGT,
  FUGE,
  FULT,
  FULE,
  FUNE,
  True,
  EQ = 32,
  NE,
  UGT,
  UGE,
  ULT,
  ULE,
  SGT,
  SGE,
  SLT,
  SLE,
};

enum class AtomicOp : uint8_t {
  Xchg,
  Add,
  Sub,
  And,
  Nand,
  Or,
  Xor,
  Max,
  Min,
  UMax,
  UMin,
};

enum class Ordering : uint8_t {
  NotAtomic,
  Unordered,
  Monotonic,
  Acquire,
  Release,
  AcquireRelease,
  SequentiallyConsistent,
};

/// The words of LLVM's text.
std::string_view getName(InstKind Kind);
std::string_view getName(Predicate Test);
std::string_view getName(AtomicOp Op);
std::string_view getName(Ordering Order);

enum InstFlag : uint16_t {
  // A constant expression can have the first four.
  NoUnsignedWrap = 1 << 0,
  NoSignedWrap = 1 << 1,
  Exact = 1 << 2,
  InBounds = 1 << 3,
  /// It implies the four after it.
  Fast = 1 << 4,
  NoNaNs = 1 << 5,
  NoInfs = 1 << 6,
  NoSignedZeros = 1 << 7,
  AllowReciprocal = 1 << 8,
  Volatile = 1 << 9,
  Weak = 1 << 10,
  SingleThread = 1 << 11,
  Tail = 1 << 12,
  MustTail = 1 << 13,
  InAlloca = 1 << 14,
};

/// A power of two, or unstated.
struct Alignment {
  static constexpr uint8_t MaxCode = 30;

  /// Zero if it is unstated.
  uint32_t bytes() const { return (1u << Code) >> 1; }

  /// The logarithm plus one.
  uint8_t Code = 0;
};

/// Body has its operands, its name and its attachments.
struct Instruction {
  Instruction(InstKind Kind, TypeId Type) : Kind(Kind), Type(Type) {}

  bool has(InstFlag Flag) const { return Flags & Flag; }

  InstKind Kind;
  union {
    uint8_t CallingConvention = 0;
    /// Of a comparison.
    Predicate Test;
    /// Of an atomicrmw.
    AtomicOp Update;
    /// Of a cmpxchg.
    Ordering FailureOrder;
  };
  Ordering Order = Ordering::NotAtomic;
  Alignment Align;
  uint16_t Flags = 0;
  /// Of its result. An alloca's is a pointer to what it holds.
  TypeId Type;
  /// Of a call.
  AttributeListId Attributes;
  /// A node of the kind Location, or nothing.
  MetadataId Location;
};

} // namespace dxilgen::code

#endif
