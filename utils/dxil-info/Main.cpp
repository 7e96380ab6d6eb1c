// dxil-info: runs the command that the command line names.

#include "Crashes.h"
#include "LLVMHalf.h"
#include "LayoutOptions.h"

using namespace dxilgen;

int main(int Argc, char **Argv) {
  with_llvm::installHandlers();
  Command Layout{"layout",
                 "Show the constant buffers of an HLSL file",
                 "FILE.hlsl",
                 1,
                 1,
                 layout_options::getAll(),
                 with_llvm::layOut};
  Program Info{"dxil-info",
               DXILGEN_VERSION,
               "Answers questions about DXIL operations and shaders",
               {getCheckCommand(), getDeclareCommand(), getDisassembleCommand(),
                getDumpCommand(), Layout, getListCommand(), getOpCommand(),
                getReflectCommand(), getSourcesCommand(), getStatsCommand()}};
  return finish(Info.run(Argc, Argv));
}
