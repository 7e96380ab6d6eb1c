// Finds out what a module is compiled for.

#ifndef DXILGEN_IR_MODULETARGET_H
#define DXILGEN_IR_MODULETARGET_H

#include "dxilgen/Table/Target.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace dxilgen {

/// Reads a triple such as dxilv1.6-pc-shadermodel6.6-compute and the module
/// flag "dx.nativelowprec". For finished DXIL, whose triple is dxil-ms-dx,
/// reads !dx.shaderModel and the entry point's shader flags.
llvm::Expected<ShaderTarget> getModuleTarget(const llvm::Module &M);

} // namespace dxilgen

#endif
