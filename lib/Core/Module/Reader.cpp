// Reads each kind of named metadata, and checks what its format cannot say.

#include "TupleReader.h"
#include "dxilgen/Core/Calls/Calls.h"
#include "dxilgen/Core/Module/Signatures.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen::code {

using namespace schema;
using spec::ResourceKind;
using spec::RuleID;

namespace {

class InfoReader {
public:
  InfoReader(const Module &M, const InfoOptions &Options)
      : M(M), Options(Options), Found{M} {}

  Result<ModuleInfo> read();

private:
  enum class Form { List, Single };
  /// Gives \p Map a reader for each record.
  void readEach(const char *Name, Form Wanted,
                const std::function<void(TupleReader &)> &Map);
  /// Turns a problem into the failure, if that is the first. The arguments are
  /// for format(), and name the place.
  template <typename... Values> void check(const Values &...Place) {
    if (!Found.empty() && !Failed)
      Failed = refuse(DiagID::Metadata, "malformed {0}: {1}", format(Place...),
                      Found.Problem)
                   .breaking(Found.Rule);
  }
  /// Turns the failure into an objection, and says whether there was one.
  bool tolerate(std::optional<RuleID> Rule);
  void object(RuleID Rule, std::string_view Cause);
  void requireBody(TupleReader &F, FunctionId Given, const char *What) const;

  void readModuleFlags();
  Fault readTarget();
  void readResources(TupleReader &Lists);
  void readResource(MetadataId MD, ResourceClass Class, unsigned Position,
                    ResourceRecord &R);
  void checkWaveTags(TupleReader &Properties);
  void readEntry(MetadataId Node, bool IsFirst);
  void readFrontEndRecords();
  void readPlainRecords();
  void readAnnotations();

  const Module &M;
  const InfoOptions &Options;
  ReadState Found;
  Fault Failed;
  ModuleInfo Info;
};

} // namespace

void InfoReader::readEach(const char *Name, Form Wanted,
                          const std::function<void(TupleReader &)> &Map) {
  Span<MetadataId> Nodes = M.findNamed(Name);
  for (MetadataId Node : Nodes) {
    TupleReader F(Node, "a record", Found);
    F.require(Wanted == Form::List || Nodes.size() == 1,
              "the number of records", "1");
    if (Found.empty())
      Map(F);
  }
  check("!{0}", Name);
}

bool InfoReader::tolerate(std::optional<RuleID> Rule) {
  if (!Failed)
    return false;
  Failed->Rule = Rule;
  if (Options.Objections)
    Options.Objections->push_back(*Failed);
  Failed.reset();
  Found.Problem.clear();
  return true;
}

void InfoReader::object(RuleID Rule, std::string_view Cause) {
  // Every record may share one faulty tuple.
  constexpr size_t Enough = 100;
  if (Options.Objections && Options.Objections->size() < Enough)
    Options.Objections->push_back(refuse(DiagID::Rule, Cause).breaking(Rule));
}

void InfoReader::requireBody(TupleReader &F, FunctionId Given,
                             const char *What) const {
  F.require(!Options.NeedsBodies || !Given || M.Functions[Given].IsDefined,
            What, "defined in the module");
}

void InfoReader::readModuleFlags() {
  using Bit = spec::ShaderFlagBit;
  for (MetadataId Flag : M.findNamed(ModuleFlagsName)) {
    Span<MetadataId> Fields = M.Metadata.operands(Flag);
    if (Fields.size() != 3 ||
        !M.findInteger(M.Metadata.constant(Fields[2])).value_or(0))
      continue;
    std::string_view Name = M.Metadata.text(Fields[1]);
    Info.Flags |=
        Name == "dx.disable_optimizations" ? maskOf(Bit::DisableOptimizations)
        : Name == "dx.allresourcesbound"   ? maskOf(Bit::AllResourcesBound)
                                           : 0;
    Info.ResourcesMayAlias |= Name == "dx.resmayalias";
  }
}

Fault InfoReader::readTarget() {
  if (M.findNamed(spec::kDxilShaderModelMDName).empty())
    return refuse(
        DiagID::Target,
        "the target triple is dxil-ms-dx, but !dx.shaderModel is missing");
  ProfileRecord R;
  readEach(spec::kDxilShaderModelMDName, Form::Single,
           [&](TupleReader &F) { map(F, R); });
  return Failed
             ? Failed
             : parseProfile(R.Profile, R.Major, R.Minor).moveInto(Info.Target);
}

