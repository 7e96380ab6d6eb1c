// Hands files to the tools of LLVM's half.

#include "dxilgen/Tools/Tools.h"
#include "LLVMHalf.h"
#include "OperationsOption.h"
#include "dxilgen/Tools/Check.h"

namespace dxilgen::with_llvm {

void installHandlers() { installHandlersForLLVM(); }

bool readOperations(const Arguments &Given, OperationSet &Operations) {
  return !Given.has(OwnOperations) ||
         !report(loadOperations(Given.get(OwnOperations)).moveInto(Operations));
}

code::Result<Findings> check(std::string_view Bytes,
                             const OperationSet &Operations,
                             const code::Pipeline &Around) {
  return toResult(dxilgen::check(Bytes, Operations, Around));
}

code::Result<code::OpenShader> open(std::string_view Bytes,
                                    const OperationSet &Operations) {
  return toResult(dxilgen::openShader(Bytes, Operations));
}

code::Result<ToolOutput> dump(std::string_view Bytes,
                              const OperationSet &Operations) {
  return toResult(dxilgen::dump(Bytes, Operations));
}

} // namespace dxilgen::with_llvm
