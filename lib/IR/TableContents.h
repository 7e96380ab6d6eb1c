// What an OperationTable holds beyond DXIL's own operations.

#ifndef DXILGEN_LIB_IR_TABLECONTENTS_H
#define DXILGEN_LIB_IR_TABLECONTENTS_H

#include "dxilgen/IR/OperationTable.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"
#include <map>

namespace dxilgen {

struct OperationTable::Contents {
  /// Holds the properties and all that they point to.
  llvm::BumpPtrAllocator Storage;
  std::map<OpCode, const OpCodeProperty *> ByCode;
  llvm::StringMap<const OpCodeProperty *> ByName;
  /// By the intrinsic's enumerator.
  llvm::StringMap<IntrinsicMapping> Mappings;
};

} // namespace dxilgen

#endif
