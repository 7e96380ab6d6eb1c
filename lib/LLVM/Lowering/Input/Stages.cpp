// Reads the attributes that give each stage its properties.

#include "Input.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace dxilgen;

namespace {

class AttributeReader {
public:
  AttributeReader(ModuleInfo &Info, Function &F) : Info(Info), F(F) {}

  bool has(StringRef Name) const {
    return F.hasFnAttribute(("hlsl." + Name).str());
  }

  template <typename T> T required(StringRef Name) {
    if (!has(Name))
      Missing.push_back(("\"hlsl." + Name + "\"").str());
    return optional(Name, T());
  }

  template <typename T> T optional(StringRef Name, T Value) {
    Attribute Given = F.getFnAttribute(("hlsl." + Name).str());
    if (!Given.isValid())
      return Value;
    if (std::string Wanted = parse(Given.getValueAsString(), Value);
        !Wanted.empty() && Problem.empty())
      Problem = ("hlsl." + Name + " \"" + Given.getValueAsString() +
                 "\" is not " + Wanted)
                    .str();
    return Value;
  }

  std::vector<std::string> Missing;
  std::string Problem;

private:
  // Each returns what it wanted, if \p Text is not that.
  static std::string parse(StringRef Text, uint32_t &Value) {
    return Text.trim().getAsInteger(10, Value) ? "a number" : "";
  }
  static std::string parse(StringRef Text, float &Value) {
    return to_float(Text.trim(), Value) ? "" : "a number";
  }
  static std::string parse(StringRef Text, Extent3D &Size) {
    SmallVector<StringRef, 3> Words(split(Text, ','));
    bool Good = Words.size() == Size.size();
    for (auto [Word, Number] : zip(Words, Size))
      Good &= parse(Word, Number).empty();
    return Good ? "" : "three numbers";
  }
  std::string parse(StringRef Text, code::FunctionId &Id) {
    Function *Value = F.getParent()->getFunction(Text);
    bool Good = Value && Value != &F && !Value->isDeclaration() &&
                Value->arg_empty() && Value->getReturnType()->isVoidTy();
    if (Good)
      Id = Info.refer(*Value);
    return Good ? ""
                : "another function of the module that takes and returns "
                  "nothing";
  }
  /// An enumerator's name, in any case and with any underscores.
  template <typename Enum>
  static std::string parse(StringRef Text, Enum &Value) {
    std::string Word = Text.trim().lower();
    erase(Word, '_');
    std::vector<std::string> Names;
    for (const EnumCase &Case : spec::getEnumInfo(Value).Cases) {
      StringRef Name = Case.Name;
      if (!Case.Value || Name.starts_with("Reserved"))
        continue;
      if (Name.equals_insensitive(Word))
        return Value = Enum(Case.Value), "";
      if (!isDigit(Name.back()) || !Name.starts_with("ControlPoint"))
        Names.push_back(Name.lower());
    }
    return "one of " + join(Names, ", ");
  }

  ModuleInfo &Info;
  Function &F;
};

} // namespace

/// \p Node has what !dx.nodes says.
static void readNode(AttributeReader &A, NodeState &Node) {
  using Launch = spec::NodeLaunchType;
  Node.Launch = A.optional("nodelaunch", Node.Launch == Launch::Invalid
                                             ? Launch::Broadcasting
                                             : Node.Launch);
  Node.IsProgramEntry |= A.has("nodeisprogramentry");
  if (Node.Launch == Launch::Broadcasting &&
      (A.has("nodedispatchgrid") ||
       !(Node.DispatchGrid || Node.MaxDispatchGrid)))
    Node.DispatchGrid = A.required<Extent3D>("nodedispatchgrid");
}

static void readProperties(AttributeReader &A, EntryPoint &Entry) {
  using Domain = spec::TessellatorDomain;
  switch (Entry.Stage) {
  case ShaderStage::Geometry:
    Entry.Geometry = {A.required<spec::InputPrimitive>("inputprimitive"),
                      A.required<uint32_t>("maxvertexcount"), 0,
                      A.required<spec::PrimitiveTopology>("outputtopology"),
                      A.optional("instance", 1u)};
    return;
  case ShaderStage::Hull:
    Entry.Hull = {
        A.required<code::FunctionId>("patchconstantfunc"),
        A.required<uint32_t>("inputcontrolpoints"),
        A.required<uint32_t>("outputcontrolpoints"),
        A.required<Domain>("domain"),
        A.required<spec::TessellatorPartitioning>("partitioning"),
        A.required<spec::TessellatorOutputPrimitive>("outputtopology"),
        A.optional("maxtessfactor", HullState().MaxFactor)};
    return;
  case ShaderStage::Domain:
    Entry.Domain = {A.required<Domain>("domain"),
                    A.required<uint32_t>("inputcontrolpoints")};
    return;
  case ShaderStage::Mesh:
    Entry.Mesh = {{},
                  A.required<uint32_t>("maxvertices"),
                  A.required<uint32_t>("maxprimitives"),
                  A.required<spec::MeshOutputTopology>("outputtopology")};
    return;
  case ShaderStage::Node:
    return readNode(A, Entry.Node);
  default:
    if (Entry.Stage == ShaderStage::Pixel && A.has("earlydepthstencil"))
      Entry.Flags |= spec::maskOf(spec::ShaderFlagBit::ForceEarlyDepthStencil);
  }
}

Expected<std::string> dxilgen::readStageAttributes(ModuleInfo &Info,
                                                   EntryPoint &Entry) {
  AttributeReader A(Info, *Info.get(Entry.Function));
  readProperties(A, Entry);
  if (!A.Problem.empty())
    return diagnose(DiagID::EntryPoint, A.Problem);
  if (A.Missing.empty())
    return "";
  Entry.Geometry.reset();
  Entry.Hull.reset();
  Entry.Domain.reset();
  Entry.Mesh.reset();
  return (Twine(getStageName(Entry.Stage)) + " shader '" + Entry.Name +
          "' lacks the attribute" + (A.Missing.size() > 1 ? "s " : " ") +
          join(A.Missing, ", "))
      .str();
}
