// dxil-info list and op: what the table says about operations.

#include "LLVMHalf.h"
#include "Report.h"
#include "dxilgen/Core/Calls/Calls.h"

namespace dxilgen {

using code::format;
using code::join;
using code::pad;

static constexpr Option Category = {"category", "TEXT",
                                    "Only categories that contain this text"};

static std::string spell(ModelRange Models) {
  return format(Models.hasEnd() ? "from {0}, removed in {1}" : "from {0}",
                Models.Since, Models.Until);
}

static std::string spell(OpCode Op) {
  uint32_t Code = uint32_t(Op);
  return Code >> 16 ? "0x" + code::toUpper(format("{0:x}", Code)).substr(2)
                    : std::to_string(Code);
}

static bool list(const Arguments &Given) {
  Query Q;
  if (!Q.read(Given))
    return false;
  std::string Wanted = code::toUpper(Given.get(Category));
  bool IsCategory = false;
  std::vector<const OpCodeProperty *> Chosen;
  size_t Width = 0;
  for (const OpCodeProperty *Op : Q.Operations.operations()) {
    if (code::toUpper(Op->Category).find(Wanted) == std::string::npos)
      continue;
    IsCategory = true;
    // Without a model, the first that has the operation in the stage decides.
    if (Q.Stage ? Op->isAvailable(
                      Q.Model.value_or(Op->getModels(*Q.Stage).Since), *Q.Stage)
                : !Q.Model || Op->Models.contains(*Q.Model)) {
      Chosen.push_back(Op);
      Width = std::max(Width, std::string_view(Op->getName()).size());
    }
  }
  for (const OpCodeProperty *Op : Chosen)
    print(format("{0}  {1}  {2}  {3}\n", code::padLeft(spell(Op->Code), 10),
                 pad(Op->getName(), Width),
                 pad(format("{0}", Op->Models.Since), 4), Op->Category));
  return IsCategory || fail("no category contains '{0}'; 'dxil-info list' "
                            "shows each operation's",
                            Given.get(Category));
}

/// Names the choices of one dimension, or the stages, grouped by their models.
static std::string listByModel(const OpCodeProperty &Op, unsigned Subject) {
  bool IsStages = Subject == ModelLimit::OfStages;
  std::vector<std::pair<std::string, std::vector<std::string>>> Groups(1);
  for (unsigned I = 0; I != (IsStages ? NumShaderStages : NumOverloadKinds);
       ++I) {
    ModelRange Models = IsStages ? Op.getModels(ShaderStage(I))
                                 : Op.getModels(Subject, OverloadKind(I));
    if (Models.empty())
      continue;
    std::string Note =
        spell(Models) == spell(Op.Models) ? "" : " (" + spell(Models) + ")";
    auto Group =
        std::find_if(Groups.begin(), Groups.end(),
                     [&](const auto &Known) { return Known.first == Note; });
    if (Group == Groups.end())
      Group = Groups.insert(Group, {Note, {}});
    Group->second.emplace_back(IsStages ? getStageName(ShaderStage(I))
                                        : getOverloadKindName(OverloadKind(I)));
  }
  if (IsStages && Groups[0].second.size() == NumShaderStages)
    return "all";
  std::vector<std::string> Parts;
  for (const auto &[Note, Names] : Groups)
    if (!Names.empty())
      Parts.emplace_back(join(Names, ", ") + Note);
  return join(Parts, "; ");
}

template <typename Enum> static std::string joinCases(uint32_t Mask) {
  std::vector<std::string> Names;
  for (const EnumCase &Case : spec::getEnumInfo(Enum()).Cases)
    if (Mask & spec::maskOf(Case.Value))
      Names.emplace_back(Case.Name);
  return join(Names, " | ");
}

static std::string describeFlag(const OpCodeProperty &Op,
                                const ImpliedFlag &Flag) {
  std::string Text = spec::getName(spec::ShaderFlagBit(Flag.Bit));
  for (unsigned I = 0; I != NumOverloadKinds; ++I)
    if (Flag.Overloads >> I & 1)
      Text += format(", for {0}", getOverloadKindName(OverloadKind(I)));
  if (Flag.When != FlagCondition::Always)
    Text += format(", if {0} is {1}", Op.Operands[Flag.Operand].Name,
                   getConditionName(Flag.When));
  if (Flag.SinceValidator)
    Text += format(", from validator 1.{0}", Flag.SinceValidator);
  return Text;
}

static std::string describeOperand(const OpCodeProperty &Op, size_t I) {
  const OperandInfo &Info = Op.Operands[I];
  std::string Text = format("{0}: {1}", Info.Name, Op.getOperandType(I).Name);
  if (Info.IsConstant)
    Text += ", constant";
  if (Info.HasRange)
    Text += format(", {0} to {1}", Info.Min, Info.Max);
  if (Info.Enum) {
    std::vector<std::string> Cases;
    for (const EnumCase &Case : Info.Enum->Cases)
      Cases.emplace_back(format("{0} = {1}", Case.Name, Case.Value));
    Text += format(", {0} ({1})", Info.Enum->Name,
                   join(Cases, Info.Enum->IsFlags ? " | " : ", "));
  }
  if (Info.Role != OperandRole::None)
    Text += format(", {0}", getRoleName(Info.Role));
  if (Info.Access != ResourceAccess::None)
    Text += format(", {0} of {1} ({2})", getAccessName(Info.Access),
                   joinCases<spec::ResourceClass>(Info.ResourceClasses),
                   joinCases<spec::ResourceKind>(Info.ResourceKinds));
  return Text;
}

std::string spellAttributes(const OpCodeProperty &Op) {
  return format("{0}{1}nounwind{2}",
                Op.has(OpFlag::NoDuplicate) ? "noduplicate " : "",
                Op.has(OpFlag::NoReturn) ? "noreturn " : "",
                Op.Memory == MemoryAccess::None        ? " readnone"
                : Op.Memory == MemoryAccess::Read      ? " readonly"
                : Op.Memory == MemoryAccess::Arguments ? " argmemonly"
                                                       : "");
}

static bool describeOperation(const Arguments &Given) {
  Query Q;
  if (!Q.read(Given))
    return false;
  const OpCodeProperty &Op = *Q.Op;
  auto Row = [](const char *Label, std::string_view Text) {
    print(format("  {0}{1}\n", pad(Label, 14), Text));
  };
  print(format(*Op.Summary ? "{0}: {1}\n" : "{0}\n", Op.getName(), Op.Summary));
  Row("opcode", format(uint32_t(Op.Code) >> 16 ? "{0} ({1})" : "{0}",
                       uint32_t(Op.Code), spell(Op.Code)));
  Row("category", Op.Category);
  std::string Function = code::getOpFunctionName(Op, {});
  for (unsigned I = 0; I != Op.NumOverloads; ++I)
    Function += format(".<T{0}>", I);
  Row("function", Function);
  for (unsigned I = 0; I != Op.NumOverloads; ++I)
    Row(I ? "" : "overloads", format("T{0}: {1}", I, listByModel(Op, I)));
  Row("result", Op.getResultType().Name);
  for (size_t I = 0; I != Op.Operands.size(); ++I)
    Row(I ? "" : "operands", describeOperand(Op, I));
  Row("attributes", spellAttributes(Op));
  std::vector<std::string> Flags;
  for (unsigned I = 0; I != NumOpFlags; ++I)
    if (Op.has(OpFlag(I)))
      Flags.emplace_back(getFlagName(OpFlag(I)));
  if (!Flags.empty())
    Row("flags", join(Flags, ", "));
  Row("shader model", format(Op.TranslatedSince < Op.Models.Since
                                 ? "{0}; a linker can translate it to {1}"
                                 : "{0}",
                             spell(Op.Models), Op.TranslatedSince));
  Row("stages", listByModel(Op, ModelLimit::OfStages));
  for (size_t I = 0; I != Op.ImpliedFlags.size(); ++I)
    Row(I ? "" : "shader flags", describeFlag(Op, Op.ImpliedFlags[I]));
  return true;
}

Command getListCommand() {
  return {"list", "List operations",
          "",     0,
          0,      {ModelOption, StageOption, Category, OwnOperations},
          list};
}

Command getOpCommand() {
  return {"op", "Describe an operation", "NAME|OPCODE",    1,
          1,    {OwnOperations},         describeOperation};
}

Command getDeclareCommand() {
  return {"declare",
          "Print the declaration that the builder makes",
          "NAME|OPCODE [f32|v4i16|udt|object|matrix|%name[*]]...",
          1,
          SIZE_MAX,
          {ModelOption, StageOption, MinPrecision, OwnOperations},
          with_llvm::declare};
}

} // namespace dxilgen
