// Reads metadata by its format, and checks it on the way.

#include "Format.h"
#include "Internal.h"
#include "Pointees.h"
#include "Signatures.h"
#include "dxilgen/IR/ModuleTarget.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::format;
using dxil::ResourceKind;

namespace {

struct Troubles {
  /// The first thing that cannot be read.
  std::string Problem;
  /// Something that is passed over and that ModuleInfo does not keep.
  std::string Skipped;

  bool empty() const { return Problem.empty(); }
};

/// Reads one tuple. What is missing or of the wrong kind stays as it was, and
/// the first such is described in Problem.
class Reader {
public:
  static constexpr bool Reads = true;

  Reader(Metadata *MD, const char *What, Troubles &Found, unsigned Depth = 0)
      : Tuple(dyn_cast_if_present<MDTuple>(MD)), What(What), Found(Found),
        Depth(Depth) {
    // A bit-field's annotation lies in a field's, which might name itself.
    constexpr unsigned MaxDepth = 6;
    if (!require(Tuple, What, "a tuple") ||
        !require(Depth <= MaxDepth, What, "allowed to nest"))
      Tuple = nullptr;
  }

  bool require(bool Holds, const char *Subject, const Twine &Expected) {
    if (!Holds && Found.empty())
      Found.Problem = (Twine(Subject) + " is not " + Expected).str();
    return Holds;
  }

  unsigned count() const { return Tuple ? Tuple->getNumOperands() : 0; }
  Metadata *at(unsigned I) const {
    return I < count() ? Tuple->getOperand(I).get() : nullptr;
  }

  void size(unsigned Wanted) {
    require(count() == Wanted, "the number of fields", Twine(Wanted));
  }
  template <typename P> bool has(P Position, const void *) const {
    return at(unsigned(Position));
  }
  template <typename P, typename T>
  void field(P Position, T &&Value, const char *Name) {
    read(at(unsigned(Position)), Value, Name);
  }
  /// A tuple that may be null.
  template <typename P, typename Mapper>
  void group(P Position, const char *Name, Mapper Map) {
    if (Metadata *MD = at(unsigned(Position))) {
      Reader Inner(MD, Name, Found, Depth + 1);
      Map(Inner);
      Inner.noteStrayTags();
    }
  }
  template <typename P, typename T, typename... Mapper>
  void tag(P Tag, T &&Value, const char *Name, Mapper... Map) {
    KnownTags |= spec::maskOf(Tag);
    forEachTag([&](uint32_t Given, Metadata *MD) {
      if (Given == uint32_t(Tag))
        read(MD, Value, Name, Map...);
    });
  }
  void rest(OtherTags &Others) {
    forEachTag([&](uint32_t Given, Metadata *MD) {
      if (!(KnownTags & spec::maskOf(Given)))
        Others.emplace_back(Given, MD);
    });
    KnownTags = 0;
  }
  /// The operands from \p First on, two for each item.
  template <typename T, typename Mapper>
  void pairs(unsigned First, std::vector<T> &List, Mapper Map) {
    require(count() % 2 == First % 2, What, "made of pairs");
    for (unsigned I = First; I < count() && Found.empty(); I += 2)
      Map(I, List.emplace_back());
  }
  /// An array of zeros counts as empty.
  template <typename T>
  void array(unsigned Position, std::vector<T> &List, const char *Name) {
    auto *Array = mdconst::dyn_extract_or_null<Constant>(at(Position));
    if (!require(Array && Array->getType()->isArrayTy() &&
                     isa<ConstantData>(Array) &&
                     Array->getType()->getArrayElementType()->isIntegerTy(
                         8 * sizeof(T)),
                 Name, "an array of i" + Twine(8 * sizeof(T))))
      return;
    List.clear();
    if (auto *Data = dyn_cast<ConstantDataArray>(Array))
      for (uint64_t I = 0; I != Data->getNumElements(); ++I)
        List.push_back(Data->getElementAsInteger(I));
  }

private:
  void noteStrayTags() {
    if (KnownTags)
      forEachTag([&](uint32_t Given, Metadata *) {
        if (!(KnownTags & spec::maskOf(Given)) && Found.Skipped.empty())
          Found.Skipped =
              (Twine(What) + " has the unknown tag " + Twine(Given)).str();
      });
  }
  template <typename Visitor> void forEachTag(Visitor Visit) {
    require(count() % 2 == 0, What, "made of pairs");
    for (unsigned I = 0; I + 1 < count(); I += 2)
      Visit(getNumber(at(I), "a property's tag", 32), at(I + 1));
  }

