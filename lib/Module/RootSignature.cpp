// LLVM writes root signatures. Its reader trusts their offsets, so this has
// one.

#include "RootSignature.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Frontend/HLSL/RootSignatureMetadata.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/DataExtractor.h"

using namespace llvm;
using namespace dxilgen;
using dxbc::RootParameterType;
using dxil::ResourceClass;

namespace {

class Parser {
public:
  explicit Parser(ArrayRef<uint8_t> Bytes)
      : Data(Bytes, /*IsLittleEndian=*/true, /*AddressSize=*/4),
        ItemsLeft(Bytes.size() / sizeof(uint32_t)) {}

  Expected<RootSignature> parse() {
    uint64_t At = 0;
    Root.Version = word(At);
    if (Root.Version < 1 || Root.Version > 3)
      fail("has the unknown version number " + Twine(Root.Version));
    list(At, Root.Parameters, &Parser::parameter);
    list(At, Root.Samplers, &Parser::sampler);
    Root.Flags = word(At);
    if (!Problem.empty())
      return diagnose(DiagID::RootSignature, "the root signature " + Problem);
    return std::move(Root);
  }

private:
  void fail(const Twine &Cause) {
    if (Problem.empty())
      Problem = Cause.str();
  }

  uint32_t word(uint64_t &At) {
    if (!Data.isValidOffsetForDataOfSize(At, sizeof(uint32_t)))
      fail("refers to byte " + Twine(At) + ", but has " + Twine(Data.size()));
    return Data.getU32(&At);
  }
  template <typename... T> void words(uint64_t &At, T &...Fields) {
    ((Fields = bit_cast<T>(word(At))), ...);
  }

  /// A count and the offset of the first item.
  template <typename T>
  void list(uint64_t &At, std::vector<T> &Items,
            T (Parser::*Read)(uint64_t &)) {
    uint32_t Count = word(At);
    uint64_t Item = word(At);
    // Tables that share their ranges could ask for any amount of memory.
    if (Count > ItemsLeft)
      return fail("lists more items than its bytes can hold");
    ItemsLeft -= Count;
    while (Count-- && Problem.empty())
      Items.push_back((this->*Read)(Item));
  }

  RootSignature::Range range(uint64_t &At) {
    RootSignature::Range R;
    uint32_t Type = word(At);
    if (!dxbc::isValidRangeType(Type))
      fail("has a range of the unknown type " + Twine(Type));
    R.Class = ResourceClass(Type);
    words(At, R.Count, R.Register, R.Space);
    R.Flags = Root.Version > 1 ? word(At) : 0;
    R.Offset = word(At);
    return R;
  }

  RootSignature::Parameter parameter(uint64_t &At) {
    RootSignature::Parameter P;
    words(At, P.Type, P.Visibility);
    uint64_t Body = word(At);
    if (!dxbc::isValidParameterType(uint32_t(P.Type)))
      fail("has a parameter of the unknown type " + Twine(uint32_t(P.Type)));
    if (P.isTable()) {
      list(Body, P.Ranges, &Parser::range);
      return P;
    }
    RootSignature::Range &R = P.Ranges.emplace_back();
    R.Class = P.Type == RootParameterType::SRV   ? ResourceClass::SRV
              : P.Type == RootParameterType::UAV ? ResourceClass::UAV
                                                 : ResourceClass::CBuffer;
    words(Body, R.Register, R.Space);
    if (P.Type == RootParameterType::Constants32Bit)
      P.NumConstants = word(Body);
    else if (Root.Version > 1)
      R.Flags = word(Body);
    return P;
  }

  mcdxbc::StaticSampler sampler(uint64_t &At) {
    mcdxbc::StaticSampler S;
    words(At, S.Filter, S.AddressU, S.AddressV, S.AddressW, S.MipLODBias,
          S.MaxAnisotropy, S.ComparisonFunc, S.BorderColor, S.MinLOD, S.MaxLOD,
          S.ShaderRegister, S.RegisterSpace, S.ShaderVisibility);
    S.Flags = Root.Version > 2 ? word(At) : 0;
    return S;
  }

  DataExtractor Data;
  size_t ItemsLeft;
  RootSignature Root;
  std::string Problem;
};

} // namespace

Expected<RootSignature> dxilgen::parseRootSignature(ArrayRef<uint8_t> Bytes) {
  return Parser(Bytes).parse();
}

RootParameterType dxilgen::getDescriptorType(ResourceClass Class) {
  return Class == ResourceClass::SRV   ? RootParameterType::SRV
         : Class == ResourceClass::UAV ? RootParameterType::UAV
                                       : RootParameterType::CBV;
}

