// What lowering asks about types.

#ifndef DXILGEN_LIB_LOWERING_COMMON_TYPES_H
#define DXILGEN_LIB_LOWERING_COMMON_TYPES_H

#include "dxilgen/Table/Facts.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/DerivedTypes.h"
#include <string>

namespace dxilgen {

constexpr unsigned GroupSharedSpace = spec::kTGSMAddrSpace;

/// A resource's target type, or %dx.types.Handle.
bool isHandle(llvm::Type *Ty);

/// Whether lowering takes a value of this type apart: a vector, an array or a
/// struct, but not one of DXIL's objects, such as %dx.types.Handle.
bool isCompound(llvm::Type *Ty);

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

} // namespace dxilgen

#endif
