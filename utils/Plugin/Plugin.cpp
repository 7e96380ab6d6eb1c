// Offers the lowering to opt as the pass dxilgen-lower.

#include "dxilgen/Lowering/Lowering.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;

static bool addPass(StringRef Name, ModulePassManager &Passes,
                    ArrayRef<PassBuilder::PipelineElement>) {
  dxilgen::LoweringOptions Options;
  Options.TrustOffsets = Name.consume_back("<trust-offsets>");
  if (Name != "dxilgen-lower")
    return false;
  Passes.addPass(dxilgen::LowerPass(Options));
  return true;
}

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "dxilgen", DXILGEN_VERSION,
          [](PassBuilder &Builder) {
            Builder.registerPipelineParsingCallback(addPass);
          }};
}
