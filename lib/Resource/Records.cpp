#include "Records.h"
#include "llvm/IR/Constants.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using dxil::ResourceClass;
using dxil::ResourceKind;

namespace dxilgen::records {

using spec::valueOf;

namespace {

/// Reads the fields of a tuple. A field that is missing or of the wrong kind
/// reads as empty, and the first such is described in \p Problem.
class Fields {
public:
  Fields(const Metadata *MD, const char *What, std::string &Problem)
      : Tuple(dyn_cast_if_present<MDTuple>(MD)), Problem(Problem) {
    require(Tuple, What, "a tuple");
  }

  /// A number, or an enumerator such as spec::UAVField::Counter.
  struct Position {
    template <typename T> Position(T Value) : Value(unsigned(Value)) {}
    operator unsigned() const { return Value; }
    unsigned Value;
  };

  unsigned size() const { return Tuple ? Tuple->getNumOperands() : 0; }
  const Metadata *operator[](Position I) const {
    return I < size() ? Tuple->getOperand(I).get() : nullptr;
  }
  void require(bool Holds, const char *What, const char *Expected) const {
    if (!Holds && Problem.empty())
      Problem = (Twine(What) + " is not " + Expected).str();
  }

  const Constant *constant(Position I) const {
    auto *Wrapped = dyn_cast_if_present<ConstantAsMetadata>((*this)[I]);
    return Wrapped ? Wrapped->getValue() : nullptr;
  }
  uint64_t number(Position I, const char *What, unsigned Bits = 32) const {
    auto *N = dyn_cast_if_present<ConstantInt>(constant(I));
    bool Fits = N && N->getValue().isIntN(Bits);
    require(Fits, What, N ? "in range" : "an integer");
    return Fits ? N->getZExtValue() : 0;
  }
  StringRef text(Position I, const char *What) const {
    auto *Text = dyn_cast_if_present<MDString>((*this)[I]);
    require(Text, What, "a string");
    return Text ? Text->getString() : "";
  }
  const Function *function(Position I, const char *What) const {
    auto *F = dyn_cast_if_present<Function>(constant(I));
    require(F && !F->isDeclaration(), What, "defined in the module");
    return F;
  }
  Fields tuple(Position I, const char *What) const {
    return Fields((*this)[I], What, Problem);
  }
  /// Null stands for an empty list.
  Fields list(Position I, const char *What) const {
    return (*this)[I] ? tuple(I, What) : Fields(Problem);
  }
  /// A list of tags, each followed by its value.
  Fields tags(Position I, const char *What) const {
    Fields List = list(I, What);
    require(List.size() % 2 == 0, What, "made of pairs");
    return List;
  }

private:
  explicit Fields(std::string &Problem) : Problem(Problem) {}

