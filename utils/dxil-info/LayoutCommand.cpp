// dxil-info layout: shows where each member of a shader's constant buffers
// lies.

#include "Command.h"
#include "LayoutPrinters.h"
#include "Report.h"
#include "dxilgen/Layout/LayoutTypes.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace dxilgen;

namespace {
enum class Form { Rows, JSON, DXILType, SPIRVType, CStruct };
} // namespace

static Error runLayout(raw_ostream &OS);

static Command LayoutCommand("layout",
                             "Show the constant buffers of an HLSL file",
                             runLayout);

static cl::opt<std::string> InputPath(cl::Positional, cl::Required,
                                      cl::desc("FILE.hlsl"),
                                      cl::sub(LayoutCommand));
// cl::sub must come before cl::values, which registers the flags.
static cl::list<Form> Forms(
    cl::sub(LayoutCommand), cl::desc("Instead of a drawing, print:"),
    cl::values(
        clEnumValN(Form::JSON, "json", "Each buffer's name, size and members"),
        clEnumValN(Form::DXILType, "dxil-type", "The LLVM types for DXIL"),
        clEnumValN(Form::SPIRVType, "spirv-type", "The LLVM types for SPIR-V"),
        clEnumValN(Form::CStruct, "c-struct", "Padded structs for C and C++")));
static cl::opt<bool> Native16Bit("enable-16bit-types",
                                 cl::desc("Make half 16 bits wide, and allow "
                                          "int16_t and the like"),
                                 cl::sub(LayoutCommand));
static cl::opt<bool>
    RowMajor("row-major",
             cl::desc("Make matrices row-major by default, as DXC's -Zpr does"),
             cl::sub(LayoutCommand));
static cl::opt<std::string> OnlyBuffer("buffer", cl::value_desc("NAME"),
                                       cl::desc("Show only this buffer"),
                                       cl::sub(LayoutCommand));
static cl::opt<std::string>
    OnlyStruct("struct", cl::value_desc("TYPE"),
               cl::desc("Show this type in place of the buffers"),
               cl::sub(LayoutCommand));
static cl::opt<bool>
    Structured("structured",
               cl::desc("Show the elements of structured buffers too; with "
                        "--struct, pack the type as one"),
               cl::sub(LayoutCommand));
static cl::list<std::string> Defines("D", cl::Prefix,
                                     cl::value_desc("NAME[=VALUE]"),
                                     cl::desc("Define a macro"),
                                     cl::sub(LayoutCommand));
static cl::list<std::string>
    IncludeFolders("I", cl::Prefix, cl::value_desc("FOLDER"),
                   cl::desc("Search this folder for #include files"),
                   cl::sub(LayoutCommand));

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
readInput(const hlsl::ReaderOptions &Options) {
  Expected<std::string> Bytes = hlsl::readFile(InputPath);
  if (!Bytes)
    return Bytes.takeError();
  Expected<std::vector<hlsl::Buffer>> Buffers = hlsl::readBuffers(
      InputPath == "-" ? "<stdin>" : InputPath.getValue(), *Bytes, Options);
  if (!Buffers)
    return Buffers;
  if (Buffers->empty() && !OnlyBuffer.empty())
    return createStringError("there is no buffer named '" + OnlyBuffer + "'");
  if (Error E = checkPrintable(*Buffers))
    return E;
  return Buffers;
}

static Error runLayout(raw_ostream &OS) {
  if (!all_equal(Forms))
    return createStringError("give only one of --json, --dxil-type, "
                             "--spirv-type and --c-struct");
  if (!OnlyBuffer.empty() && !OnlyStruct.empty())
    return createStringError("give only one of --buffer and --struct");
  hlsl::ReaderOptions Options;
  Options.OnlyStruct = OnlyStruct;
  Options.Structured = Structured;
  Options.Native16Bit = Native16Bit;
  if (RowMajor)
    Options.DefaultOrder = MatrixOrder::RowMajor;
  Options.Defines = Defines;
  Options.IncludeFolders = IncludeFolders;
  Options.OnlyBuffer = OnlyBuffer;

  Expected<std::vector<hlsl::Buffer>> Buffers = readInput(Options);
  if (report(Buffers.takeError(), InputPath))
    return alreadyReported();

  switch (Forms.empty() ? Form::Rows : Forms.front()) {
  case Form::Rows:
    drawRows(OS, *Buffers);
    break;
  case Form::JSON:
    printJSON(OS, *Buffers);
    break;
  case Form::CStruct:
    printCStructs(OS, *Buffers);
    break;
  case Form::DXILType:
    return printTypes(OS, *Buffers, LayoutTarget::DXIL);
  case Form::SPIRVType:
    return printTypes(OS, *Buffers, LayoutTarget::SPIRV);
  }
  return Error::success();
}