void InfoReader::readResource(MetadataId MD, ResourceClass Class,
                              unsigned Position, ResourceRecord &R) {
  R.Class = Class;
  R.Kind = Class == ResourceClass::CBuffer ? ResourceKind::CBuffer
                                           : ResourceKind::Sampler;
  TupleReader F(MD, "the record", Found);
  map(F, R);
  F.require(R.Symbol && R.getDeclared(M), "the symbol", "a pointer");
  const ResourceBinding &B = R.Binding;
  F.require(B.ID == Position, "the ID", "its position",
            RuleID::MetaDenseResIDs);
  F.require(!B.Size || B.getUpperBound() >= B.LowerBound ||
                B.LowerBound == UINT32_MAX,
            "the range", "a run of registers that exist");
  constexpr uint64_t Views =
      spec::maskOf(ResourceClass::SRV) | spec::maskOf(ResourceClass::UAV);
  F.require(!(spec::maskOf(Class) & Views) || getShape(R.Kind).Classes & Views,
            "the kind", "one of its class", RuleID::SmInvalidResourceKind);
}

void InfoReader::readResources(TupleReader &Lists) {
  Lists.require(Lists.count() == Info.Resources.ByClass.size(), "its content",
                "four lists");
  for (auto [Class, Records] : enumerate(Info.Resources.ByClass)) {
    if (!Lists.at(Class))
      continue;
    TupleReader List(Lists.at(Class), "a list", Found);
    for (unsigned I = 0; I != List.count() && Found.empty(); ++I) {
      readResource(List.at(I), ResourceClass(Class), I, Records.emplace_back());
      check("{0} {1} of !dx.resources", getClassName(ResourceClass(Class)), I);
    }
  }
}

/// An entry point keeps one wave size, and not the tag that it came from.
void InfoReader::checkWaveTags(TupleReader &Properties) {
  bool IsSecond = false;
  Properties.forEachTag([&](uint32_t Tag, MetadataId MD) {
    bool IsRange = Tag == valueOf(spec::EntryTag::RangedWaveSize);
    if (!IsRange && Tag != valueOf(spec::EntryTag::WaveSize))
      return;
    if (std::exchange(IsSecond, true))
      object(RuleID::SmWaveSizeTagDuplicate,
             "an entry point has two wave sizes; keep one");
    if (IsRange && !Info.hasModel(8))
      object(RuleID::SmWaveSizeRangeNeedsSM68Plus,
             "a range of wave sizes (tag 23) needs shader model 6.8");
    if (!IsRange && (!Info.hasModel(6) || Info.hasModel(8)))
      object(RuleID::SmWaveSizeNeedsSM66or67,
             "a single wave size (tag 11) is for shader models 6.6 and 6.7; "
             "later ones take a range (tag 23)");
    Span<MetadataId> Sizes = M.Metadata.operands(MD);
    if (Sizes.size() != (IsRange ? 3 : 1))
      object(IsRange ? RuleID::SmWaveSizeRangeExpectsThreeParams
                     : RuleID::SmWaveSizeExpectsOneParam,
             format("this tag of wave sizes needs a list of {0}",
                    IsRange ? 3 : 1));
    else if (!allOf(Sizes, [&](MetadataId Size) {
               return M.findInteger(M.Metadata.constant(Size)).has_value();
             }))
      object(RuleID::SmWaveSizeNeedsConstantOperands,
             "a wave size must be an integer");
  });
}

void InfoReader::readEntry(MetadataId Node, bool IsFirst) {
  EntryRecord R;
  TupleReader F(Node, "the record", Found);
  F.spend(sizeof R);
  F.group(spec::EntryPointField::Properties, "the property list",
          [&](TupleReader &T) { checkWaveTags(T); });
  map(F, R);
  F.require(R.Stage.value_or(ShaderStage()) <= ShaderStage::Node,
            "the shader kind", "known");
  requireBody(F, R.Entry.Function, "the function");
  if (R.Entry.Hull)
    requireBody(F, R.Entry.Hull->PatchConstantFunction, "the patch function");
  if (IsFirst) {
    Span<MetadataId> Resources = M.findNamed(spec::kDxilResourcesMDName);
    Info.Flags = std::exchange(R.Entry.Flags, 0);
    Info.AutoBindingSpace = std::exchange(R.Entry.AutoBindingSpace, {});
    Info.EntryNamesResources = Resources.empty()
                                   ? !R.Resources
                                   : M.Metadata.operands(R.Resources) ==
                                         M.Metadata.operands(Resources[0]);
    if (!Options.Target)
      Info.Target.Native16Bit =
          Info.hasFlag(spec::ShaderFlagBit::UseNativeLowPrecision);
  }
  R.Entry.Stage = R.Stage.value_or(Info.Target.Stage);
  if (R.Entry.Function)
    Info.Entries.push_back(std::move(R.Entry));
  else if (!R.Entry.Others.empty() && Options.Objections && IsFirst)
    Options.Objections->push_back(
        refuse(DiagID::Rule,
               "the library's own record in !dx.entryPoints has the unknown "
               "tag {0}; remove it",
               R.Entry.Others[0].first));
}

