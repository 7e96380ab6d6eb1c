// Checks each parameter and sampler, and then the registers of them all.

#include "dxilgen/Core/Module/RootBindings.h"
#include "dxilgen/Core/Support/Ranges.h"
#include <bit>
#include <cmath>
#include <tuple>

namespace dxilgen {

using namespace code;
using spec::ResourceClass;
using spec::ShaderVisibility;
using spec::valueOf;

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
static Failure fail(const char *Format, const Values &...Arguments) {
  return refuse(DiagID::RootSignature, Format, Arguments...);
}

static Fault checkPlace(ShaderVisibility Visibility, uint32_t Space) {
  if (!spec::isCase(Visibility))
    return fail("its visibility {0} is unknown", uint32_t(Visibility));
  if (Space >= 0xFFFFFFF0)
    return fail("space {0:x} is reserved; use one below 0xfffffff0", Space);
  return {};
}

/// Slots of a table and registers are both numbered in 32 bits.
static constexpr uint64_t NumPlaces = uint64_t(1) << 32;

/// A range promises at most one thing of its descriptors, and one of its data.
static bool goTogether(const RootRange &R) {
  using Flag = spec::DescriptorRangeFlags;
  uint32_t OfData = R.Flags & (valueOf(Flag::DataVolatile) |
                               valueOf(Flag::DataStaticWhileSetAtExecute) |
                               valueOf(Flag::DataStatic));
  return spec::isCase(Flag(R.Flags)) && std::popcount(R.Flags ^ OfData) <= 1 &&
         std::popcount(OfData) <= (R.Class != ResourceClass::Sampler) &&
         R.Flags !=
             (valueOf(Flag::DescriptorsVolatile) | valueOf(Flag::DataStatic));
}

/// What a range must be, wherever it stands.
static Fault checkRange(const RootRange &R, size_t Number, uint32_t Version) {
  if (!R.Count)
    return fail("range {0} has no descriptors", Number);
  if (R.Count != RootRange::Open && R.Count > NumPlaces - R.Register)
    return fail("range {0} runs past the last slot or register", Number);
  if (Version > 1 && !goTogether(R))
    return fail("range {0} has the flags {1:x}, which do not go together",
                Number, R.Flags);
  return {};
}

/// Counts down the slots from each range to the end of the table. An unbounded
/// range takes them all.
static Fault checkSlots(Span<RootRange> Ranges) {
  uint64_t Left = NumPlaces;
  for (auto [I, R] : enumerate(Ranges)) {
    if (R.Offset != RootRange::Open)
      Left = NumPlaces - R.Offset;
    if (!Left)
      return fail("range {0} cannot be appended, since the range before takes "
                  "the table's last slot; give it an offset",
                  I);
    uint64_t Taken = R.Count == RootRange::Open ? Left : R.Count;
    if (Taken > Left)
      return fail("range {0} runs past the last slot or register", I);
    Left -= Taken;
  }
  return {};
}

static Fault checkTable(const RootSignature &Root, Span<RootRange> Ranges) {
  if (Ranges.empty())
    return fail("a descriptor table needs a range");
  // A table lies in one heap.
  if (size_t Samplers =
          countWith(Ranges, &RootRange::Class, ResourceClass::Sampler);
      Samplers && Samplers != Ranges.size())
    return fail("samplers need a descriptor table of their own");
  for (auto [I, R] : enumerate(Ranges))
    if (Fault E = checkRange(R, I, Root.Version))
      return E;
  return checkSlots(Ranges);
}

static Fault checkParameter(const RootSignature &Root,
                            const RootSignature::Parameter &P) {
  for (const RootRange &R : P.Ranges)
    if (Fault E = checkPlace(P.Visibility, R.Space))
      return E;
  if (P.isTable())
    return checkTable(Root, P.Ranges);
  uint32_t Flags = P.Ranges[0].Flags;
  if (Flags && (!spec::isCase(spec::RootDescriptorFlags(Flags)) ||
                !std::has_single_bit(Flags)))
    return fail("its flags {0:x} do not go together", Flags);
  return {};
}

static Fault checkSampler(const RootSignature::Sampler &S) {
  using spec::isCase;
  // The comparison counts only if the filter makes one.
  bool Compares =
      std::string_view(spec::getName(S.Filter)).starts_with("Comparison");
  const std::pair<bool, const char *> Conditions[] = {
      {isCase(S.Filter), "filter"},
      {isCase(S.AddressU) && isCase(S.AddressV) && isCase(S.AddressW),
       "address mode"},
      {S.MipLODBias >= spec::kMinMipLodBias &&
           S.MipLODBias <= spec::kMaxMipLodBias,
       "bias"},
      {S.MaxAnisotropy <= RootSignature::Sampler().MaxAnisotropy, "anisotropy"},
      {!Compares || isCase(S.Comparison), "comparison"},
      {!std::isnan(S.MinLOD) && !std::isnan(S.MaxLOD), "level of detail"}};
  for (auto [Holds, What] : Conditions)
    if (!Holds)
      return fail("its {0} is out of range", What);
  return checkPlace(S.Visibility, S.Space);
}

static std::vector<Bound> sortRegisters(const RootSignature &Root) {
  std::vector<Bound> All;
  for (const RootSignature::Parameter &P : Root.Parameters)
    for (const RootRange &R : P.Ranges)
      All.push_back(
          {R.Class, R.Space, R.Register,
           R.Count == RootRange::Open ? UINT32_MAX : R.Register + (R.Count - 1),
           P.Visibility, !P.isTable()});
  for (const RootSignature::Sampler &S : Root.Samplers)
    All.push_back({ResourceClass::Sampler, S.Space, S.Register, S.Register,
                   S.Visibility});
  sortBy(All, [](const Bound &R) {
    return std::tuple(R.start(), R.Last, R.Visibility, R.IsInRoot);
  });
  return All;
}

static Fault checkOverlaps(Span<Bound> Sorted) {
  std::array<const Bound *, unsigned(ShaderVisibility::Mesh) + 1> Previous{};
  for (const Bound &R : Sorted) {
    for (const Bound *P : Previous)
      if (P && P->Class == R.Class && P->Space == R.Space &&
          P->Last >= R.First &&
          (P->Visibility == R.Visibility ||
           P->Visibility == ShaderVisibility::All ||
           R.Visibility == ShaderVisibility::All))
        return fail("register {0}{1} of space{2} is bound twice",
                    getRegisterLetter(R.Class), R.First, R.Space);
    Previous[unsigned(R.Visibility)] = &R;
  }
  return {};
}

Fault checkRootSignature(const RootSignature &Root) {
  if (Root.Version > RootSignature::Version11)
    return fail("the validator accepts only versions 1.0 and 1.1");
  if (!spec::isCase(spec::RootFlags(Root.Flags)))
    return fail("its flags {0:x} are not all known", Root.Flags);
  for (auto [I, P] : enumerate(Root.Parameters))
    if (Fault E = checkParameter(Root, P))
      return std::move(*E).after(format("parameter {0}: ", I));
  for (auto [I, S] : enumerate(Root.Samplers))
    if (Fault E = checkSampler(S))
      return std::move(*E).after(format("static sampler {0}: ", I));
  return checkOverlaps(sortRegisters(Root));
}

static Result<RootSignature> parseAndCheck(Span<uint8_t> Bytes) {
  Result<RootSignature> Root = parseRootSignature(Bytes);
  if (Root)
    if (Fault E = checkRootSignature(*Root))
      return E;
  return Root;
}

Fault checkRootSignature(Span<uint8_t> Bytes) {
  return parseAndCheck(Bytes).takeFault();
}

static Fault checkBinds(Span<Bound> Sorted, const ResourceRecord &R,
                        std::string_view Stages) {
  const Bound *After = std::partition_point(
      Sorted.begin(), Sorted.end(), [&](const Bound &Candidate) {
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
  const spec::BindingType *Type = spec::findBindingType(R.Class, R.Kind);
  if (Found->IsInRoot && (!Type || !Type->FitsRootDescriptor || R.HasCounter))
    return fail("{0} needs a descriptor table: a root descriptor cannot be "
                "typed or have a counter",
                R.describe());
  return {};
}

static Fault checkCovers(const ModuleInfo &Info) {
  Result<RootSignature> Root = parseAndCheck(Info.RootSignature);
  if (!Root)
    return Root.takeFault();
  // A visibility and a flag are named for each stage that has them.
  const char *Stage = getStageName(Info.Target.Stage);
  ShaderVisibility Own = ShaderVisibility::All;
  for (const EnumCase &Each : spec::getEnumInfo(Own).Cases)
    if (equalsIgnoringCase(Each.Name, Stage))
      Own = ShaderVisibility(Each.Value);
  std::vector<Bound> Visible = sortRegisters(*Root);
  std::erase_if(Visible, [&](const Bound &R) {
    return R.Visibility != ShaderVisibility::All && R.Visibility != Own;
  });
  std::string Denial = format("Deny{0}ShaderRootAccess", spec::getName(Own));
  bool IsDenied = anyOf(
      spec::getEnumInfo(spec::RootFlags()).Cases, [&](const EnumCase &Flag) {
        return Flag.Name == Denial && Root->Flags & Flag.Value;
      });
  std::string Stages = format(
      Own == ShaderVisibility::All ? "all stages" : "{0} shaders", Stage);
  for (const ResourceRecord &R : Info.Resources.all()) {
    if (IsDenied)
      return fail("the shader uses {0}, but the flag {1} is set", R.describe(),
                  Denial);
    if (Fault E = checkBinds(Visible, R, Stages))
      return E;
  }
  return {};
}

Fault checkRootBindings(const ModuleInfo &Info) {
  if (Info.RootSignature.empty())
    return {};
  if (Info.isLibrary() || Info.Entries.empty())
    return checkRootSignature(Info.RootSignature);
  if (Fault E = checkCovers(Info))
    return std::move(*E).after(
        format("in the root signature of '{0}': ", Info.Entries[0].Name));
  return {};
}

std::vector<bool> findBoundResources(Span<uint8_t> RootSignature,
                                     Span<ResourceRecord> Resources) {
  std::vector<bool> IsBound(Resources.size());
  Result<dxilgen::RootSignature> Root = parseRootSignature(RootSignature);
  if (!Root)
    return IsBound;
  const std::vector<Bound> All = sortRegisters(*Root);
  for (const EnumCase &Stage : spec::getEnumInfo(ShaderVisibility()).Cases) {
    std::vector<Bound> Visible = All;
    std::erase_if(Visible, [&](const Bound &R) {
      return R.Visibility != ShaderVisibility(Stage.Value);
    });
    for (auto [I, R] : enumerate(Resources))
      IsBound[I] = IsBound[I] || !checkBinds(Visible, R, "");
  }
  return IsBound;
}

Fault checkRootSize(const RootSignature &Root) {
  constexpr uint64_t MaxWords = 64;
  uint64_t Words = 0;
  for (const RootSignature::Parameter &P : Root.Parameters)
    Words += P.isTable() ? 1
             : P.Type == spec::RootParameterType::Constants32Bit
                 ? P.NumConstants
                 : 2;
  if (Words <= MaxWords ||
      Root.Flags & uint32_t(spec::RootFlags::LocalRootSignature))
    return {};
  return fail("the root signature takes {0} words, and Direct3D allows {1}: "
              "a constant or a table takes one, and a root descriptor two",
              Words, MaxWords);
}

Fault checkRuntimeDemands(const ModuleInfo &Info) {
  std::vector<Span<uint8_t>> All;
  if (!Info.RootSignature.empty())
    All.emplace_back(Info.RootSignature);
  for (const Subobject &S : Info.Subobjects)
    if (S.Kind == spec::SubobjectKind::GlobalRootSignature)
      All.push_back(S.RootSignature);
  // Which functions of a library each one serves is the application's choice.
  std::optional<uint32_t> Flags;
  for (Span<uint8_t> Bytes : All) {
    Result<RootSignature> Root = parseRootSignature(Bytes);
    if (!Root)
      continue;
    if (Fault E = checkRootSize(*Root))
      return E;
    Flags = Flags.value_or(0) | Root->Flags;
  }
  using Use = spec::ShaderFlagBit;
  for (auto [Indexes, Allows, Heap, Word] :
       {std::tuple(Use::ResourceDescriptorHeapIndexing,
                   spec::RootFlags::CBVSRVUAVHeapDirectlyIndexed, "resource",
                   "CBV_SRV_UAV"),
        {Use::SamplerDescriptorHeapIndexing,
         spec::RootFlags::SamplerHeapDirectlyIndexed, "sampler", "SAMPLER"}})
    if (Flags && Info.Flags & spec::maskOf(Indexes) &&
        !(*Flags & uint32_t(Allows)))
      return fail("the shader indexes the {0} heap, so its root signature "
                  "needs the flag {1}_HEAP_DIRECTLY_INDEXED",
                  Heap, Word);
  return {};
}

} // namespace dxilgen
