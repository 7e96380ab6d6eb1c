// The calls by which each target makes the handle of a bound resource.

#ifndef DXILGEN_LIB_LLVM_LOWERING_FINISH_HANDLEFORMS_H
#define DXILGEN_LIB_LLVM_LOWERING_FINISH_HANDLEFORMS_H

#include "Lowering/Common/OpEmitter.h"

namespace dxilgen {

/// From shader model 6.6 a library's symbols hold handles.
void retypeSymbols(OpEmitter &E, ModuleInfo &Info);

/// \p Index is the position in the resource's array. Both are null after an
/// error.
llvm::Value *createHandle(OpEmitter &E, const ResourceRecord &R,
                          llvm::Value *Index, bool NonUniform);
/// Before shader model 6.6 it gives \p Handle itself.
llvm::Value *annotateHandle(OpEmitter &E, llvm::Value *Handle,
                            code::PropertyWords Words);

} // namespace dxilgen

#endif
