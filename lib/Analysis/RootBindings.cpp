// Checks each parameter and sampler, and then the registers of them all.

#include "RootBindings.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/Frontend/HLSL/RootSignatureValidations.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace llvm;
using namespace dxilgen;
using namespace llvm::hlsl::rootsig;
using dxbc::ShaderVisibility;
using dxil::ResourceClass;
using Range = RootSignature::Range;

namespace {

/// Registers that a root signature binds.
struct Bound {
  ResourceClass Class;
  uint32_t Space, First, Last;
  ShaderVisibility Visibility;
  bool IsInRoot = false;

  auto start() const { return std::tuple(Class, Space, First); }
};

} // namespace

template <typename... Values>
static Error fail(const char *Format, const Values &...Arguments) {
  return diagnose(DiagID::RootSignature, formatv(Format, Arguments...));
}

static Error checkPlace(ShaderVisibility Visibility, uint32_t Space) {
  if (!dxbc::isValidShaderVisibility(uint32_t(Visibility)))
    return fail("its visibility {0} is unknown", uint32_t(Visibility));
  if (!verifyRegisterSpace(Space))
    return fail("space {0:x} is reserved; use one below 0xfffffff0", Space);
  return Error::success();
}

/// Slots of a table and registers are both numbered in 32 bits.
static constexpr uint64_t NumPlaces = uint64_t(1) << 32;

/// What a range must be, wherever it stands.
static Error checkRange(const Range &R, size_t Number, uint32_t Version) {
  if (!R.Count)
    return fail("range {0} has no descriptors", Number);
  if (R.Count != Range::Open && R.Count > NumPlaces - R.Register)
    return fail("range {0} runs past the last slot or register", Number);
  if (Version > 1 &&
      (!dxbc::isValidDescriptorRangeFlags(R.Flags) ||
       !verifyDescriptorRangeFlag(Version, R.Class,
                                  dxbc::DescriptorRangeFlags(R.Flags))))
    return fail("range {0} has the flags {1:x}, which do not go together",
                Number, R.Flags);
  return Error::success();
}

/// Counts down the slots from each range to the end of the table. An unbounded
/// range takes them all.
static Error checkSlots(ArrayRef<Range> Ranges) {
  uint64_t Left = NumPlaces;
  for (auto [I, R] : enumerate(Ranges)) {
    if (R.Offset != Range::Open)
      Left = NumPlaces - R.Offset;
    if (!Left)
      return fail("range {0} cannot be appended, since the range before takes "
                  "the table's last slot; give it an offset",
                  I);
    uint64_t Taken = R.Count == Range::Open ? Left : R.Count;
    if (Taken > Left)
      return fail("range {0} runs past the last slot or register", I);
    Left -= Taken;
  }
  return Error::success();
}

static Error checkTable(const RootSignature &Root, ArrayRef<Range> Ranges) {
  if (Ranges.empty())
    return fail("a descriptor table needs a range");
  // A table lies in one heap.
  if (!all_equal(map_range(Ranges, [](const Range &R) {
        return R.Class == ResourceClass::Sampler;
      })))
    return fail("samplers need a descriptor table of their own");
  for (auto [I, R] : enumerate(Ranges))
    if (Error E = checkRange(R, I, Root.Version))
      return E;
  return checkSlots(Ranges);
}

static Error checkParameter(const RootSignature &Root,
                            const RootSignature::Parameter &P) {
  for (const Range &R : P.Ranges)
    if (Error E = checkPlace(P.Visibility, R.Space))
      return E;
  if (P.isTable())
    return checkTable(Root, P.Ranges);
  uint32_t Flags = P.Ranges[0].Flags;
  if (Flags &&
      (!dxbc::isValidRootDesciptorFlags(Flags) || !has_single_bit(Flags)))
    return fail("its flags {0:x} do not go together", Flags);
  return Error::success();
}

