// The core's flags, bitcode and containers, for an LLVM module.

#include "Interface/Bridged.h"
#include "dxilgen/Analysis/ShaderFlags.h"
#include "dxilgen/Bitcode/Writer.h"
#include "dxilgen/Bridge/Bridge.h"
#include "dxilgen/Container/Container.h"
#include "dxilgen/Core/Bitcode/Bitcode.h"
#include "dxilgen/Core/Code/Importer.h"
#include "dxilgen/Support/Diagnostic.h"

using namespace llvm;
using namespace dxilgen;

Expected<uint64_t> dxilgen::computeShaderFlags(const Module &M,
                                               const ModuleInfo &Info,
                                               const OperationTable &Table) {
  Bridged Whole(M, Fidelity::Faithful);
  code::Module &Code = Whole.Code;
  // The indices that the flags depend on must be the bridged module's.
  code::ModuleInfo Own = Info;
  code::Importer Copy(Info.outline(), Code);
  auto Translate = [&](code::FunctionId &F) {
    F = Whole.Globals.lookup(Info.get(F)).as<code::FunctionId>();
    return bool(F);
  };
  for (EntryPoint &Entry : Own.Entries)
    if (!Translate(Entry.Function) ||
        (Entry.Hull && !Translate(Entry.Hull->PatchConstantFunction)))
      return diagnose(DiagID::Argument, "a function of the entry point '" +
                                            Entry.Name +
                                            "' is not in the module");
  for (ResourceRecord &R : Own.Resources.all())
    R.Symbol = R.Symbol ? Copy.get(R.Symbol)
                        : Code.Constants.getUndef(
                              Code.Types.getPointer(Code.Types.getInteger(8)));
  return toExpected(code::computeShaderFlags({Code, Own, Table}));
}

static Error appendTo(SmallVectorImpl<char> &Out,
                      code::Result<std::string> Bytes) {
  if (Bytes)
    append_range(Out, *Bytes);
  return toError(Bytes.takeFault());
}

Error dxilgen::writeBitcode(const Module &M, bool Native16Bit,
                            SmallVectorImpl<char> &Out) {
  Expected<code::Module> Code = toCode(M, Native16Bit);
  return Code ? appendTo(Out, code::writeModule(*Code)) : Code.takeError();
}

Error dxilgen::writeContainer(const Module &M, SmallVectorImpl<char> &Out,
                              const ContainerOptions &Options,
                              const OperationTable &Table) {
  if (M.getTargetTriple().str() != FinishedTriple)
    return diagnose(DiagID::Target, "a container needs a finished module, "
                                    "whose target triple is dxil-ms-dx");
  Bridged Whole(M, Fidelity::Finished);
  Expected<code::Shader> S = toShader(Whole);
  if (!S)
    return S.takeError();
  ContainerOptions Settled = Options;
  if (!Settled.ComputeHash) {
    code::VerifyOptions How;
    How.ChecksRootSignature = !Options.StripRootSignature;
    Settled.ComputeHash = isValid(code::verifyShader(S->Code, Table, How));
  }
  return appendTo(Out, code::writeContainer(std::move(*S), Settled, Table));
}
