#include "../Resource/Records.h"
#include "Format.h"
#include "TextKind.h"
#include "dxilgen/Container/Reader.h"
#include "dxilgen/IR/ModuleTarget.h"
#include "dxilgen/Resource/ShaderFlags.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace dxilgen;

using ModuleOrError = Expected<std::unique_ptr<Module>>;

/// LLVM 22 insists that bytes are aligned to bytes.
static std::optional<std::string> fixDataLayout(StringRef, StringRef Layout) {
  auto [Before, After] = Layout.split("-i8:32");
  return (Before + After).str();
}

static ModuleOrError readBitcode(StringRef Bytes, LLVMContext &Context) {
  std::vector<std::unique_ptr<GlobalVariable>> Symbols;
  ParserCallbacks Callbacks(fixDataLayout);
  Callbacks.MDType = [&](Metadata **MD, unsigned TypeID,
                         const GetTypeByIDTy &GetType,
                         const GetContainedTypeIDTy &GetContained) {
    auto *Undefined = mdconst::dyn_extract_or_null<UndefValue>(*MD);
    if (!Undefined || !Undefined->getType()->isPointerTy())
      return;
    Type *Pointee = GetType(GetContained(TypeID, 0));
    if (!Pointee || !Pointee->isAggregateType())
      return;
    Symbols.push_back(std::make_unique<GlobalVariable>(
        Pointee, /*isConstant=*/true, GlobalValue::ExternalLinkage, nullptr,
        "symbol", GlobalValue::NotThreadLocal,
        Undefined->getType()->getPointerAddressSpace()));
    *MD = ConstantAsMetadata::get(Symbols.back().get());
  };
  auto Failed = [](Error E) {
    return createStringError("cannot read the bitcode: " +
                             toString(std::move(E)));
  };
  ModuleOrError M = getLazyBitcodeModule({Bytes, ""}, Context, false, false,
                                         std::move(Callbacks));
  if (!M)
    return Failed(M.takeError());
  // LLVM aborts if a module that claims debug information is not valid.
  if (getDebugMetadataVersionFromModule(**M))
    (*M)->eraseNamedMetadata((*M)->getModuleFlagsMetadata());
  StripDebugInfo(**M);
  if (Error E = (*M)->materializeAll())
    return Failed(std::move(E));
  for (std::unique_ptr<GlobalVariable> &Symbol : Symbols)
    (*M)->insertGlobalVariable(Symbol.release());
  return M;
}

/// Blanks the attributes that had no type in LLVM 3.7 and need one now.
static void blankUntypedAttributes(std::string &Text) {
  for (std::string_view Word : {" sret", " byval"})
    for (size_t At = 0; (At = Text.find(Word, At)) != Text.npos; ++At)
      if (StringRef(" ,)").contains(Text[At + Word.size()]))
        std::fill_n(&Text[At], Word.size(), ' ');
}

/// LLVM 22 cannot parse the debug information of LLVM 3.7. Line numbers stay.
static std::string withoutDebugInfo(StringRef Text) {
  if (!Text.contains("!DI"))
    return Text.str();
  std::string Result;
  for (StringRef Line : split(Text, '\n')) {
    StringRef Code = Line.ltrim();
    auto [Name, Definition] = Code.split(" = ");
    Definition.consume_front("distinct ");
    if (Code.starts_with("!") && Definition.starts_with("!DI")) {
      Result += (Name + " = !{}").str();
    } else if (Code.starts_with("!")) {
      Result += Name == "!llvm.dbg.cu" ? "" : Line;
    } else if (!Code.starts_with("#dbg_") &&
               !Code.contains("void @llvm.dbg.")) {
      auto [Before, After] = Line.split(" !dbg !");
      Result += After.empty() ? Before : Before.rtrim(',');
      Result += After.drop_while(isDigit);
    }
    Result += '\n';
  }
  return Result;
}

static ModuleOrError readText(StringRef Bytes, LLVMContext &Context) {
  std::string Text = withoutDebugInfo(Bytes);
  blankUntypedAttributes(Text);
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Text), SMLoc());
  SMDiagnostic Problem;
  auto M = std::make_unique<Module>("", Context);
  if (!LLParser(Text, Sources, Problem, M.get(), nullptr, Context)
           .Run(/*UpgradeDebugInfo=*/false, fixDataLayout))
    return M;

  std::string Where = formatv("line {0}, column {1}: {2}", Problem.getLineNo(),
                              Problem.getColumnNo() + 1, Problem.getMessage());
  if (containsAny(Bytes, {"target triple", "@dx.op.", "!dx.", "\ndefine "}) ||
      Bytes.starts_with("define "))
    return createStringError(Where);
  if (looksLikeHLSL(Bytes))
    return createStringError("this seems to be HLSL source; compile it with "
                             "clang and then dxil-lower");
  return createStringError("this seems to be text, but not LLVM IR or DXIL (" +
                           Where + ")");
}

