// An emitter that regroups bits among the scalars that a shader has.

#ifndef DXILGEN_LIB_LOWERING_COMMON_BITEMITTER_H
#define DXILGEN_LIB_LOWERING_COMMON_BITEMITTER_H

#include "Emitter.h"

namespace dxilgen {

class BitEmitter : public Emitter {
public:
  using Emitter::Emitter;
  virtual ~BitEmitter() = default;

  /// Whether operations may take the integer type \p Ty.
  bool hasInteger(llvm::Type *Ty) const {
    unsigned Bits = Ty->getIntegerBitWidth();
    return Bits == 32 || (Bits == 16 && (Native16Bit || KeepsMinPrecision)) ||
           (Bits == 64 && Native64Bit);
  }

  /// Options[Index], by selects if \p Index is not constant.
  llvm::Value *pick(llvm::ArrayRef<llvm::Value *> Options, llvm::Value *Index);

  /// A vector of type \p Ty with \p Lane in each lane, by an i32 index as DXIL
  /// needs.
  llvm::Value *splat(llvm::Type *Ty, llvm::Value *Lane) {
    return CreateShuffleVector(CreateInsertElement(Ty, Lane, getInt32(0)),
                               llvm::SmallVector<int>(countElements(Ty), 0));
  }

  /// Reads the bits of the scalars \p From, lowest first and after the first
  /// \p SkipBits, as scalars of the types \p To. Missing bits are zero.
  Values recast(llvm::ArrayRef<llvm::Value *> From,
                llvm::ArrayRef<llvm::Type *> To, uint64_t SkipBits = 0);

  /// Whether 16-bit values and 64-bit integers are moved and computed whole.
  bool Native16Bit = true, Native64Bit = true;
  /// Without native 16-bit types, those of the input are of minimum precision
  /// already, and a variable may hold them as they are.
  bool KeepsMinPrecision = false;

protected:
  /// Doubles have their own way to 32-bit halves, which needs no 64-bit
  /// integer.
  virtual llvm::Value *joinDouble(llvm::Value *Low, llvm::Value *High);
  virtual std::pair<llvm::Value *, llvm::Value *> splitDouble(llvm::Value *V);
};

} // namespace dxilgen

#endif
