// Feeds containers and bitcode to the core's reader, printer and writer. What
// was written must be read again, and must give the same text.

#include "Mutator.h"
#include "dxilgen/Core/Container/Framing.h"
#include "dxilgen/Core/Edit/Edit.h"
#include "dxilgen/Core/Reflect/Disassemble.h"

using namespace dxilgen;
using namespace dxilgen::code;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  std::string Input = mend({Data, Data + Size});
  Result<std::string> Text = disassemble(Input);
  EditOptions Options;
  Options.Reencodes = true;
  Result<ToolOutput> Written = edit(Input, Options);
  if (!Written) {
    require(Written.failure().Kind != DiagID::InvalidIR,
            Written.failure().Message);
    return 0;
  }
  Result<std::string> Again = disassemble(Written->Bytes);
  // The limit on the text follows the file's size, which has changed.
  if (Text && (Again || Again.failure().Kind != DiagID::Limit)) {
    require(bool(Again), Again ? "" : Again.failure().Message);
    require(*Text == *Again, "the text has changed");
  }
  return 0;
}