static ModuleOrError readByKind(StringRef Bytes, LLVMContext &Context) {
  if (Bytes.trim().empty())
    return createStringError(
        "the file is empty; expected a container, or DXIL as bitcode or text");
  file_magic Magic = identify_magic(Bytes);
  if (Magic == file_magic::bitcode)
    return readBitcode(Bytes, Context);
  if (Magic == file_magic::spirv_object)
    return createStringError("this seems to be SPIR-V, not DXIL");
  if (Bytes.starts_with("\xFF\xFE") || Bytes.starts_with("\xFE\xFF"))
    return createStringError("this seems to be UTF-16 text; save it as UTF-8");
  // DXC ends its disassembly with a null character on some hosts.
  StringRef Text = Bytes.rtrim('\0');
  if (Text.empty() || Text.contains('\0'))
    return createStringError(
        "this seems to be binary data, but not a container or bitcode");
  Text.consume_front("\xEF\xBB\xBF");
  return readText(Text, Context);
}

static Error checkIsDXIL(const Module &M) {
  const std::string &Triple = M.getTargetTriple().str();
  if (!Triple.empty() && !M.getTargetTriple().isDXIL())
    return createStringError("this seems to be LLVM IR for '" + Triple +
                             "', not DXIL");
  if (!M.getNamedMetadata(spec::kDxilShaderModelMDName))
    return createStringError(
        Triple.empty()
            ? "this seems to be LLVM IR with no target, not DXIL"
            : "this seems to be LLVM IR that has not been lowered to DXIL (it "
              "has no !dx.shaderModel); run dxil-lower on it");
  std::string Report;
  raw_string_ostream OS(Report);
  bool BrokenDebugInfo = false;
  if (verifyModule(M, &OS, &BrokenDebugInfo))
    return createStringError("not valid LLVM IR: " +
                             StringRef(Report).split('\n').first);
  return Error::success();
}

static Error inconsistent(const Twine &What) {
  return createStringError("inconsistent container: " + What);
}

/// Compares the registers that the PSV0 part lists with those of the module.
static Error checkBindings(StringRef State, const records::Resources &All) {
  DataExtractor Data(State, /*IsLittleEndian=*/true, /*AddressSize=*/4);
  DataExtractor::Cursor At(0);
  Data.skip(At, Data.getU32(At));
  uint32_t Count = Data.getU32(At);
  uint32_t Stride = Count ? Data.getU32(At) : 16;
  bool Agrees = Stride >= 16;
  uint64_t Seen = 0;
  for (dxil::ResourceClass Class : container::BindingOrder)
    for (const records::Resource &R : All[Class]) {
      if (++Seen > Count || !Agrees)
        break;
      Data.skip(At, 4);
      for (uint32_t Word : {R.Space, R.LowerBound, R.upperBound()})
        Agrees &= Data.getU32(At) == Word;
      Data.skip(At, Stride - 16);
    }
  if (errorToBool(At.takeError()))
    return createStringError("damaged container: its PSV0 part ends too soon");
  if (!Agrees || Seen != Count)
    return inconsistent("its PSV0 part and its module list other resources");
  return Error::success();
}

static Error checkAgrees(const ContainerView &View, const Module &M) {
  std::vector<records::EntryPoint> Entries;
  ShaderTarget Target;
  VersionTuple Version;
  if (Error E = records::readEntryPoints(M).moveInto(Entries))
    return E;
  if (Error E = getModuleTarget(M).moveInto(Target))
    return E;
  if (Error E =
          records::readVersion(M, spec::kDxilVersionMDName).moveInto(Version))
    return E;
  if (View.Model != Target.Model)
    return inconsistent(
        formatv("its header says shader model {0}.{1}, but its module {2}.{3}",
                +View.Model.Major, +View.Model.Minor, +Target.Model.Major,
                +Target.Model.Minor));
  if (View.Stage != Target.Stage)
    return inconsistent("its header and its module name different stages");
  if (View.DXILVersion != Version)
    return inconsistent("its header says DXIL " +
                        View.DXILVersion.getAsString() + ", but its module " +
                        Version.getAsString());
  if (auto Part = View.findPart(spec::FeatureInfoPart);
      Part && !Entries.empty()) {
    uint64_t Stored = support::endian::read64le(Part->data());
    uint64_t Needed = getFeatureBits(Entries[0].Flags);
    // Later releases may give meanings to the other bits.
    if ((Stored ^ Needed) & (getFeatureBits(~uint64_t(0)) |
                             getFeatureBits(ShaderFlag::LowPrecision)))
      return inconsistent(formatv(
          "its SFI0 part is {0:x}, but its module's flags call for {1:x}",
          Stored, Needed));
  }
  std::optional<StringRef> State =
      View.findPart(spec::PipelineStateValidationPart);
  if (!State)
    return Error::success();
  Expected<records::Resources> All = records::readResources(M);
  return All ? checkBindings(*State, *All) : All.takeError();
}

ModuleOrError dxilgen::readDXILModule(StringRef Bytes, LLVMContext &Context) {
  std::optional<ContainerView> View;
  if (Bytes.starts_with(spec::ContainerPart))
    if (Error E = readContainer(Bytes).moveInto(View))
      return E;
  ModuleOrError M = readByKind(View ? View->Bitcode : Bytes, Context);
  if (!M)
    return M;
  if (Error E = checkIsDXIL(**M))
    return E;
  if (Error E = View ? checkAgrees(*View, **M) : Error::success())
    return E;
  return M;
}
