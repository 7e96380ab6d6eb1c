// A pointer as its root and a byte offset from it.

#ifndef DXILGEN_LIB_LOWERING_COMMON_ADDRESS_H
#define DXILGEN_LIB_LOWERING_COMMON_ADDRESS_H

#include "Emitter.h"

namespace llvm {
class GEPOperator;
} // namespace llvm

namespace dxilgen {

/// A constant plus multiples of run-time values, in 32-bit arithmetic. Kept as
/// a sum so that rows, columns and indices come out as constants where they
/// are.
class Offset {
public:
  Offset(int64_t Fixed = 0) : Fixed(int32_t(Fixed)) {}
  explicit Offset(llvm::Value *V) { add(V, 1); }

  /// \p NoWrap promises that no part of the sum overflows as a signed number.
  void add(llvm::Value *V, int64_t Scale, bool NoWrap = true);
  void add(const llvm::GEPOperator &GEP, const llvm::DataLayout &DL);
  void add(const Offset &Other, int64_t Scale = 1);
  Offset operator+(int64_t Bytes) const {
    Offset Sum = *this;
    Sum.Fixed = int32_t(Fixed + Bytes);
    return Sum;
  }

  bool isConstant() const { return Terms.empty(); }
  int64_t getFixedPart() const { return Fixed; }
  /// What the run-time part is a multiple of; 0 if there is none.
  uint64_t getStep(const llvm::DataLayout &DL) const;
  /// The greatest power of two, up to 16, that divides it.
  unsigned getAlignment(const llvm::DataLayout &DL) const;

  /// Whether the sum may be right only modulo 2^32. Its terms then say nothing
  /// of its quotient, and nothing of its factors but the powers of two.
  bool mayWrap(const llvm::DataLayout &DL) const;

  Offset quotient(Emitter &E, uint64_t Divisor) const;
  Offset remainder(Emitter &E, uint64_t Divisor) const;

  /// Takes out the terms that are multiples of \p Stride and the whole strides
  /// of the constant, and returns their number.
  Offset takeMultiples(uint64_t Stride);

  llvm::Value *emit(Emitter &E) const;

private:
  bool dividesScales(uint64_t Divisor) const;

  struct Term {
    llvm::Value *V;
    int32_t Scale;
    bool NoWrap;
  };
  llvm::SmallVector<Term, 2> Terms;
  int32_t Fixed = 0;
};

struct Address {
  /// What is left below all GEPs and address-space casts.
  llvm::Value *Root;
  Offset Bytes;
};

Address getAddress(llvm::Value *Pointer, const llvm::DataLayout &DL);
llvm::Value *getRoot(llvm::Value *Pointer);

/// What getpointer is renamed to if it takes a vector of coordinates, which
/// LLVM 22's cannot.
constexpr llvm::StringLiteral TexelPointerName =
    "llvm.dx.resource.texelpointer";
bool isTexelPointer(const llvm::Value *V);

/// \p V, if it calls llvm.dx.resource.getpointer or one of its twins.
llvm::CallInst *asResourcePointer(llvm::Value *V);

/// Whether \p Root is a constant, or points into an SRV.
bool isReadOnly(llvm::Value *Root);
bool isInCBuffer(llvm::Value *Root);

/// The type that a root is declared to point at, or null.
llvm::Type *getDeclaredType(llvm::Value *Root);

/// Like \p A's offset, but from the start of the buffer if its root is a
/// getpointer. A texel is an object of its own.
Offset getOffsetInObject(const Address &A, const llvm::DataLayout &DL);

} // namespace dxilgen

#endif