static Error checkSampler(const mcdxbc::StaticSampler &S) {
  auto IsAddress = [](auto Mode) {
    return dxbc::isValidAddress(uint32_t(Mode));
  };
  // The comparison counts only if the filter makes one.
  bool Compares = enumToStringRef(S.Filter, dxbc::getSamplerFilters())
                      .starts_with("Comparison");
  const std::pair<bool, const char *> Conditions[] = {
      {dxbc::isValidSamplerFilter(uint32_t(S.Filter)), "filter"},
      {IsAddress(S.AddressU) && IsAddress(S.AddressV) && IsAddress(S.AddressW),
       "address mode"},
      {verifyMipLODBias(S.MipLODBias), "bias"},
      {verifyMaxAnisotropy(S.MaxAnisotropy), "anisotropy"},
      {!Compares || dxbc::isValidComparisonFunc(uint32_t(S.ComparisonFunc)),
       "comparison"},
      {verifyLOD(S.MinLOD) && verifyLOD(S.MaxLOD), "level of detail"}};
  for (auto [Holds, What] : Conditions)
    if (!Holds)
      return fail("its {0} is out of range", What);
  return checkPlace(S.ShaderVisibility, S.RegisterSpace);
}

static std::vector<Bound> sortRegisters(const RootSignature &Root) {
  std::vector<Bound> All;
  for (const RootSignature::Parameter &P : Root.Parameters)
    for (const Range &R : P.Ranges)
      All.push_back(
          {R.Class, R.Space, R.Register,
           R.Count == Range::Open ? UINT32_MAX : R.Register + (R.Count - 1),
           P.Visibility, !P.isTable()});
  for (const mcdxbc::StaticSampler &S : Root.Samplers)
    All.push_back({ResourceClass::Sampler, S.RegisterSpace, S.ShaderRegister,
                   S.ShaderRegister, S.ShaderVisibility});
  llvm::sort(All, [](const Bound &A, const Bound &B) {
    return A.start() < B.start();
  });
  return All;
}

static Error checkOverlaps(ArrayRef<Bound> Sorted) {
  std::array<const Bound *, unsigned(ShaderVisibility::Mesh) + 1> Previous{};
  for (const Bound &R : Sorted) {
    for (const Bound *P : Previous)
      if (P && P->Class == R.Class && P->Space == R.Space &&
          P->Last >= R.First &&
          (P->Visibility == R.Visibility ||
           P->Visibility == ShaderVisibility::All ||
           R.Visibility == ShaderVisibility::All))
        return fail("register {0}{1} of space{2} is bound twice",
                    "tubs"[unsigned(R.Class)], R.First, R.Space);
    Previous[unsigned(R.Visibility)] = &R;
  }
  return Error::success();
}

Error dxilgen::checkRootSignature(const RootSignature &Root) {
  if (Root.Version > RootSignature::Version11)
    return fail("the validator accepts only versions 1.0 and 1.1");
  if (!verifyRootFlag(Root.Flags))
    return fail("its flags {0:x} are not all known", Root.Flags);
  for (auto [I, P] : enumerate(Root.Parameters))
    if (Error E = checkParameter(Root, P))
      return locate(std::move(E), {}, "parameter " + Twine(I) + ": ");
  for (auto [I, S] : enumerate(Root.Samplers))
    if (Error E = checkSampler(S))
      return locate(std::move(E), {}, "static sampler " + Twine(I) + ": ");
  return checkOverlaps(sortRegisters(Root));
}

static Expected<RootSignature> parseAndCheck(ArrayRef<uint8_t> Bytes) {
  Expected<RootSignature> Root = parseRootSignature(Bytes);
  if (Root)
    if (Error E = checkRootSignature(*Root))
      return E;
  return Root;
}

Error dxilgen::checkRootSignature(ArrayRef<uint8_t> Bytes) {
  return parseAndCheck(Bytes).takeError();
}

static Error checkBinds(ArrayRef<Bound> Sorted, const ResourceRecord &R,
                        StringRef Stages) {
  const Bound *After = partition_point(Sorted, [&](const Bound &Candidate) {
    return Candidate.start() <=
           std::tuple(R.Class, R.Binding.Space, R.Binding.LowerBound);
  });
  const Bound *Found = After == Sorted.begin() ? nullptr : After - 1;
  // An unbounded array needs only its first register.
  uint32_t Last = R.Binding.getUpperBound() == UINT32_MAX
                      ? R.Binding.LowerBound
                      : R.Binding.getUpperBound();
  if (!Found || Found->Class != R.Class || Found->Space != R.Binding.Space ||
      Found->Last < Last)
    return fail("{0} is not bound in full by one range that is visible to {1}",
                R.describe(), Stages);
  const spec::BindingType *Type = spec::findBindingType(
      spec::ResourceClass(R.Class), spec::ResourceKind(R.Kind));
  if (Found->IsInRoot && (!Type || !Type->FitsRootDescriptor || R.HasCounter))
    return fail("{0} needs a descriptor table: a root descriptor cannot be "
                "typed or have a counter",
                R.describe());
  return Error::success();
}

