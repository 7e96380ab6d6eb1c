// Runs a program on this machine, by LLVM's own code generator.

#include "Program.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace dxilgen::random;

Expected<Buffers> dxilgen::random::runNatively(const Program &P) {
  Expected<orc::JITTargetMachineBuilder> Host =
      orc::JITTargetMachineBuilder::detectHost();
  if (!Host)
    return Host.takeError();
  // The same on every processor, and with the least for LLVM to get wrong.
  Host->setCPU("").setFeatures("").setCodeGenOptLevel(CodeGenOptLevel::None);
  auto JIT = orc::LLJITBuilder().setJITTargetMachineBuilder(*Host).create();
  if (!JIT)
    return JIT.takeError();

  auto Context = std::make_unique<LLVMContext>();
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseAssemblyString(
      "target datalayout = \"" +
          (*JIT)->getDataLayout().getStringRepresentation() + "\"\n" + P.Text,
      Problem, *Context);
  if (!M)
    return createStringError(Problem.getMessage() + ": " +
                             Problem.getLineContents());
  if (verifyModule(*M, &errs()))
    return createStringError("the program is not valid");
  if (Error E = (*JIT)->addIRModule({std::move(M), std::move(Context)}))
    return E;
  Expected<orc::ExecutorAddr> Compute = (*JIT)->lookup("compute");
  if (!Compute)
    return Compute.takeError();

  Buffers Result = P.Start;
  auto &[Input, Raw, Structured, Typed] = Result.Bytes;
  Compute->toPtr<void(void *, void *, void *, void *)>()(
      Input.data(), Raw.data(), &Structured[Buffers::StructuredStride],
      &Typed[Buffers::TypedStride]);
  return Result;
}
