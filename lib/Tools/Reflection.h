// A shader's reflection, as the JSON of docs/reflection.schema.json. The text
// form is printed from that, so the two cannot differ.

#ifndef DXILGEN_LIB_TOOLS_REFLECTION_H
#define DXILGEN_LIB_TOOLS_REFLECTION_H

#include "dxilgen/IR/OperationTable.h"
#include "dxilgen/Module/ModuleInfo.h"
#include "llvm/Support/JSON.h"

namespace dxilgen {

llvm::Expected<llvm::json::Object> describeShader(const llvm::Module &M,
                                                  const ModuleInfo &Info,
                                                  const OperationTable &Table);
llvm::Expected<llvm::json::Value>
describeRootSignature(llvm::ArrayRef<uint8_t> Bytes);

/// Gives each buffer of \p Resources, which describe those of \p Info, its
/// variables.
llvm::Error addVariables(const ModuleInfo &Info, llvm::json::Array &Resources);

/// No string breaks a line.
void printReflection(llvm::raw_ostream &OS, const llvm::json::Object &Shader);

/// A name in a shader need not be UTF-8.
inline llvm::json::Value toText(llvm::StringRef Name) {
  return llvm::json::isUTF8(Name) ? Name.str() : llvm::json::fixUTF8(Name);
}

} // namespace dxilgen

#endif