  uint64_t getNumber(Metadata *MD, const char *Name, unsigned Bits) {
    auto *N = mdconst::dyn_extract_or_null<ConstantInt>(MD);
    return require(N && N->getValue().isIntN(Bits), Name,
                   N ? "in range" : "an integer")
               ? N->getZExtValue()
               : 0;
  }

  template <typename T> void read(Metadata *MD, T &Value, const char *Name) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>)
      Value = T(getNumber(MD, Name, 8 * sizeof(T)));
    else
      read(MD, Value, Name, [](Reader &F, T &Parts) { map(F, Parts); });
  }
  template <typename T, typename Mapper>
  void read(Metadata *MD, T &Value, const char *Name, Mapper Map) {
    Reader Inner(MD, Name, Found, Depth + 1);
    Map(Inner, Value);
    Inner.noteStrayTags();
  }
  template <typename T>
  void read(Metadata *MD, std::optional<T> &Value, const char *Name) {
    read(MD, Value.emplace(), Name);
  }
  template <typename T, typename Mapper>
  void read(Metadata *MD, std::optional<T> &Value, const char *Name,
            Mapper Map) {
    read(MD, Value.emplace(), Name, Map);
  }
  template <typename Wire, typename T>
  void read(Metadata *MD, As<Wire, T> Wrapped, const char *Name) {
    Wrapped.Value =
        T(getNumber(MD, Name, 8 * std::min(sizeof(Wire), sizeof(T))));
  }
  /// Null stands for an empty list.
  template <typename T>
  void read(Metadata *MD, std::vector<T> &List, const char *Name) {
    if (!MD)
      return;
    Reader Items(MD, Name, Found, Depth + 1);
    for (unsigned I = 0; I != Items.count() && Found.empty(); ++I)
      read(Items.at(I), List.emplace_back(), Name);
  }
  template <typename T>
  void read(Metadata *MD, Always<T> Wrapped, const char *Name) {
    read(MD, Wrapped.List, Name);
  }
  /// A type is given as an undefined value of it.
  template <typename T, typename = std::enable_if_t<std::is_base_of_v<Type, T>>>
  void read(Metadata *MD, T *&Value, const char *Name) {
    auto *Example = mdconst::dyn_extract_or_null<Constant>(MD);
    Value = Example ? dyn_cast<T>(Example->getType()) : nullptr;
    require(Value, Name, "a constant of such a type");
  }
  void read(Metadata *MD, std::string &Value, const char *Name) {
    auto *Text = dyn_cast_if_present<MDString>(MD);
    if (require(Text, Name, "a string"))
      Value = Text->getString();
  }
  void read(Metadata *MD, float &Value, const char *Name) {
    auto *N = mdconst::dyn_extract_or_null<ConstantFP>(MD);
    if (require(N && N->getType()->isFloatTy(), Name, "a float"))
      Value = N->getValue().convertToFloat();
  }
  void read(Metadata *MD, Constant *&Value, const char *Name) {
    Value = mdconst::dyn_extract_or_null<Constant>(MD);
    require(Value, Name, "a constant");
  }
  void read(Metadata *MD, Function *&Value, const char *Name) {
    Value = mdconst::dyn_extract_or_null<Function>(MD);
    require(Value, Name, "defined in the module");
  }
  void read(Metadata *MD, MDTuple *&Value, const char *Name) {
    Value = dyn_cast_if_present<MDTuple>(MD);
    require(Value, Name, "a tuple");
  }

  MDTuple *Tuple;
  const char *What;
  Troubles &Found;
  unsigned Depth;
  uint64_t KnownTags = 0;
};

class ModuleReader {
public:
  ModuleReader(const Module &M, ModuleInfo &Info, bool HasBodies)
      : M(M), Info(Info), Pointees(M), HasBodies(HasBodies) {}

  Error readVersion(StringRef Name, std::optional<VersionTuple> &Version) {
    if (const NamedMDNode *Named = M.getNamedMetadata(Name)) {
      Reader F = readOnly(*Named);
      map(F, Version.emplace());
      F.size(valueOf(spec::VersionField::NumFields));
    }
    return check("!" + Name);
  }

  Error readResources() {
    const NamedMDNode *Named = M.getNamedMetadata(spec::kDxilResourcesMDName);
    if (!Named)
      return Error::success();
    Reader Lists = readOnly(*Named);
    Lists.require(Lists.count() == Info.Resources.ByClass.size(), "its content",
                  "four lists");
    for (auto [Class, Records] : enumerate(Info.Resources.ByClass)) {
      if (!Lists.at(Class))
        continue;
      Reader List(Lists.at(Class), "a list", Found);
      if (Error E = check("!dx.resources"))
        return E;
      Records.resize(List.count());
      for (auto [I, R] : enumerate(Records)) {
        readResource(List.at(I), ResourceClass(Class), I, R);
        if (Error E = check(Twine(getClassName(R.Class)) + " " + Twine(I) +
                            " of !dx.resources"))
          return E;
      }
    }
    if (Error E = check("!dx.resources"))
      return E;
    Resources = Named->getOperand(0);
    return Error::success();
  }

