// What `dxil-info disassemble` and dxil-edit do.
//
// The input is a container or bare bitcode, from any producer. Any bytes are
// safe.

#ifndef DXILGEN_EDIT_EDIT_H
#define DXILGEN_EDIT_EDIT_H

#include "dxilgen/Core/Support/Result.h"
#include <string_view>

namespace dxilgen::code {

/// LLVM 3.7's text of the module in a part: "DXIL", "ILDB" or "STAT". By
/// default it takes the first of ILDB, DXIL and STAT that is there.
Result<std::string> disassemble(std::string_view Input,
                                std::string_view PartName = {});

struct EditOptions {
  /// Writes each module again from the IR.
  bool Reencodes = false;
};

/// The parts that an edit does not concern keep their bytes, and the digest
/// keeps its kind.
Result<std::string> edit(std::string_view Input,
                         const EditOptions &Options = {});

} // namespace dxilgen::code

#endif
