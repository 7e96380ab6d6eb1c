// Reads a module from a container, bitcode or text, and holds a container to
// it.

#include "Format.h"
#include "Module/Internal.h"
#include "Support/Assembly.h"
#include "Support/Text.h"
#include "dxilgen/Analysis/ShaderFlags.h"
#include "dxilgen/Container/Reader.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/FormatVariadic.h"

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
    return diagnose(DiagID::Damaged,
                    "cannot read the bitcode: " + toString(std::move(E)));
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

static ModuleOrError readByKind(StringRef Bytes, LLVMContext &Context) {
  if (identifyFile(Bytes) == FileKind::Bitcode)
    return readBitcode(Bytes, Context);
  std::string Text = Bytes.str();
  if (Error E = decodeText(Text))
    return E;
  if (FileKind Kind = identifyFile(Text); !isText(Kind))
    return refuseFile(Kind,
                      "; expected a container, or DXIL as bitcode or text");
  Text = withoutDebugInfo(StringRef(Text).rtrim('\0'));
  blankUntypedAttributes(Text);
  return parseAssemblyText(Text, Context, fixDataLayout);
}

static Error checkIsDXIL(const Module &M) {
  const std::string &Triple = M.getTargetTriple().str();
  if (!Triple.empty() && !M.getTargetTriple().isDXIL())
    return diagnose(DiagID::FileKind,
                    "this seems to be LLVM IR for '" + Triple + "', not DXIL");
  if (findFinishedMetadata(M).empty())
    return diagnose(
        DiagID::FileKind,
        Triple.empty()
            ? "this seems to be LLVM IR with no target, not DXIL"
            : "this seems to be LLVM IR that has not been lowered to DXIL (it "
              "has no !dx.shaderModel); run dxil-lower on it");
  std::string Report;
  raw_string_ostream OS(Report);
  bool BrokenDebugInfo = false;
  if (verifyModule(M, &OS, &BrokenDebugInfo))
    return diagnose(DiagID::InvalidIR, "not valid LLVM IR: " +
                                           StringRef(Report).split('\n').first);
  return Error::success();
}

static Error inconsistent(const Twine &What) {
  return diagnose(DiagID::Damaged, "inconsistent container: " + What);
}

/// Compares the registers that the PSV0 part lists with those of the module.
static Error checkBindings(StringRef State, const ResourceRecords &All) {
  DataExtractor Data(State, /*IsLittleEndian=*/true, /*AddressSize=*/4);
  DataExtractor::Cursor At(0);
  Data.skip(At, Data.getU32(At));
  uint32_t Count = Data.getU32(At);
  uint32_t Stride = Count ? Data.getU32(At) : 16;
  bool Agrees = Stride >= 16;
  uint64_t Seen = 0;
  for (dxil::ResourceClass Class : container::BindingOrder)
    for (const ResourceRecord &R : All[Class]) {
      if (++Seen > Count || !Agrees)
        break;
      Data.skip(At, 4);
      for (uint32_t Word :
           {R.Binding.Space, R.Binding.LowerBound, R.Binding.getUpperBound()})
        Agrees &= Data.getU32(At) == Word;
      Data.skip(At, Stride - 16);
    }
  if (errorToBool(At.takeError()))
    return diagnose(DiagID::Damaged,
                    "damaged container: its PSV0 part ends too soon");
  if (!Agrees || Seen != Count)
    return inconsistent("its PSV0 part and its module list other resources");
  return Error::success();
}

static Error checkAgrees(const ContainerView &View, const Module &M) {
  Expected<ModuleInfo> Info = readModuleInfo(M);
  if (!Info)
    return Info.takeError();
  ShaderTarget Target = Info->Target;
  VersionTuple Version = Info->Version;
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
  if (auto Part = View.findPart(spec::FeatureInfoPart)) {
    uint64_t Stored = support::endian::read64le(Part->data());
    uint64_t Needed = getFeatureBits(Info->Flags);
    // Later releases may give meanings to the other bits.
    if ((Stored ^ Needed) & (getFeatureBits(~uint64_t(0)) |
                             getFeatureBits(ShaderFlag::LowPrecision)))
      return inconsistent(formatv(
          "its SFI0 part is {0:x}, but its module's flags call for {1:x}",
          Stored, Needed));
  }
  std::optional<StringRef> State =
      View.findPart(spec::PipelineStateValidationPart);
  return State ? checkBindings(*State, Info->Resources) : Error::success();
}

ModuleOrError dxilgen::readDXILModule(StringRef Bytes, LLVMContext &Context) {
  std::optional<ContainerView> View;
  if (identifyFile(Bytes) == FileKind::Container)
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