  Error readEntries() {
    for (auto [I, Node] : enumerate(getNodes(spec::kDxilEntryPointsMDName))) {
      EntryRecord R;
      Reader F(Node, "the record", Found);
      map(F, R);
      F.require(R.Stage <= ShaderStage::Node, "the shader kind", "known");
      requireBody(F, R.Entry.Function, "the function");
      if (R.Entry.Hull)
        requireBody(F, R.Entry.Hull->PatchConstantFunction,
                    "the patch function");
      if (Error E = check("record " + Twine(I) + " of !dx.entryPoints"))
        return E;
      if (!I) {
        Info.Flags = std::exchange(R.Entry.Flags, 0);
        Info.AutoBindingSpace = std::exchange(R.Entry.AutoBindingSpace, {});
        Info.EntryNamesResources = R.Resources == Resources;
      }
      R.Entry.Stage = R.Stage.value_or(Info.Target.Stage);
      if (R.Entry.Function)
        Info.Entries.push_back(std::move(R.Entry));
    }
    return Error::success();
  }

  Error readRootSignatures() {
    for (MDNode *Node : getNodes(RootSignaturesName)) {
      // The record of a function that was deleted starts with null.
      Reader F(Node, "a record", Found);
      if (F.count() && !F.at(0))
        continue;
      map(F, Info.RootSignatures.emplace_back());
      requireBody(F, Info.RootSignatures.back().Function, "the function");
    }
    return check(Twine("!") + RootSignaturesName);
  }

  /// What needs no check beyond its format.
  Error readRest() {
    StringRef Failed;
    auto Each = [&](StringRef Name, bool IsSingle, auto Map) {
      SmallVector<MDNode *> Nodes = getNodes(Name);
      if (!Failed.empty())
        return;
      for (MDNode *Node : Nodes) {
        Reader F(Node, "a record", Found);
        F.require(!IsSingle || Nodes.size() == 1, "the number of records", "1");
        Map(F);
      }
      if (!Found.empty())
        Failed = Name;
    };
    Each(spec::kDxilRootSignatureMDName, true,
         [&](Reader &F) { F.array(0, Info.RootSignature, "its content"); });
    Each(spec::kDxilViewIdStateMDName, true,
         [&](Reader &F) { F.array(0, Info.Dependencies, "its content"); });
    Each(spec::kDxilSubobjectsMDName, false,
         [&](Reader &F) { map(F, Info.Subobjects.emplace_back()); });
    bool WasSound = Found.empty();
    Each(spec::kDxilTypeSystemMDName, false,
         [&](Reader &F) { mapAnnotations(F, {}, Info.Annotations); });
    if (IsLenient && WasSound && !Found.empty()) {
      Found.Skipped =
          ("in !" + Failed + ", " + std::exchange(Found.Problem, "")).str();
      Failed = "";
      Info.Annotations = {};
    }
    Each(spec::kDxilCountersMDName, true,
         [&](Reader &F) { mapCounters(F, Info.Counters); });
    Each(CompilerVersionName, true,
         [&](Reader &F) { map(F, Info.Compiler.emplace()); });
    Each(OpaquePartsName, false,
         [&](Reader &F) { map(F, Info.OpaqueParts.emplace_back()); });
    Each(SignaturesName, false, [&](Reader &F) {
      if (F.count() && !F.at(0))
        return;
      EntryPoint &Source = Info.SignatureSources.emplace_back();
      F.field(0, Source.Function, "the function");
      for (auto [I, Kind] : enumerate(SignatureKinds)) {
        std::vector<SourceElement> Elements;
        F.field(1 + I, Elements, "a signature");
        append_range(Source[Kind], Elements);
      }
    });
    // A pass may have deleted the function.
    erase_if(Info.Annotations.Functions,
             [](const FunctionAnnotation &A) { return !A.Function; });
    return check("!" + Failed);
  }

  /// Takes what the validator can read on past.
  bool IsLenient = false;

  const std::string &getSkipped() const { return Found.Skipped; }

