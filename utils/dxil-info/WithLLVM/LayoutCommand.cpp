// dxil-info layout: shows where each member of a shader's constant buffers
// lies.

#include "Errors.h"
#include "LLVMHalf.h"
#include "LayoutOptions.h"
#include "LayoutPrinters.h"
#include "dxilgen/Layout/LayoutTypes.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::layout_options;

/// Prints a module with a handle for each buffer.
static Error printTypes(raw_ostream &OS, ArrayRef<hlsl::Buffer> Buffers,
                        LayoutTarget Target) {
  LLVMContext Context;
  Module M("", Context);
  for (const hlsl::Buffer &B : Buffers) {
    if (B.Packing == LayoutPacking::Tight)
      return createStringError(
          "--dxil-type and --spirv-type are for constant buffers, and '" +
          B.Name + "' is structured");
    Expected<TargetExtType *> Handle =
        getCBufferHandleType(Context, B.Contents, Target);
    if (!Handle)
      return Handle.takeError();
    new GlobalVariable(M, *Handle, /*isConstant=*/false,
                       GlobalValue::ExternalLinkage, PoisonValue::get(*Handle),
                       B.Name + ".cb");
  }
  std::string Text;
  raw_string_ostream(Text) << M;
  OS << StringRef(Text).ltrim();
  return Error::success();
}

static Expected<std::vector<hlsl::Buffer>>
readLayouts(const std::string &InputPath, const hlsl::ReaderOptions &Options) {
  Expected<std::string> Bytes = hlsl::readFile(InputPath);
  if (!Bytes)
    return Bytes.takeError();
  Expected<std::vector<hlsl::Buffer>> Buffers = hlsl::readBuffers(
      InputPath == "-" ? "<stdin>" : InputPath, *Bytes, Options);
  if (!Buffers)
    return Buffers;
  if (Buffers->empty() && !Options.OnlyBuffer.empty())
    return createStringError("there is no buffer named '" + Options.OnlyBuffer +
                             "'");
  if (Error E = checkPrintable(*Buffers))
    return E;
  return Buffers;
}

static Error printBuffers(raw_ostream &OS, ArrayRef<hlsl::Buffer> Buffers,
                          const Arguments &Given) {
  if (Given.has(AsDXILType) || Given.has(AsSPIRVType))
    return printTypes(OS, Buffers,
                      Given.has(AsDXILType) ? LayoutTarget::DXIL
                                            : LayoutTarget::SPIRV);
  (Given.has(AsJSON)      ? printJSON
   : Given.has(AsCStruct) ? printCStructs
                          : drawRows)(OS, Buffers);
  return Error::success();
}

bool with_llvm::layOut(const Arguments &Given) {
  if (Given.has(AsJSON) + Given.has(AsDXILType) + Given.has(AsSPIRVType) +
          Given.has(AsCStruct) >
      1)
    return fail(
        "give only one of --json, --dxil-type, --spirv-type and --c-struct");
  if (Given.has(OnlyBuffer) && Given.has(OnlyStruct))
    return fail("give only one of --buffer and --struct");
  hlsl::ReaderOptions Options;
  Options.OnlyStruct = Given.get(OnlyStruct);
  Options.Structured = Given.has(Structured);
  Options.Native16Bit = Given.has(Native16Bit);
  if (Given.has(RowMajor))
    Options.DefaultOrder = MatrixOrder::RowMajor;
  Options.Defines = Given.getAll(Defines);
  Options.IncludeFolders = Given.getAll(IncludeFolders);
  Options.OnlyBuffer = Given.get(OnlyBuffer);

  Expected<std::vector<hlsl::Buffer>> Buffers =
      readLayouts(Given.Operands[0], Options);
  std::string Text;
  raw_string_ostream OS(Text);
  if (report(Buffers.takeError(), Given.Operands[0]) ||
      report(printBuffers(OS, *Buffers, Given)))
    return false;
  print(Text);
  return true;
}
