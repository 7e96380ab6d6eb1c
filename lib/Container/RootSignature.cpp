#include "RootSignature.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Frontend/HLSL/RootSignatureMetadata.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using dxbc::RootParameterType;
using dxbc::ShaderVisibility;
using dxil::ResourceClass;
using dxil::ResourceKind;

namespace dxilgen::container {
namespace {

/// Registers that a root signature binds.
struct Range {
  ResourceClass Class;
  uint32_t Space, First, Last;
  ShaderVisibility Visibility;
  bool IsRootDescriptor = false;

  auto start() const { return std::tuple(Class, Space, First); }
};

} // namespace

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

static Expected<mcdxbc::RootSignatureDesc>
parse(const RootSignatureSource &Source) {
  MDTuple *Elements = Source.Elements;
  uint32_t Number = Source.Version;
  if (Number != 1 && Number != 2)
    return diagnose(
        DiagID::RootSignature,
        "the validator accepts only versions 1.0 and 1.1 (numbers 1 and 2), "
        "not number " +
            Twine(Number));
  for (auto [I, Element] : enumerate(Elements->operands()))
    if (!isWellFormed(Element))
      return diagnose(DiagID::RootSignature,
                      "element " + Twine(I) + " is malformed");
  return hlsl::rootsig::MetadataParser(Elements).ParseRootSignature(Number);
}

static std::vector<Range> sortedRanges(const mcdxbc::RootSignatureDesc &Root) {
  std::vector<Range> Ranges;
  const mcdxbc::RootParametersContainer &Parameters = Root.ParametersContainer;
  for (const mcdxbc::RootParameterInfo &P : Parameters) {
    auto AddOne = [&](ResourceClass Class, const auto &Where) {
      Ranges.push_back({Class, Where.RegisterSpace, Where.ShaderRegister,
                        Where.ShaderRegister, P.Visibility,
                        Class != ResourceClass::CBuffer});
    };
    if (P.Type == RootParameterType::Constants32Bit)
      AddOne(ResourceClass::CBuffer, Parameters.getConstant(P.Location));
    else if (P.Type != RootParameterType::DescriptorTable)
      AddOne(P.Type == RootParameterType::SRV   ? ResourceClass::SRV
             : P.Type == RootParameterType::UAV ? ResourceClass::UAV
                                                : ResourceClass::CBuffer,
             Parameters.getRootDescriptor(P.Location));
    else
      for (const auto &R : Parameters.getDescriptorTable(P.Location))
        Ranges.push_back({R.RangeType, R.RegisterSpace, R.BaseShaderRegister,
                          R.NumDescriptors == UINT32_MAX
                              ? UINT32_MAX
                              : R.BaseShaderRegister + (R.NumDescriptors - 1),
                          P.Visibility});
  }
  for (const mcdxbc::StaticSampler &S : Root.StaticSamplers)
    Ranges.push_back({ResourceClass::Sampler, S.RegisterSpace, S.ShaderRegister,
                      S.ShaderRegister, S.ShaderVisibility});
  llvm::sort(Ranges, [](const Range &A, const Range &B) {
    return A.start() < B.start();
  });
  return Ranges;
}

static Error checkOverlaps(ArrayRef<Range> Sorted) {
  std::array<const Range *, unsigned(ShaderVisibility::Mesh) + 1> Previous{};
  for (const Range &R : Sorted) {
    for (const Range *P : Previous)
      if (P && P->Class == R.Class && P->Space == R.Space &&
          P->Last >= R.First &&
          (P->Visibility == R.Visibility ||
           P->Visibility == ShaderVisibility::All ||
           R.Visibility == ShaderVisibility::All))
        return diagnose(DiagID::RootSignature,
                        formatv("register {0}{1} of space{2} is bound twice",
                                "tubs"[unsigned(R.Class)], R.First, R.Space));
    Previous[unsigned(R.Visibility)] = &R;
  }
  return Error::success();
}

static Error checkBinds(ArrayRef<Range> Sorted, const ResourceRecord &R) {
  const Range *After = partition_point(Sorted, [&](const Range &Candidate) {
    return Candidate.start() <=
           std::tuple(R.Class, R.Binding.Space, R.Binding.LowerBound);
  });
  const Range *Found = After == Sorted.begin() ? nullptr : After - 1;
  // An unbounded array needs only its first register.
  uint32_t Last = R.Binding.getUpperBound() == UINT32_MAX
                      ? R.Binding.LowerBound
                      : R.Binding.getUpperBound();
  if (!Found || Found->Class != R.Class || Found->Space != R.Binding.Space ||
      Found->Last < Last)
    return diagnose(DiagID::RootSignature,
                    R.describe() + " is not bound in full by one range that is "
                                   "visible to all stages");
  bool IsPlainBuffer =
      R.Kind == ResourceKind::RawBuffer ||
      R.Kind == ResourceKind::RTAccelerationStructure ||
      (R.Kind == ResourceKind::StructuredBuffer && !R.HasCounter);
  if (Found->IsRootDescriptor && !IsPlainBuffer)
    return diagnose(DiagID::RootSignature,
                    R.describe() +
                        " needs a descriptor table: a root descriptor "
                        "cannot be typed or have a counter");
  return Error::success();
}

static Error checkAndWrite(const RootSignatureSource &Source,
                           const ResourceRecords &Used, raw_ostream &OS) {
  Expected<mcdxbc::RootSignatureDesc> Root = parse(Source);
  if (!Root)
    return Root.takeError();
  std::vector<Range> Ranges = sortedRanges(*Root);
  if (Error E = checkOverlaps(Ranges))
    return E;
  erase_if(Ranges, [](const Range &R) {
    return R.Visibility != ShaderVisibility::All;
  });
  for (const std::vector<ResourceRecord> &OfClass : Used.ByClass)
    for (const ResourceRecord &R : OfClass)
      if (Error E = checkBinds(Ranges, R))
        return E;
  // LLVM's parser leaves this at zero, and its writer trusts it.
  Root->RootParameterOffset = Root->computeRootParametersOffset();
  Root->write(OS);
  return Error::success();
}

Error writeRootSignature(const ModuleInfo &Info, raw_ostream &OS) {
  const Function &Entry = *Info.Entries[0].Function;
  const RootSignatureSource *Own = nullptr;
  for (const RootSignatureSource &Source : Info.RootSignatures)
    if (Source.Function == &Entry && std::exchange(Own, &Source))
      return diagnose(DiagID::RootSignature,
                      "'" + Entry.getName() + "' has two root signatures");
  if (Error E =
          Own ? checkAndWrite(*Own, Info.Resources, OS) : Error::success()) {
    // LLVM's parser gives a line for each fault.
    std::string Faults = toString(std::move(E));
    return diagnose(DiagID::RootSignature,
                    "in the root signature of '" + Entry.getName() +
                        "': " + join(split(Faults, '\n'), "; "));
  }
  return Error::success();
}

} // namespace dxilgen::container