/// The record of a function that was deleted starts with null.
void InfoReader::readFrontEndRecords() {
  readEach(RootSignaturesName, Form::List, [&](TupleReader &F) {
    if (F.count() && !F.at(0))
      return;
    map(F, Info.RootSignatures.emplace_back());
    requireBody(F, Info.RootSignatures.back().Function, "the function");
  });
  readEach(SignaturesName, Form::List, [&](TupleReader &F) {
    if ((F.count() && !F.at(0)) || !F.spend(sizeof(EntryPoint)))
      return;
    EntryPoint &Source = Info.EntrySources.emplace_back();
    F.field(0, Source.Function, "the function");
    for (auto [I, Kind] : enumerate(SignatureKinds)) {
      std::vector<SourceElement> Elements;
      F.field(1 + I, Elements, "a signature");
      append(Source[Kind], Elements);
    }
  });
  readEach(NodesName, Form::List, [&](TupleReader &F) {
    if ((F.count() && !F.at(0)) || !F.spend(sizeof(EntryPoint)))
      return;
    EntryRecord R;
    R.Entry.Stage = ShaderStage::Node;
    F.size(2);
    F.field(0, R.Entry.Function, "the function");
    F.group(1, "the property list", [&](TupleReader &T) {
      mapNode(T, R);
      T.rest(R.Entry.Others);
    });
    F.require(R.Entry.Others.empty(), "each tag", "one of a node's");
    Info.EntrySources.push_back(std::move(R.Entry));
  });
}

void InfoReader::readPlainRecords() {
  readEach(spec::kDxilVersionMDName, Form::Single,
           [&](TupleReader &F) { map(F, Info.Version); });
  readEach(spec::kDxilValidatorVersionMDName, Form::Single,
           [&](TupleReader &F) { map(F, Info.Validator.emplace()); });
  readEach(spec::kDxilRootSignatureMDName, Form::Single, [&](TupleReader &F) {
    F.array(0, Info.RootSignature, "its content");
  });
  readEach(spec::kDxilViewIdStateMDName, Form::Single, [&](TupleReader &F) {
    F.array(0, Info.Dependencies, "its content");
  });
  readEach(spec::kDxilSubobjectsMDName, Form::List, [&](TupleReader &F) {
    if (F.spend(sizeof(Subobject)))
      map(F, Info.Subobjects.emplace_back());
  });
  readEach(spec::kDxilCountersMDName, Form::Single,
           [&](TupleReader &F) { mapCounters(F, Info.Counters); });
  readEach(CompilerVersionName, Form::Single,
           [&](TupleReader &F) { map(F, Info.Compiler.emplace()); });
  readEach(RowOrdersName, Form::List,
           [&](TupleReader &F) { map(F, Info.RowOrders.emplace_back()); });
  readEach(OpaquePartsName, Form::List,
           [&](TupleReader &F) { map(F, Info.OpaqueParts.emplace_back()); });
}

void InfoReader::readAnnotations() {
  readEach(spec::kDxilTargetTypesMDName, Form::List,
           [&](TupleReader &F) { map(F, Info.Matrices.emplace_back()); });
  if (tolerate(RuleID::MetaWellFormed))
    Info.Matrices.clear();
  readEach(spec::kDxilDxrPayloadAnnotationsMDName, Form::List,
           [&](TupleReader &F) { mapPayloads(F, Info.Payloads); });
  if (tolerate(RuleID::MetaWellFormed))
    Info.Payloads.clear();
  readEach(spec::kDxilTypeSystemMDName, Form::List,
           [&](TupleReader &F) { mapAnnotations(F, {}, Info.Annotations); });
  // The validator reads on past these, but no other caller may lose them.
  if (Options.Objections && tolerate(std::nullopt))
    Info.Annotations = {};
  // A pass may have deleted the function.
  std::erase_if(Info.Annotations.Functions,
                [](const FunctionAnnotation &A) { return !A.Function; });
}

Result<ModuleInfo> InfoReader::read() {
  if (Options.Target)
    Info.Target = *Options.Target;
  else if (Fault E = readTarget())
    return std::move(*E).breaking(RuleID::SmName);
  readModuleFlags();
  readEach(spec::kDxilResourcesMDName, Form::Single,
           [&](TupleReader &F) { readResources(F); });
  for (auto [I, Node] : enumerate(M.findNamed(spec::kDxilEntryPointsMDName))) {
    if (Found.empty())
      readEntry(Node, !I);
    check("record {0} of !dx.entryPoints", I);
  }
  readFrontEndRecords();
  readPlainRecords();
  if (!Failed)
    readAnnotations();
  if (Failed)
    return Failed;
  if (Options.Objections && !Found.Skipped.empty())
    Options.Objections->push_back(refuse(
        DiagID::Rule, "some metadata cannot be read: {0}", Found.Skipped));
  return std::move(Info);
}

Result<ModuleInfo> readModuleInfo(const Module &M, const InfoOptions &Options) {
  return InfoReader(M, Options).read();
}

} // namespace dxilgen::code