  const MDTuple *Tuple = nullptr;
  std::string &Problem;
};

} // namespace

static Error malformed(const Twine &Place, StringRef Problem) {
  return createStringError("malformed " + Place + ": " + Problem);
}

/// The one operand of named metadata, or null if there is not just one.
static const MDNode *onlyOperand(const NamedMDNode &Named) {
  return Named.getNumOperands() == 1 ? Named.getOperand(0) : nullptr;
}

const spec::ResourceShape &shapeOf(ResourceKind Kind) {
  static constexpr spec::ResourceShape None{};
  const spec::ResourceShape *Shape =
      spec::findResourceShape(spec::ResourceKind(Kind));
  return Shape ? *Shape : None;
}

static constexpr const char *ClassNames[] = {"SRV", "UAV", "cbuffer",
                                             "sampler"};

std::string Resource::describe() const {
  return formatv("{0} '{1}' ({2}{3}, space{4})", ClassNames[unsigned(Class)],
                 Name, "tubs"[unsigned(Class)], LowerBound, Space);
}

static Resource readResource(const Fields &F, ResourceClass Class,
                             unsigned Position) {
  using Field = spec::ResourceField;
  using UAVField = spec::UAVField;
  constexpr unsigned NumFields[] = {valueOf(spec::SRVField::NumFields),
                                    valueOf(UAVField::NumFields),
                                    valueOf(spec::CBufferField::NumFields),
                                    valueOf(spec::SamplerField::NumFields)};
  F.require(F.size() == NumFields[unsigned(Class)], "the number of fields",
            "that of its class");
  F.require(F.number(Field::ID, "the ID") == Position, "the ID",
            "its position");
  Resource R{Class,
             Class == ResourceClass::CBuffer ? ResourceKind::CBuffer
                                             : ResourceKind::Sampler,
             F.constant(Field::Variable),
             F.text(Field::Name, "the name"),
             uint32_t(F.number(Field::SpaceID, "the space")),
             uint32_t(F.number(Field::LowerBound, "the lower bound")),
             uint32_t(F.number(Field::RangeSize, "the range size"))};
  F.require(R.Symbol && R.Symbol->getType()->isPointerTy(), "the symbol",
            "a pointer");
  // A library leaves the lower bound at all ones for the linker to choose.
  F.require(R.Size &&
                (R.upperBound() >= R.LowerBound || R.LowerBound == UINT32_MAX),
            "the range", "a run of registers that exist");
  if (Class == ResourceClass::CBuffer || Class == ResourceClass::Sampler)
    return R;

  R.Kind = ResourceKind(F.number(Class == ResourceClass::SRV
                                     ? valueOf(spec::SRVField::Shape)
                                     : valueOf(UAVField::Shape),
                                 "the kind"));
  F.require(shapeOf(R.Kind).Classes & (spec::maskOf(ResourceClass::SRV) |
                                       spec::maskOf(ResourceClass::UAV)),
            "the kind", "one of its class");
  if (Class == ResourceClass::SRV)
    return R;

  R.HasCounter = F.number(UAVField::Counter, "the counter flag");
  R.IsRasterizerOrdered =
      F.number(UAVField::RasterizerOrderedView, "the rasterizer-order flag");
  Fields Tags = F.tags(UAVField::NameValueList, "the property list");
  for (unsigned I = 0; I < Tags.size(); I += 2)
    if (Tags.number(I, "a property's tag") ==
        valueOf(spec::ResourceTag::Atomic64Use))
      R.HasAtomic64 = Tags.number(I + 1, "the 64-bit atomics flag");
  return R;
}

Expected<Resources> readResources(const Module &M) {
  Resources All;
  const NamedMDNode *Named = M.getNamedMetadata(spec::kDxilResourcesMDName);
  if (!Named)
    return All;
  std::string Problem;
  Fields Lists(onlyOperand(*Named), "its content", Problem);
  Lists.require(Lists.size() == valueOf(spec::ResourcesField::NumFields),
                "its content", "four lists");
  for (unsigned Class = 0; Class != All.ByClass.size(); ++Class) {
    Fields List = Lists.list(Class, "a list");
    if (!Problem.empty())
      return malformed("!dx.resources", Problem);
    All.ByClass[Class].reserve(List.size());
    for (unsigned I = 0; I != List.size(); ++I) {
      All.ByClass[Class].push_back(
          readResource(List.tuple(I, "the record"), ResourceClass(Class), I));
      if (!Problem.empty())
        return malformed(ClassNames[Class] + (" " + Twine(I)) +
                             " of !dx.resources",
                         Problem);
    }
  }
  return All;
}

static void readProperty(const Fields &Tags, unsigned I, EntryPoint &Entry) {
  using spec::EntryTag;
  switch (auto Tag = EntryTag(Tags.number(I++, "a property's tag"))) {
  case EntryTag::ShaderFlags:
    Entry.Flags = Tags.number(I, "the flags value", 64);
    break;
  case EntryTag::HSState:
    Entry.PatchConstantFunction =
        Tags.tuple(I, "the hull shader state")
            .function(spec::HSStateField::PatchConstantFunction,
                      "the patch function");
    break;
  case EntryTag::NumThreads: {
    Fields Sizes = Tags.tuple(I, "the group size");
    for (auto [Axis, Size] : enumerate(Entry.NumThreads.emplace()))
      Size = Sizes.number(Axis, "a group dimension");
    break;
  }
  case EntryTag::ShaderKind: {
    uint64_t Kind = Tags.number(I, "the shader kind");
    Tags.require(Kind <= uint64_t(ShaderStage::Node), "the shader kind",
                 "known");
    Entry.Stage = ShaderStage(Kind);
    break;
  }
  case EntryTag::WaveSize:
  case EntryTag::RangedWaveSize: {
    Fields Sizes = Tags.tuple(I, "the wave size");
    Entry.MinWaveSize = Sizes.number(0, "the wave size");
    uint32_t Max =
        Tag == EntryTag::WaveSize ? 0 : Sizes.number(1, "the wave size");
    Entry.MaxWaveSize = Max ? Max : Entry.MinWaveSize;
    break;
  }
  default:
    break;
  }
}

static EntryPoint readEntryPoint(const Fields &F) {
  using Field = spec::EntryPointField;
  F.require(F.size() == valueOf(Field::NumFields), "the number of fields",
            "five");
  EntryPoint Entry;
  if (F[Field::Function])
    Entry.Function = F.function(Field::Function, "the function");
  Entry.Name = F.text(Field::Name, "the name");
  Fields Signatures = F.list(Field::Signatures, "the signature list");
  for (auto [Side, Kinds] :
       {std::pair(spec::SignaturesField::InputSignature, &Entry.Inputs),
        std::pair(spec::SignaturesField::OutputSignature, &Entry.Outputs)}) {
    Fields Elements = Signatures.list(Side, "a signature");
    for (unsigned I = 0; I != Elements.size(); ++I)
      Kinds->push_back(Elements.tuple(I, "a signature element")
                           .number(spec::SignatureElementField::SystemValue,
                                   "a semantic kind"));
  }
  Entry.Resources = F[Field::Resources];
  Fields Tags = F.tags(Field::Properties, "the property list");
  for (unsigned I = 0; I < Tags.size(); I += 2)
    readProperty(Tags, I, Entry);
  return Entry;
}

Expected<std::vector<EntryPoint>> readEntryPoints(const Module &M) {
  std::vector<EntryPoint> Entries;
  std::string Problem;
  if (const NamedMDNode *Named =
          M.getNamedMetadata(spec::kDxilEntryPointsMDName))
    for (const MDNode *Node : Named->operands()) {
      Entries.push_back(readEntryPoint(Fields(Node, "the record", Problem)));
      if (!Problem.empty())
        return malformed("record " + Twine(Entries.size() - 1) +
                             " of !dx.entryPoints",
                         Problem);
    }
  return Entries;
}

Expected<VersionTuple> readVersion(const Module &M, StringRef Name) {
  const NamedMDNode *Named = M.getNamedMetadata(Name);
  if (!Named)
    return VersionTuple(1, 0);
  std::string Problem;
  Fields F(onlyOperand(*Named), "its content", Problem);
  unsigned Major = F.number(spec::VersionField::Major, "the major version", 8);
  unsigned Minor = F.number(spec::VersionField::Minor, "the minor version", 8);
  if (!Problem.empty())
    return malformed("!" + Name, Problem);
  return VersionTuple(Major, Minor);
}

} // namespace dxilgen::records
