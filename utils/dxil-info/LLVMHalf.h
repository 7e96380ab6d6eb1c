// What dxil-info does by means of LLVM. In a build without it, each of these
// says so.

#ifndef DXILGEN_UTILS_DXIL_INFO_LLVMHALF_H
#define DXILGEN_UTILS_DXIL_INFO_LLVMHALF_H

#include "Commands.h"
#include "dxilgen/Core/Reflect/Reflect.h"
#include "dxilgen/Core/Verify/Verify.h"

namespace dxilgen::with_llvm {

void installHandlers();

/// Takes the option --operations. False after a message.
bool readOperations(const Arguments &Given, OperationSet &Operations);

/// These take text, or the bitcode of a later LLVM.
code::Result<Findings> check(std::string_view Bytes,
                             const OperationSet &Operations,
                             const code::Pipeline &Around);
code::Result<code::OpenShader> open(std::string_view Bytes,
                                    const OperationSet &Operations);

code::Result<ToolOutput> dump(std::string_view Bytes,
                              const OperationSet &Operations);
bool declare(const Arguments &Given);
bool layOut(const Arguments &Given);

} // namespace dxilgen::with_llvm

#endif
