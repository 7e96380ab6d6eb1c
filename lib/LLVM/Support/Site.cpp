// Finds the place in the source of a piece of IR.

#include "dxilgen/Support/Diagnostic.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace dxilgen;

Site::Site(const llvm::Function &F, const DILocation *At)
    : code::Site{F.getName().str()} {
  // Code that the front end made up has line 0.
  for (; At; At = At->getInlinedAt())
    if (At->getLine())
      (Location ? Call : Location) = {At->getFilename().str(), At->getLine(),
                                      At->getColumn()};
}

Site::Site(const Instruction &I) : Site(*I.getFunction(), I.getDebugLoc()) {}
