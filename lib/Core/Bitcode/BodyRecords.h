// The records of a function's block, for BodyReader.cpp and BodyWriter.cpp.

#ifndef DXILGEN_LIB_CORE_BITCODE_BODYRECORDS_H
#define DXILGEN_LIB_CORE_BITCODE_BODYRECORDS_H

#include <cstdint>

namespace dxilgen::code {

/// Each Old one is an earlier form, which LLVM 3.7 reads but does not write.
enum BodyCode : unsigned {
  CountBlocksCode = 1,
  BinaryCode = 2,
  CastCode = 3,
  OldAddressCode = 4,
  OldSelectCode = 5,
  ExtractElementCode = 6,
  InsertElementCode = 7,
  ShuffleCode = 8,
  OldCompareCode = 9,
  RetCode = 10,
  BrCode = 11,
  SwitchCode = 12,
  UnreachableCode = 15,
  PhiCode = 16,
  AllocaCode = 19,
  LoadCode = 20,
  OldStoreCode = 24,
  ExtractValueCode = 26,
  InsertValueCode = 27,
  CompareCode = 28,
  SelectCode = 29,
  OldInBoundsAddressCode = 30,
  SameLocationCode = 33,
  CallCode = 34,
  LocationCode = 35,
  FenceCode = 36,
  OldCmpXchgCode = 37,
  AtomicRMWCode = 38,
  AtomicLoadCode = 41,
  OldAtomicStoreCode = 42,
  AddressCode = 43,
  StoreCode = 44,
  AtomicStoreCode = 45,
  CmpXchgCode = 46,
};

/// The parts of a call's second operand.
enum CallBits : uint32_t {
  TailBit = 1,
  ConventionShift = 1,
  ConventionMask = 0x1FFF,
  MustTailBit = 1 << 14,
  StatesSignatureBit = 1 << 15,
};

/// The parts of an alloca's last operand.
enum AllocaBits : uint32_t {
  AlignmentMask = 31,
  InAllocaBit = 1 << 5,
  StatesContentBit = 1 << 6
};

} // namespace dxilgen::code

#endif
