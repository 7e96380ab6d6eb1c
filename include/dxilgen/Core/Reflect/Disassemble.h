// What `dxil-info disassemble` does.

#ifndef DXILGEN_CORE_REFLECT_DISASSEMBLE_H
#define DXILGEN_CORE_REFLECT_DISASSEMBLE_H

#include "dxilgen/Core/Support/Result.h"

namespace dxilgen::code {

/// LLVM 3.7's text of the module in a part: "DXIL", "ILDB" or "STAT". By
/// default it takes the first of ILDB, DXIL and STAT that is there. The input
/// is a container or bare bitcode, and any bytes are safe.
Result<std::string> disassemble(std::string_view Input,
                                std::string_view PartName = {});

} // namespace dxilgen::code

#endif
