// What lowering asks about types.

#ifndef DXILGEN_LIB_LOWERING_COMMON_TYPES_H
#define DXILGEN_LIB_LOWERING_COMMON_TYPES_H

#include "dxilgen/Table/Facts.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/DerivedTypes.h"
#include <string>

namespace dxilgen {

constexpr unsigned GroupSharedSpace = spec::kTGSMAddrSpace;

/// The commonest types, which are within every limit and supported everywhere.
inline bool isUsual(llvm::Type *Ty) {
  auto *Integer = llvm::dyn_cast<llvm::IntegerType>(Ty);
  return Integer ? Integer->getBitWidth() == 32
                 : Ty->isFloatTy() || Ty->isPointerTy() || Ty->isVoidTy();
}

/// A resource's target type, or %dx.types.Handle.
bool isHandle(llvm::Type *Ty);

/// Whether lowering takes this struct or target type apart. It takes padding,
/// but none of DXIL's objects, such as %dx.types.Handle.
bool isCompoundRecord(llvm::Type *Ty);

/// The same for any type. It takes every vector and array.
inline bool isCompound(llvm::Type *Ty) {
  return Ty->isStructTy() || Ty->isTargetExtTy()
             ? isCompoundRecord(Ty)
             : Ty->isVectorTy() || Ty->isArrayTy();
}

/// The number of elements of a vector, array or struct, and the type of one.
uint64_t countElements(llvm::Type *Ty);
llvm::Type *getElement(llvm::Type *Ty, uint64_t Index);

std::string toText(const llvm::Type *Ty);

/// A value's lanes are its scalars and handles in order. Padding has none.
class TypeFacts {
public:
  uint64_t countLanes(llvm::Type *Ty) { return get(Ty).Lanes; }
  bool holdsHandle(llvm::Type *Ty) { return get(Ty).HoldsHandle; }
  bool holdsPointer(llvm::Type *Ty) { return get(Ty).HoldsPointer; }
  /// The width in bits of the widest scalar.
  unsigned getWidest(llvm::Type *Ty) { return get(Ty).Widest; }
  bool holds16Bit(llvm::Type *Ty) { return get(Ty).Holds16Bit; }
  /// Whether every lane is a number.
  bool isPlain(llvm::Type *Ty) { return get(Ty).Plain; }

  void appendLaneTypes(llvm::Type *Ty,
                       llvm::SmallVectorImpl<llvm::Type *> &Out);

private:
  struct Facts {
    uint64_t Lanes = 0;
    unsigned Widest = 0;
    bool HoldsHandle = false;
    bool Holds16Bit = false;
    bool Plain = true;
    bool HoldsPointer = false;
  };
  Facts get(llvm::Type *Ty);

  llvm::DenseMap<llvm::Type *, Facts> Known;
};

/// Spells types with an array for each vector.
class VectorFreeTypes {
public:
  llvm::Type *get(llvm::Type *Ty);
  /// What get() has made of \p Ty, if it was asked; or else \p Ty.
  llvm::Type *lookup(llvm::Type *Ty) const { return Made.lookup_or(Ty, Ty); }

private:
  llvm::DenseMap<llvm::Type *, llvm::Type *> Made;
};

} // namespace dxilgen

#endif