static std::vector<uint8_t> toBytes(mcdxbc::RootSignatureDesc &Root) {
  // LLVM's writer trusts this.
  Root.RootParameterOffset = Root.computeRootParametersOffset();
  SmallString<256> Text;
  raw_svector_ostream OS(Text);
  Root.write(OS);
  return {Text.begin(), Text.end()};
}

std::vector<uint8_t> dxilgen::writeRootSignature(const RootSignature &Root) {
  mcdxbc::RootSignatureDesc Out;
  Out.Version = Root.Version;
  Out.Flags = Root.Flags;
  Out.StaticSamplers.assign(Root.Samplers.begin(), Root.Samplers.end());
  for (const RootSignature::Parameter &P : Root.Parameters) {
    auto Add = [&](auto Body) {
      Out.ParametersContainer.addParameter(P.Type, P.Visibility, Body);
    };
    mcdxbc::DescriptorTable Table;
    for (const RootSignature::Range &R : P.Ranges)
      if (P.isTable())
        Table.Ranges.push_back(
            {R.Class, R.Count, R.Register, R.Space, R.Flags, R.Offset});
      else if (P.Type == RootParameterType::Constants32Bit)
        Add(mcdxbc::RootConstants{R.Register, R.Space, P.NumConstants});
      else
        Add(mcdxbc::RootDescriptor{R.Register, R.Space, R.Flags});
    if (P.isTable())
      Add(Table);
  }
  return toBytes(Out);
}

/// LLVM's parser crashes on elements that are not a name and then numbers, with
/// ranges of the same form after a table's visibility.
static bool isWellFormed(const Metadata *Element, bool InTable = false) {
  auto *Tuple = dyn_cast_if_present<MDTuple>(Element);
  if (!Tuple || Tuple->getNumOperands() < 2 ||
      !isa_and_present<MDString>(Tuple->getOperand(0)))
    return false;
  bool IsTable = !InTable && Tuple->getOperand(0).equalsStr("DescriptorTable");
  for (unsigned I = 1; I != Tuple->getNumOperands(); ++I) {
    const Metadata *Field = Tuple->getOperand(I);
    if (IsTable && I > 1) {
      if (!isWellFormed(Field, true))
        return false;
      continue;
    }
    auto *Number = mdconst::dyn_extract_or_null<Constant>(Field);
    if (!isa_and_present<ConstantInt, ConstantFP>(Number) ||
        !(Number->getType()->isIntegerTy(32) || Number->getType()->isFloatTy()))
      return false;
  }
  return true;
}

static Error serializeRootSignature(const RootSignatureSource &Source,
                                    std::vector<uint8_t> &Bytes) {
  if (Source.Version != 1 && Source.Version != 2)
    return createStringError(
        "the validator accepts only versions 1.0 and 1.1 (numbers 1 and 2), "
        "not number " +
        Twine(Source.Version));
  for (auto [I, Element] : enumerate(Source.Elements->operands())) {
    if (!isWellFormed(Element))
      return createStringError("element " + Twine(I) + " is malformed");
    // LLVM's parser checks the whole table again for each range.
    constexpr unsigned MaxRanges = 4096, Header = 2;
    if (cast<MDTuple>(Element)->getNumOperands() > Header + MaxRanges)
      return createStringError("element " + Twine(I) +
                               " has too many ranges; the limit is " +
                               Twine(MaxRanges));
  }
  Expected<mcdxbc::RootSignatureDesc> Root =
      hlsl::rootsig::MetadataParser(Source.Elements)
          .ParseRootSignature(Source.Version);
  if (!Root)
    return Root.takeError();
  Bytes = toBytes(*Root);
  return Error::success();
}

Error dxilgen::serializeRootSignatures(ModuleInfo &Info) {
  DenseMap<const Function *, std::vector<uint8_t> *> Places;
  for (EntryPoint &Entry : Info.Entries)
    Places[Entry.Function] =
        Info.isLibrary() ? &Entry.RootSignature : &Info.RootSignature;
  for (const RootSignatureSource &Source :
       std::exchange(Info.RootSignatures, {})) {
    std::vector<uint8_t> *Bytes = Places.lookup(Source.Function);
    if (!Bytes)
      continue;
    StringRef Name = Source.Function->getName();
    if (!Bytes->empty())
      return diagnose(DiagID::RootSignature,
                      "'" + Name + "' has two root signatures");
    if (Error E = serializeRootSignature(Source, *Bytes)) {
      // LLVM's parser gives a line for each fault.
      std::string Faults = toString(std::move(E));
      return diagnose(DiagID::RootSignature,
                      "in the root signature of '" + Name +
                          "': " + join(split(Faults, '\n'), "; "));
    }
  }
  return Error::success();
}