  /// Module::getModuleFlag trusts the flags to be well formed.
  bool hasModuleFlag(StringRef Name) {
    return any_of(getNodes("llvm.module.flags"), [&](MDNode *Flag) {
      auto *Value =
          Flag->getNumOperands() == 3 && Flag->getOperand(1).equalsStr(Name)
              ? mdconst::dyn_extract_or_null<ConstantInt>(Flag->getOperand(2))
              : nullptr;
      return Value && !Value->isZero();
    });
  }

private:
  SmallVector<MDNode *> getNodes(StringRef Name) {
    NamedMDNode *Named = M.getNamedMetadata(Name);
    return Named ? to_vector(Named->operands()) : SmallVector<MDNode *>();
  }

  void requireBody(Reader &F, const Function *Given, const char *What) const {
    F.require(!HasBodies || !Given || !Given->isDeclaration(), What,
              "defined in the module");
  }

  Reader readOnly(const NamedMDNode &Named) {
    return {Named.getNumOperands() == 1 ? Named.getOperand(0) : nullptr,
            "its content", Found};
  }

  Error check(const Twine &Place) {
    if (Found.empty())
      return Error::success();
    return diagnose(DiagID::Metadata,
                    "malformed " + Place + ": " + Found.Problem);
  }

  void readResource(Metadata *MD, ResourceClass Class, unsigned Position,
                    ResourceRecord &R) {
    R.Class = Class;
    R.Kind = Class == ResourceClass::CBuffer ? ResourceKind::CBuffer
                                             : ResourceKind::Sampler;
    Reader F(MD, "the record", Found);
    map(F, R);
    F.require(R.Symbol && R.Symbol->getType()->isPointerTy(), "the symbol",
              "a pointer");
    if (auto *Variable = dyn_cast_if_present<GlobalVariable>(R.Symbol))
      R.Declared = Pointees.ofSymbol(*Variable);
    const ResourceBinding &B = R.Binding;
    F.require(B.ID == Position, "the ID", "its position");
    F.require(B.Size ? B.getUpperBound() >= B.LowerBound ||
                           B.LowerBound == UINT32_MAX
                     : IsLenient,
              "the range", "a run of registers that exist");
    constexpr uint64_t Views =
        spec::maskOf(ResourceClass::SRV) | spec::maskOf(ResourceClass::UAV);
    F.require(!(spec::maskOf(Class) & Views) ||
                  getShape(R.Kind).Classes & Views,
              "the kind", "one of its class");
  }

  const Module &M;
  ModuleInfo &Info;
  DeclaredPointees Pointees;
  bool HasBodies;
  MDNode *Resources = nullptr;
  Troubles Found;
};

} // namespace

static Expected<ModuleInfo> readInfo(const Module &M,
                                     std::optional<ShaderTarget> Target,
                                     bool HasBodies,
                                     std::string *Skipped = nullptr) {
  ModuleInfo Info;
  ModuleReader Read(M, Info, HasBodies);
  Read.IsLenient = Skipped;
  // getModuleTarget reads entry records too, but says less of their faults.
  Expected<ShaderTarget> Found = Target ? *Target : getModuleTarget(M);
  if (Found)
    Info.Target = *Found;
  Error NoTarget = Found.takeError();

  using Bit = spec::ShaderFlagBit;
  if (Read.hasModuleFlag("dx.disable_optimizations"))
    Info.Flags |= maskOf(Bit::DisableOptimizations);
  if (Read.hasModuleFlag("dx.allresourcesbound"))
    Info.Flags |= maskOf(Bit::AllResourcesBound);
  Info.ResourcesMayAlias = Read.hasModuleFlag("dx.resmayalias");

  std::optional<VersionTuple> Version;
  Error Failure = Read.readResources();
  if (!Failure)
    Failure = Read.readEntries();
  if (Failure) {
    consumeError(std::move(NoTarget));
    return Failure;
  }
  if (NoTarget)
    return NoTarget;
  if (Error E = Read.readVersion(spec::kDxilVersionMDName, Version))
    return E;
  if (Error E =
          Read.readVersion(spec::kDxilValidatorVersionMDName, Info.Validator))
    return E;
  if (Error E = Read.readRootSignatures())
    return E;
  if (Error E = Read.readRest())
    return E;
  Info.Version = Version.value_or(Info.Version);
  if (Skipped)
    *Skipped = Read.getSkipped();
  return Info;
}

Expected<ModuleInfo>
dxilgen::readModuleInfo(const Module &M, std::optional<ShaderTarget> Target) {
  return readInfo(M, Target, /*HasBodies=*/true);
}

Expected<ModuleInfo> dxilgen::readReflectionInfo(const Module &M) {
  return readInfo(M, std::nullopt, /*HasBodies=*/false);
}

Expected<ModuleInfo> dxilgen::readInfoToVerify(const Module &M,
                                               std::string &Skipped) {
  return readInfo(M, std::nullopt, /*HasBodies=*/true, &Skipped);
}
