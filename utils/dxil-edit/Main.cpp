// dxil-edit: changes a compiled shader.

#include "Arguments.h"
#include "Crashes.h"
#include "Output.h"
#include "RunTool.h"
#include "dxilgen/Core/Edit/Edit.h"

using namespace dxilgen;

static constexpr Option
    Output =
        {"o", "FILE",
         "The output file, which may be the input (default: standard output)"},
    Reencode = {"reencode", nullptr,
                "Write each module again, and keep every other part"};

static bool run(const Arguments &Given) {
  return checkTakesBinary(Given.get(Output, "-")) &&
         runEditor(Given.Operands[0], Given.get(Output, "-"),
                   takingBinary([&](std::string_view Bytes) {
                     return code::edit(Bytes, {Given.has(Reencode)});
                   }));
}

int main(int Argc, char **Argv) {
  installCrashHandlers();
  Command Edit{"",     "Changes a compiled shader: a container or bitcode",
               "FILE", 1,
               1,      {Output, Reencode},
               run};
  return finish(
      Program{"dxil-edit", DXILGEN_VERSION, "", {Edit}}.run(Argc, Argv));
}
