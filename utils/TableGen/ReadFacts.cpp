// Reads the constants, and the tables of facts that are not about operations.

#include "Reader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "llvm/TableGen/Error.h"
#include <map>

using namespace llvm;

namespace dxilgen::tblgen {

/// Every output gets its structs, look-ups and rows from this list.
static std::vector<FactTable> describeTables() {
  using C = Column;
  return {
      {"ResourceShape",
       "resource_shape",
       "What each kind of resource has.",
       1,
       {{"kind", C::Case, "ResourceKind"},
        {"classes", C::CaseSet, "ResourceClass"},
        {"coordinates", C::Number},
        {"offsets", C::Number},
        {"gradients", C::Number},
        {"is_typed", C::Bit},
        {"is_array", C::Bit},
        {"is_feedback", C::Bit},
        {"has_samples", C::Bit},
        {"has_mips", C::Bit},
        {"listing", C::Text}}},
      {"StageRule",
       "stage_rule",
       "What each stage must declare. Limits are 0 without thread groups.",
       1,
       {{"stage", C::Stage},
        {"profile", C::Text},
        {"since", C::Model},
        {"required_tags", C::CaseSet, "EntryTag"},
        {"max_group_x", C::Limit},
        {"max_group_y", C::Limit},
        {"max_group_z", C::Limit},
        {"max_group_threads", C::Limit},
        {"max_group_shared_bytes", C::Limit}}},
      {"TypeImpliesFlag",
       "type_flag",
       "The shader flag that a scalar of each type needs.",
       1,
       {{"overload", C::Overload}, {"flag", C::Case, "ShaderFlagBit"}}},
      {"KindImpliesFlag",
       "kind_flag",
       "The shader flag that a resource of each kind needs.",
       1,
       {{"kind", C::Case, "ResourceKind"}, {"flag", C::Case, "ShaderFlagBit"}}},
      {"SemanticImpliesFlag",
       "semantic_flag",
       "The shader flag that a system value needs in a stage's signature.",
       3,
       {{"semantic", C::Case, "SemanticKind"},
        {"stage", C::Stage},
        {"signature", C::Case, "SignatureKind"},
        {"flag", C::Case, "ShaderFlagBit"},
        {"since_validator", C::Number}}},
      {"FeatureRule",
       "feature_rule",
       "The shader flags that must be set, and clear, to need each feature.",
       1,
       {{"feature", C::Case, "FeatureBit"},
        {"flags", C::CaseSet, "ShaderFlagBit"},
        {"unless", C::CaseSet, "ShaderFlagBit"},
        {"is_per_function", C::Bit},
        {"since", C::Model}}},
      {"SemanticName",
       "semantic",
       "The name of each system value.",
       1,
       {{"kind", C::Case, "SemanticKind"}, {"name", C::Text}}},
      {"SignaturePoint",
       "signature_point",
       "The places where a stage has a signature.",
       1,
       {{"point", C::Case, "SigPointKind"},
        {"related", C::Case, "SigPointKind"},
        {"stage", C::Stage},
        {"packing", C::Case, "PackingKind"},
        {"signature", C::Case, "SignatureKind"}}},
      {"SemanticTreatment",
       "semantic_treatment",
       "How a semantic is treated at a point. Without a row it is not allowed.",
       2,
       {{"semantic", C::Case, "SemanticKind"},
        {"point", C::Case, "SigPointKind"},
        {"treatment", C::Case, "SemanticInterpretationKind"},
        {"since", C::Model}}},
      {"ComponentFormat",
       "component_format",
       "Each component type in code, in HLSL and in a signature part.",
       1,
       {{"component", C::Case, "ComponentType"},
        {"overload", C::Overload},
        {"hlsl", C::Text},
        {"min_hlsl", C::Text},
        {"signature_type", C::Case, "DxilProgramSigCompType"},
        {"min_precision", C::Case, "DxilProgramSigMinPrecision"}}},
      {"SystemValue",
       "system_value",
       "Each semantic in a signature part. Only tessellation factors have a "
       "domain and a number of rows.",
       2,
       {{"semantic", C::Case, "SemanticKind"},
        {"domain", C::Case, "TessellatorDomain"},
        {"first_row", C::Case, "DxilProgramSigSemantic"},
        {"later_rows", C::Case, "DxilProgramSigSemantic"},
        {"rows", C::Number}}},
      {"SystemOperation",
       "system_operation",
       "The operation that reads each input that no register holds.",
       1,
       {{"semantic", C::Case, "SemanticKind"}, {"operation", C::Text}}},
      {"BindingType",
       "binding_type",
       "Each resource in the PSV0 part. A view without a row is typed.",
       2,
       {{"resource_class", C::Case, "ResourceClass"},
        {"kind", C::Case, "ResourceKind"},
        {"binding", C::Case, "PSVResourceType"},
        {"fits_root_descriptor", C::Bit}}},
      {"OperandDemand",
       "operand_demand",
       "What the validator demands of an operand; * is any other operand.",
       2,
       {{"operation", C::Case, "OpCode"},
        {"operand", C::Text},
        {"constant_rule", C::Text},
        {"defined_rule", C::Text},
        {"bound", C::Number},
        {"multiple", C::Number}}},
      {"AccessDemand",
       "access_demand",
       "What the validator demands of an operation's resource and sampler.",
       1,
       {{"operation", C::Case, "OpCode"},
        {"class_rule", C::Text},
        {"kind_rule", C::Text},
        {"sampler_rule", C::Text},
        {"compares", C::Bit},
        {"filters", C::Bit},
        {"checks_coordinates", C::Bit},
        {"limits_offsets", C::Bit}}},
      {"LaunchDemand",
       "launch_demand",
       "The operations that only some nodes have.",
       1,
       {{"operation", C::Case, "OpCode"},
        {"launches", C::CaseSet, "NodeLaunchType"}}},
      {"NodeInput",
       "node_input",
       "The launch type that takes each kind of input.",
       1,
       {{"kind", C::Case, "NodeIOKind"},
        {"launch", C::Case, "NodeLaunchType"}}},
      {"SemanticDemand",
       "semantic_demand",
       "The form of each system value. Zero stands for any number.",
       1,
       {{"semantic", C::Case, "SemanticKind"},
        {"types", C::CaseSet, "ComponentType"},
        {"columns", C::Number},
        {"indices", C::Number}}},
      {"ValidationRule",
       "validation_rule",
       "The rules of Microsoft's validator.",
       1,
       {{"name", C::Text}}},
  };
}

std::optional<uint32_t> Reader::readCase(StringRef EnumName, StringRef Name) {
  if (const Enum *E = SpecEnums.lookup(EnumName))
    for (const Enum::CaseList *List : {&E->Cases, &E->Markers})
      for (auto [Case, Value] : *List)
        if (Case == Name)
          return Value;
  stale(EnumName + " has no enumerator '" + Name + "'");
  return std::nullopt;
}

CaseSet Reader::readCaseSet(StringRef EnumName, ArrayRef<StringRef> Names,
                            unsigned Width) {
  CaseSet Set;
  for (StringRef Name : Names) {
    std::optional<uint32_t> Value = readCase(EnumName, Name);
    if (!Value)
      continue;
    if (*Value >= Width)
      error(EnumName + "'s " + Name + " does not fit in a set of " +
            Twine(Width) + " bits");
    else if (Set.Mask >> *Value & 1)
      error(Name + " is listed twice");
    else
      Set.add(Name, *Value);
  }
  return Set;
}

void Reader::readConstants() {
  const Regex Real("^-?(0|[1-9][0-9]{0,17})\\.[0-9]+$");
  StringMap<const Record *> Owners;
  for (const Record *R : getAll("NamedConstant")) {
    Current = R;
    Constant &New = M.Constants.emplace_back();
    New.Name = R->getValueAsString("name");
    checkIdentifier(New.Name, "constant name");
    // No keyword of any output's language has this form.
    if (none_of(New.Name.drop_front(), isUpper))
      error("constant name '" + New.Name +
            "' needs a capital after its first letter");
    if (auto [Owner, IsNew] = Owners.try_emplace(New.Name, R); !IsNew)
      conflict("two constants are named '" + New.Name + "'", Owner->second);
    if (R->isSubClassOf("IntegerConstant")) {
      New.Number = R->getValueAsInt("value");
      if (New.Number < 0)
        error("constant " + New.Name + " is negative");
      New.Spelling = itostr(New.Number);
    } else if (R->isSubClassOf("TextConstant")) {
      New.Kind =
          R->isSubClassOf("RealConstant") ? Constant::Real : Constant::Text;
      New.Spelling = readText(R, "value");
      if (New.Kind == Constant::Real && !Real.match(New.Spelling))
        error("constant " + New.Name + " must be written like -1.5");
    } else {
      error("this is not a constant of the schema");
    }
  }
}

Cell Reader::readCell(const Record *R, const Column &Of, StringRef Field) {
  Cell New;
  switch (Of.Kind) {
  case Column::Bit:
    New.Number = R->getValueAsBit(Field);
    break;
  case Column::Number:
    New.Number = readNumber(R, Field, 0, UINT8_MAX);
    break;
  case Column::Limit: {
    StringRef Name = R->getValueAsString(Field);
    auto Found = find_if(M.Constants, [&](const Constant &Known) {
      return Known.Name == Name && Known.Kind == Constant::Integer &&
             isUInt<32>(Known.Number);
    });
    if (Found != M.Constants.end())
      New.Number = Found->Number;
    else if (!Name.empty())
      stale("no 32-bit constant is named '" + Name + "'");
    break;
  }
  case Column::Model:
    New.Since = readModel(R, Field).value_or(ShaderModel());
    break;
  case Column::Text:
    New.Names = {readText(R, Field)};
    break;
  case Column::Stage:
    New.Names = {R->getValueAsString(Field)};
    New.Number = unsigned(readWord(R, Field, getStageName));
    break;
  case Column::Overload:
    New.Names = {R->getValueAsString(Field)};
    New.Number = unsigned(readWord(R, Field, getOverloadKindName));
    break;
  case Column::Case:
    New.Names = {R->getValueAsString(Field)};
    New.Number = readCase(Of.EnumName, New.Names[0]).value_or(0);
    break;
  case Column::CaseSet: {
    CaseSet Set = readCaseSet(Of.EnumName, R->getValueAsListOfStrings(Field));
    New.Number = Set.Mask;
    New.Names = std::move(Set.Names);
    break;
  }
  }
  return New;
}

/// Checks what spans the columns of a row.
void Reader::checkRow(const FactTable &Table, ArrayRef<Cell> Row) {
  auto Get = [&](StringRef Name) { return Table.get(Row, Name).Number; };
  if (Table.Class == "ResourceShape") {
    if (!Get("classes"))
      error("a kind of resource needs a class");
    if (std::max(Get("offsets"), Get("gradients")) + Get("is_array") >
        Get("coordinates"))
      error("offsets and gradients cannot outnumber the coordinates, less an "
            "array's index");
  } else if (Table.Class == "FeatureRule") {
    if (!Get("flags"))
      error("a feature needs a flag");
    if (Get("flags") & Get("unless"))
      error("a flag cannot be both set and clear");
  }
}

void Reader::readTables() {
  M.Tables = describeTables();
  for (FactTable &Table : M.Tables) {
    std::vector<std::string> Fields;
    for (const Column &Each : Table.Columns)
      Fields.push_back(convertToCamelFromSnakeCase(Each.Name));
    std::map<std::string, const Record *> Owners;
    for (const Record *R : getAll(Table.Class)) {
      Current = R;
      unsigned FaultsBefore = countFaults();
      std::vector<Cell> Row;
      for (auto [Each, Field] : zip(Table.Columns, Fields))
        Row.push_back(readCell(R, Each, Field));
      if (countFaults() != FaultsBefore)
        continue;
      checkRow(Table, Row);
      std::string Key =
          join(map_range(ArrayRef(Row).take_front(Table.NumKeys),
                         [](const Cell &Part) { return Part.Names[0]; }),
               " at ");
      if (auto [Owner, IsNew] = Owners.try_emplace(Key, R); !IsNew)
        conflict(Key + " already has a " + Table.Class, Owner->second);
      else
        Table.Rows.push_back(std::move(Row));
    }
  }
}

/// A release can describe operations of a model that it cannot compile for yet.
void Reader::findLastModel() {
  for (const Operation &Op : M.Operations)
    if (Op.InSpec)
      M.LastModel = std::max(M.LastModel, Op.Models.Since);
  for (const Constant &Known : M.Constants)
    if (Known.Name == "kDxilMinor")
      M.LastModel = std::max(M.LastModel, {6, uint8_t(Known.Number)});
}

} // namespace dxilgen::tblgen
