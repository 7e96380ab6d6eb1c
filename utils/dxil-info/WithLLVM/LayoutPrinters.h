// The forms in which `dxil-info layout` prints buffers.

#ifndef DXILGEN_UTILS_DXIL_INFO_LAYOUTPRINTERS_H
#define DXILGEN_UTILS_DXIL_INFO_LAYOUTPRINTERS_H

#include "HLSL/Interface/Reader.h"
#include "llvm/ADT/ArrayRef.h"

namespace dxilgen {

/// A few lines of nested structs can have billions of members. Refuses such
/// buffers without visiting each; call it before any printer.
llvm::Error checkPrintable(llvm::ArrayRef<hlsl::Buffer> Buffers);

void drawRows(llvm::raw_ostream &OS, llvm::ArrayRef<hlsl::Buffer> Buffers);
void printJSON(llvm::raw_ostream &OS, llvm::ArrayRef<hlsl::Buffer> Buffers);
void printCStructs(llvm::raw_ostream &OS, llvm::ArrayRef<hlsl::Buffer> Buffers);

} // namespace dxilgen

#endif
