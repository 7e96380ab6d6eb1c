// check, reflect and disassemble.

#include "Interface/Result.h"
#include "dxilgen/Core/Reflect/Disassemble.h"
#include "dxilgen/Core/Reflect/Reflect.h"

using namespace dxilgen;
using namespace dxilgen::code;

// NOLINTBEGIN(readability-identifier-naming)

dxilgen_result *dxilgen_check(const void *input, size_t size, uint32_t flags) {
  return capi::run(
      input, size, flags, 0, [](dxilgen_result &Out, std::string_view Bytes) {
        Result<Findings> Found = capi::checkInput(Bytes);
        if (Out.fail(Found.takeFault()))
          return;
        // The first diagnostic of a shader that is refused is an error.
        for (bool AreErrors : {true, false})
          for (const Finding &F : *Found) {
            if (F.IsWarning == AreErrors)
              continue;
            dxilgen_diagnostic &D = Out.add(F.toFailure(), AreErrors);
            D.rule = Out.Memory.text(F.Rule);
            D.instruction = Out.Memory.text(F.Instruction);
          }
      });
}

dxilgen_result *dxilgen_reflect(const void *input, size_t size,
                                uint32_t flags) {
  uint32_t Allowed = flags & DXILGEN_NO_TEXT ? DXILGEN_NO_TEXT : DXILGEN_JSON;
  return capi::run(
      input, size, flags, Allowed,
      [&](dxilgen_result &Out, std::string_view Bytes) {
        Result<OpenShader> Whole = capi::openInput(Bytes);
        if (Out.fail(Whole ? reflect(*Whole, Out.Memory).moveInto(Out.Shader)
                           : Whole.takeFault()))
          return;
        Out.warn(Whole->Warnings);
        if (!(flags & DXILGEN_NO_TEXT))
          Out.Data =
              print(*Out.Shader, flags & DXILGEN_JSON ? ReflectionFormat::JSON
                                                      : ReflectionFormat::Text);
      });
}

dxilgen_result *dxilgen_disassemble(const void *input, size_t size,
                                    uint32_t flags, const char *part) {
  return capi::run(
      input, size, flags, 0, [&](dxilgen_result &Out, std::string_view Bytes) {
        Out.fail(disassemble(Bytes, part ? part : "").moveInto(Out.Data));
      });
}

// NOLINTEND(readability-identifier-naming)