static Error checkCovers(const ModuleInfo &Info) {
  Expected<RootSignature> Root = parseAndCheck(Info.RootSignature);
  if (!Root)
    return Root.takeError();
  // A visibility and a flag are named for each stage that has them.
  EnumEntry<ShaderVisibility> Own{"", ShaderVisibility::All};
  for (const auto &Each : dxbc::getShaderVisibility())
    if (Each.Name.equals_insensitive(getStageName(Info.Target.Stage)))
      Own = Each;
  std::vector<Bound> Visible = sortRegisters(*Root);
  erase_if(Visible, [&](const Bound &R) {
    return R.Visibility != ShaderVisibility::All && R.Visibility != Own.Value;
  });
  std::string Denial = ("Deny" + Own.Name + "ShaderRootAccess").str();
  bool IsDenied = any_of(dxbc::getRootFlags(), [&](const auto &Flag) {
    return Flag.Name == Denial && Root->Flags & uint32_t(Flag.Value);
  });
  std::string Stages =
      Own.Name.empty() ? "all stages" : Own.Name.lower() + " shaders";
  for (const ResourceRecord &R : Info.Resources.all()) {
    if (IsDenied)
      return fail("the shader uses {0}, but the flag {1} is set", R.describe(),
                  Denial);
    if (Error E = checkBinds(Visible, R, Stages))
      return E;
  }
  return Error::success();
}

Error dxilgen::checkRootBindings(const ModuleInfo &Info) {
  if (Info.RootSignature.empty() || Info.isLibrary() || Info.Entries.empty())
    return Error::success();
  return locate(checkCovers(Info), {},
                "in the root signature of '" +
                    Info.Entries[0].Function->getName() + "': ");
}

Error dxilgen::checkRootSize(const RootSignature &Root) {
  constexpr uint64_t MaxWords = 64;
  uint64_t Words = 0;
  for (const RootSignature::Parameter &P : Root.Parameters)
    Words += P.isTable() ? 1
             : P.Type == dxbc::RootParameterType::Constants32Bit
                 ? P.NumConstants
                 : 2;
  if (Words <= MaxWords ||
      Root.Flags & uint32_t(dxbc::RootFlags::LocalRootSignature))
    return Error::success();
  return fail("the root signature takes {0} words, and Direct3D allows {1}: "
              "a constant or a table takes one, and a root descriptor two",
              Words, MaxWords);
}

Error dxilgen::checkRuntimeDemands(const ModuleInfo &Info) {
  SmallVector<ArrayRef<uint8_t>, 1> All{Info.RootSignature};
  for (const Subobject &S : Info.Subobjects)
    if (S.Kind == spec::SubobjectKind::GlobalRootSignature)
      All.push_back(S.RootSignature);
  // Which functions of a library each one serves is the application's choice.
  std::optional<uint32_t> Flags;
  for (ArrayRef<uint8_t> Bytes : All) {
    std::optional<RootSignature> Root =
        expectedToOptional(parseRootSignature(Bytes));
    if (!Root)
      continue;
    if (Error E = checkRootSize(*Root))
      return E;
    Flags = Flags.value_or(0) | Root->Flags;
  }
  using Use = spec::ShaderFlagBit;
  for (auto [Indexes, Allows, Heap, Word] :
       {std::tuple(Use::ResourceDescriptorHeapIndexing,
                   dxbc::RootFlags::CBVSRVUAVHeapDirectlyIndexed, "resource",
                   "CBV_SRV_UAV"),
        {Use::SamplerDescriptorHeapIndexing,
         dxbc::RootFlags::SamplerHeapDirectlyIndexed, "sampler", "SAMPLER"}})
    if (Flags && Info.Flags & spec::maskOf(Indexes) &&
        !(*Flags & uint32_t(Allows)))
      return fail("the shader indexes the {0} heap, so its root signature "
                  "needs the flag {1}_HEAP_DIRECTLY_INDEXED",
                  Heap, Word);
  return Error::success();
}
