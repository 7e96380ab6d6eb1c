// Measures each aggregate once.

#include "Sizes.h"
#include "dxilgen/Table/Facts.h"

using namespace llvm;
using namespace dxilgen;

static uint32_t clampSize(uint64_t Size) {
  return std::min<uint64_t>(Size, UINT32_MAX);
}

TypeSizes::Extent TypeSizes::measureFields(StructType *T,
                                           SmallVectorImpl<uint32_t> &Offsets) {
  Extent Whole;
  for (Type *Field : T->elements()) {
    Extent Part = measure(Field);
    uint32_t Alignment = T->isPacked() ? 1 : Part.Alignment;
    Offsets.push_back(clampSize(alignTo(uint64_t(Whole.Size), Alignment)));
    Whole = {clampSize(uint64_t(Offsets.back()) + Part.Size),
             std::max(Whole.Alignment, Alignment)};
  }
  return {clampSize(alignTo(uint64_t(Whole.Size), Whole.Alignment)),
          Whole.Alignment};
}

TypeSizes::Extent TypeSizes::measure(Type *T) {
  auto *Vector = dyn_cast<FixedVectorType>(T);
  if (!T->isAggregateType() && !Vector) {
    uint32_t Bits = T->getScalarSizeInBits();
    uint32_t Bytes = Bits > 32                                  ? 8
                     : Native16Bit && (Bits == 8 || Bits == 16) ? Bits / 8
                                                                : 4;
    return {Bytes, Bytes};
  }
  if (auto Found = Known.find(T); Found != Known.end())
    return Found->second;
  Extent Whole;
  if (auto *Struct = dyn_cast<StructType>(T)) {
    SmallVector<uint32_t> Offsets;
    Whole = measureFields(Struct, Offsets);
  } else {
    Whole = measure(T->getContainedType(0));
    Whole.Size = clampSize(SaturatingMultiply<uint64_t>(
        Whole.Size,
        Vector ? Vector->getNumElements() : T->getArrayNumElements()));
  }
  return Known[T] = Whole;
}

SmallVector<uint32_t> TypeSizes::getOffsets(StructType *T) {
  SmallVector<uint32_t> Offsets;
  measureFields(T, Offsets);
  return Offsets;
}

uint32_t TypeSizes::getGroupSharedSize(const Module &M) {
  uint32_t Total = 0;
  for (const GlobalVariable &Variable : M.globals())
    if (Variable.getAddressSpace() == spec::kTGSMAddrSpace)
      Total = SaturatingAdd(Total, getSize(Variable.getValueType()));
  return Total;
}
