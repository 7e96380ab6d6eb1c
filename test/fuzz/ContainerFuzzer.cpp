// Feeds containers and bitcode to check, reflect, stats and dump. What check
// has no word against, the others must take, unless it is too long or LLVM 22
// has no form for it.

#include "Mutator.h"
#include "dxilgen/Core/Support/Files.h"
#include "dxilgen/Core/Verify/Verify.h"
#include "dxilgen/Support/Diagnostic.h"
#include "dxilgen/Tools/Tools.h"

using namespace dxilgen;
using namespace dxilgen::code;

static void use(const std::string &Input) {
  Result<Findings> Found = code::check(Input);
  const bool IsClean = Found && Found->empty();
  auto Expect = [&](const Fault &Refusal) {
    if (Refusal)
      require(!Refusal->Message.empty() &&
                  (!IsClean || Refusal->Kind == DiagID::Limit ||
                   Refusal->Kind == DiagID::Unsupported),
              Refusal->Message);
  };
  Result<OpenShader> Shader = code::openShader(Input);
  Expect(Shader.takeFault());
  if (!Shader)
    return;
  Expect(code::reflect(*Shader, ReflectionFormat::JSON).takeFault());
  std::vector<Failure> Problems;
  listOperationUses({Shader->Code, Shader->Info}, Problems);
  Expect(toFault(dump(Input).takeError()));
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  std::string Input(Data, Data + Size);
  // LLVM's own readers are not safe on any bytes.
  if (needsLLVM(identifyFile(Input)))
    return -1;
  (void)code::readContainer(Input);
  use(mend(Input));
  return 0;
}
