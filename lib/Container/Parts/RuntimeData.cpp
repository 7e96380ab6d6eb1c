// RDAT: a library's resources and functions.

#include "Analysis/Needs.h"
#include "Parts.h"
#include "RuntimeTables.h"
#include "dxilgen/IR/OpViews.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace dxilgen::container {
namespace {

using spec::valueOf;
using ListsByFunction = DenseMap<const Function *, SmallSetVector<uint32_t, 4>>;

enum ResourceField { ResourceName = 6, NumResourceFields = 8 };
enum FunctionField {
  FunctionName,
  PlainName,
  UsedResources,
  Imports,
  NumFunctionFields = 11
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

static ListsByFunction addResources(RuntimeTableWriter &Out,
                                    const ModuleInfo &Info) {
  ListsByFunction Used;
  for (const ResourceRecord &R : Info.Resources.all()) {
    const ResourceBinding &B = R.Binding;
    uint32_t Number = Out.record(Section::ResourceTable,
                                 {valueOf(R.Class), valueOf(R.Kind), B.ID,
                                  B.Space, B.LowerBound, B.getUpperBound(),
                                  Out.string(R.Name), getFlags(R)});
    if (isa<GlobalVariable>(R.Symbol))
      forEachUsingFunction(*R.Symbol,
                           [&](const Function &F) { Used[&F].insert(Number); });
  }
  return Used;
}

static ListsByFunction addImports(RuntimeTableWriter &Out, const Module &M) {
  ListsByFunction Used;
  for (const Function &Import : M)
    if (Import.isDeclaration() && !Import.isIntrinsic() &&
        !isOpFunction(Import))
      forEachUsingFunction(Import, [&](const Function &F) {
        Used[&F].insert(Out.string(Import.getName()));
      });
  return Used;
}

static StringRef demangle(StringRef Name) {
  return Name.consume_front("\01?") ? Name.split('@').first : Name;
}

/// Records for stages other than nodes are a preview.
static bool hasStageRecords(const ModuleInfo &Info) {
  return Info.hasValidator(spec::kDxilReleasedMinor + 1) &&
         (Info.Target.Model > LastReleasedModel || Info.Validator->empty());
}

static void addEntryFields(RuntimeTableWriter &Out, const EntryPoint *Entry,
                           const ModuleInfo &Info, const FunctionNeeds &Needs,
                           uint32_t SharedBytes, Words &Fields) {
  uint32_t Flags = 0, Record = NoReference;
  WaveSize Wave = Entry ? Entry->Wave.value_or(WaveSize()) : WaveSize();
  if (Entry && Entry->Stage == ShaderStage::Node) {
    Record = addNodeRecord(Out, *Entry, SharedBytes, Flags);
  } else if (Entry && hasStageRecords(Info)) {
    if (Needs.Flags & spec::maskOf(spec::ShaderFlagBit::ViewID))
      Flags = valueOf(spec::DxilShaderFlags::UsesViewID);
    Record = addStageRecord(Out, *Entry, SharedBytes, Flags);
  }
  Fields.append(
      {packBytes(Wave.Least, std::max(Wave.Least, Wave.Greatest)) | Flags << 16,
       Record});
}

Expected<Buffer> writeRuntimeData(const Module &M, const ModuleInfo &Info,
                                  const OperationTable &Table) {
  Expected<NeedsMap> AllNeeds = computeNeeds(M, Info, Table);
  if (!AllNeeds)
    return AllNeeds.takeError();
  DenseMap<const Function *, uint32_t> SharedBytes =
      computeSharedBytes(M, Info);
  DenseMap<const Function *, const EntryPoint *> Entries;
  for (const EntryPoint &Entry : Info.Entries)
    Entries[Entry.Function] = &Entry;

  RuntimeTableWriter Out(/*SharesRecords=*/Info.hasValidator(7));
  ListsByFunction Resources = addResources(Out, Info),
                  Imported = addImports(Out, M);
  for (const Function &F : M) {
    if (F.isDeclaration())
      continue;
    auto List = [&](ListsByFunction &All) {
      return All[&F].empty() ? NoReference : Out.array(All[&F].getArrayRef());
    };
    const EntryPoint *Entry = Entries.lookup(&F);
    const FunctionNeeds &Needs = (*AllNeeds)[&F];
    uint32_t Stage = valueOf(Entry ? Entry->Stage : ShaderStage::Library);
    uint64_t Features = getFunctionFeatures(Needs.Flags);
    Words Fields{Out.string(F.getName()),
                 Out.string(demangle(F.getName())),
                 List(Resources),
                 List(Imported),
                 Stage,
                 Entry ? Entry->PayloadSize.value_or(0) : 0,
                 Entry ? Entry->AttributeSize.value_or(0) : 0,
                 Lo_32(Features),
                 Hi_32(Features),
                 Needs.Stages,
                 Stage << 16 | Needs.Model.Major << 4 | Needs.Model.Minor};
    if (Info.hasValidator(8))
      addEntryFields(Out, Entry, Info, Needs, SharedBytes.lookup(&F), Fields);
    Out.record(Section::FunctionTable, Fields);
  }
  if (Info.hasValidator(4))
    for (const Subobject &S : Info.Subobjects)
      addSubobject(Out, S);
  return Out.finish();
}

Error checkRuntimeData(StringRef Part) {
  RuntimeTableReader Tables(Part);
  auto Resources = Tables.records(Section::ResourceTable, NumResourceFields);
  for (ArrayRef<ulittle32_t> R : Resources)
    Tables.string(R[ResourceName]);
  // Many functions may share one long array.
  DenseSet<uint32_t> Seen[2];
  for (ArrayRef<ulittle32_t> F :
       Tables.records(Section::FunctionTable, NumFunctionFields)) {
    Tables.string(F[FunctionName]);
    Tables.string(F[PlainName]);
    if (F[UsedResources] < NoReference - 1 &&
        Seen[0].insert(F[UsedResources]).second)
      for (uint32_t Number : Tables.array(F[UsedResources]))
        if (Number >= Resources.size())
          Tables.In.fail("has a function that uses resource " + Twine(Number) +
                         " of " + Twine(Resources.size()));
    if (F[Imports] < NoReference - 1 && Seen[1].insert(F[Imports]).second)
      for (uint32_t Name : Tables.array(F[Imports]))
        Tables.string(Name);
  }
  if (Error E = Tables.In.takeError())
    return E;
  return readSubobjects(Part).takeError();
}

std::string compareRuntimeData(StringRef Part, StringRef Wanted) {
  if (Part == Wanted)
    return "";
  RuntimeTableReader A(Part), B(Wanted);
  for (auto [Found, Made] :
       zip(A.records(Section::FunctionTable, NumFunctionFields),
           B.records(Section::FunctionTable, NumFunctionFields)))
    if (Found != Made)
      return "and its module differ in the function '" +
             printable(B.string(Made[PlainName])) + "'";
  for (auto [Type, Bytes] : B.Sections)
    if (A.Sections[Type] != Bytes)
      return std::string("and its module differ in the ") + spec::getName(Type);
  return "holds more than its module calls for";
}

} // namespace dxilgen::container
