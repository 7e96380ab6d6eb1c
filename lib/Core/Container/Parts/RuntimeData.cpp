// RDAT: a library's resources and functions.

#include "Parts.h"
#include "RuntimeTables.h"
#include "dxilgen/Core/Analysis/Requirements.h"
#include "dxilgen/Core/Analysis/ShaderFlags.h"

namespace dxilgen::code::parts {
namespace {

using spec::valueOf;
using ListsByFunction = std::map<FunctionId, Words>;

enum ResourceField { ResourceName = 6, NumResourceFields = 8 };
enum FunctionField {
  FunctionName,
  PlainName,
  UsedResources,
  Imports,
  LowFeatures = 7,
  HighFeatures,
  Target = 10,
  NumFunctionFields
};

} // namespace

static uint32_t getFlags(const ResourceRecord &R) {
  using Flag = spec::DxilResourceFlag;
  return R.GloballyCoherent * valueOf(Flag::UAVGloballyCoherent) |
         R.HasCounter * valueOf(Flag::UAVCounter) |
         R.RasterizerOrdered * valueOf(Flag::UAVRasterizerOrderedView) |
         R.Has64BitAtomics * valueOf(Flag::Atomics64Use) |
         R.ReorderCoherent * valueOf(Flag::UAVReorderCoherent);
}

/// By their positions in ResourceRecords::all().
static ListsByFunction findUsedResources(const ShaderView &S) {
  ListsByFunction Used;
  uint32_t Position = 0;
  for (const ResourceRecord &R : S.Info.Resources.all()) {
    for (FunctionId F : S.reach().findUsers(S.M.findVariable(R.Symbol)))
      Used[F].push_back(Position);
    ++Position;
  }
  return Used;
}

static ListsByFunction addImports(RuntimeTableWriter &Out,
                                  const ShaderView &S) {
  ListsByFunction Used;
  for (FunctionId Id : S.M.Functions.ids())
    if (const Function &Import = S.M.Functions[Id];
        !Import.IsDefined && !Import.isIntrinsic() && !isOpFunction(Import))
      for (FunctionId F : S.reach().findUsers(Id))
        Used[F].push_back(Out.string(Import.Name));
  return Used;
}

/// Records for stages other than nodes are a preview.
static bool hasStageRecords(const ModuleInfo &Info) {
  return Info.hasValidator(spec::kDxilReleasedMinor + 1) &&
         (Info.Target.Model > LastReleasedModel || Info.Validator->empty());
}

static void addEntryFields(RuntimeTableWriter &Out, const EntryPoint *Entry,
                           const ModuleInfo &Info,
                           const FunctionRequirements &Required,
                           uint32_t SharedBytes, Words &Fields) {
  uint32_t Flags = 0, Record = NoReference;
  WaveSize Wave = Entry ? Entry->Wave.value_or(WaveSize()) : WaveSize();
  if (Entry && Entry->Stage == ShaderStage::Node) {
    Record = addNodeRecord(Out, *Entry, SharedBytes, Flags);
  } else if (Entry && hasStageRecords(Info)) {
    if (Required.Flags & spec::maskOf(spec::ShaderFlagBit::ViewID))
      Flags = valueOf(spec::DxilShaderFlags::UsesViewID);
    Record = addStageRecord(Out, *Entry, SharedBytes, Flags);
  }
  Fields.push_back(packBytes(Wave.Least, std::max(Wave.Least, Wave.Greatest)) |
                   Flags << 16);
  Fields.push_back(Record);
}

Result<std::string> writeRuntimeData(const ShaderView &S) {
  const ModuleInfo &Info = S.Info;
  auto AllRequirements = computeRequirements(S);
  if (!AllRequirements)
    return AllRequirements.takeFault();
  Pool<FunctionId, uint32_t> SharedBytes = computeSharedBytes(S);
  std::map<FunctionId, const EntryPoint *> Entries;
  for (const EntryPoint &Entry : Info.Entries)
    Entries[Entry.Function] = &Entry;

  RuntimeTableWriter Out(/*SharesRecords=*/Info.hasValidator(7));
  for (const ResourceRecord &R : Info.Resources.all()) {
    const ResourceBinding &B = R.Binding;
    Out.record(Section::ResourceTable,
               {valueOf(R.Class), valueOf(R.Kind), B.ID, B.Space, B.LowerBound,
                B.getUpperBound(), Out.string(R.Name), getFlags(R)});
  }
  ListsByFunction Resources = findUsedResources(S),
                  Imported = addImports(Out, S);
  for (FunctionId Id : S.M.Functions.ids()) {
    const Function &F = S.M.Functions[Id];
    if (!F.IsDefined)
      continue;
    auto List = [&](ListsByFunction &All) {
      return All[Id].empty() ? NoReference : Out.array(All[Id]);
    };
    const EntryPoint *Entry = Entries[Id];
    const FunctionRequirements &Required = (*AllRequirements)[Id];
    uint32_t Stage = valueOf(Entry ? Entry->Stage : ShaderStage::Library);
    uint64_t Features = getFunctionFeatures(Required.Flags);
    Words Fields{Out.string(F.Name),
                 Out.string(unmangle(F.Name)),
                 List(Resources),
                 List(Imported),
                 Stage,
                 Entry ? Entry->PayloadSize.value_or(0) : 0,
                 Entry ? Entry->AttributeSize.value_or(0) : 0,
                 uint32_t(Features),
                 uint32_t(Features >> 32),
                 Required.Stages,
                 Stage << 16 | Required.Model.Major << 4 |
                     Required.Model.Minor};
    if (Info.hasValidator(8))
      addEntryFields(Out, Entry, Info, Required, SharedBytes[Id], Fields);
    Out.record(Section::FunctionTable, Fields);
  }
  if (Info.hasValidator(4))
    for (const Subobject &Each : Info.Subobjects)
      addSubobject(Out, Each);
  return Out.finish();
}

static Result<std::vector<ExportedFunction>>
readFunctions(std::string_view Part) {
  RuntimeTableReader Tables(Part);
  auto Resources = Tables.records(Section::ResourceTable, NumResourceFields);
  for (Span<Word> R : Resources)
    Tables.string(R[ResourceName]);
  std::vector<ExportedFunction> All;
  for (Span<Word> F :
       Tables.records(Section::FunctionTable, NumFunctionFields)) {
    ExportedFunction &Own = All.emplace_back();
    Own.Name = Tables.string(F[FunctionName]);
    Own.Model = {uint8_t(F[Target] >> 4 & 15), uint8_t(F[Target] & 15)};
    Own.Features =
        (uint64_t(F[HighFeatures]) << 32 | F[LowFeatures]) &
        ~(getFunctionFeatures(UINT64_MAX) ^ getFeatureBits(UINT64_MAX));
    append(Own.Resources, Tables.array(F[UsedResources]));
    for (uint32_t Number : Own.Resources)
      if (Number >= Resources.size())
        Tables.In.fail("has a function that uses resource {0} of {1}", Number,
                       Resources.size());
    Tables.string(F[PlainName]);
    for (uint32_t Name : Tables.array(F[Imports]))
      Tables.string(Name);
  }
  if (Tables.In.Problem)
    return Tables.In.Problem;
  return All;
}

Fault checkRuntimeData(std::string_view Part) {
  Fault Found = readFunctions(Part).takeFault();
  return Found ? Found : readSubobjects(Part).takeFault();
}

std::string compareRuntimeData(std::string_view Part, std::string_view Wanted) {
  if (Part == Wanted)
    return "";
  RuntimeTableReader A(Part), B(Wanted);
  auto Found = A.records(Section::FunctionTable, NumFunctionFields),
       Made = B.records(Section::FunctionTable, NumFunctionFields);
  if (auto [Theirs, Ours] =
          std::mismatch(Found.begin(), Found.end(), Made.begin(), Made.end());
      Theirs != Found.end() && Ours != Made.end())
    return format("and its module differ in the function '{0}'",
                  escape(B.string((*Ours)[PlainName])));
  for (auto [Type, Bytes] : B.Sections)
    if (A.Sections[Type] != Bytes)
      return std::string("and its module differ in the ") + spec::getName(Type);
  return "holds more than its module calls for";
}

} // namespace dxilgen::code::parts

namespace dxilgen::code {

std::string_view unmangle(std::string_view Name) {
  return consumeFront(Name, "\01?") ? takeUntil(Name, '@') : Name;
}

Result<std::vector<ExportedFunction>> listExports(const ShaderView &S) {
  std::vector<ExportedFunction> All;
  if (!S.Info.isLibrary())
    return All;
  auto Required = computeRequirements(S);
  if (!Required)
    return Required.takeFault();
  parts::ListsByFunction Resources = parts::findUsedResources(S);
  for (FunctionId Id : S.M.Functions.ids())
    if (const Function &F = S.M.Functions[Id]; F.IsDefined && !F.isLocal())
      All.push_back({F.Name, (*Required)[Id].Model,
                     getFeatureBits((*Required)[Id].Flags),
                     std::move(Resources[Id])});
  return All;
}

Result<std::vector<ExportedFunction>> readExports(const ContainerView &View) {
  std::optional<std::string_view> Part = View.find(spec::RuntimeDataPart);
  return Part ? parts::readFunctions(*Part) : std::vector<ExportedFunction>();
}

} // namespace dxilgen::code
