// What an OperationTable holds beyond DXIL's own operations.

#ifndef DXILGEN_LIB_IR_TABLECONTENTS_H
#define DXILGEN_LIB_IR_TABLECONTENTS_H

#include "dxilgen/IR/OperationTable.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"

namespace dxilgen {

/// All additions are made as these.
struct OperationTable::Contents : Additions {
  /// Holds the properties and all that they point to.
  llvm::BumpPtrAllocator Storage;
  /// By the intrinsic's enumerator.
  llvm::StringMap<IntrinsicMapping> Mappings;
};

} // namespace dxilgen

#endif
