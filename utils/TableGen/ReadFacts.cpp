// Reads the constants, and the tables of facts that are not about operations.

#include "Reader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "llvm/TableGen/Error.h"
#include <map>

using namespace llvm;

namespace dxilgen::tblgen {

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

void Reader::readRules(StringRef Class, StringRef EnumName) {
  Enum Rules;
  Rules.Name = EnumName;
  Rules.InSpec = Rules.IsPrefixed = true;
  StringSet<> Enumerators;
  for (const Record *R : getAll(Class)) {
    Current = R;
    StringRef ID = R->getValueAsString("id");
    checkIdentifier(ID, "without its dots, the rule's name");
    // The table reports one name that is given twice.
    if (Class == "ValidationRule" &&
        !RuleNames.insert(R->getValueAsString("name")).second)
      continue;
    if (!Enumerators.insert(toPythonName(ID)).second ||
        capitalize(ID) == "Self")
      error("the enumerator '" + ID + "' is taken");
    Rules.Cases.emplace_back(ID, Rules.Cases.size());
  }
  if (!Rules.Cases.empty())
    SpecEnums[EnumName] = &M.Enums.emplace_back(std::move(Rules));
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
    StringRef Name = New.Names.emplace_back(R->getValueAsString(Field));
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
  case Column::Rule:
    New.Names = {readText(R, Field)};
    if (!New.Names[0].empty() && !RuleNames.contains(New.Names[0]))
      error("the validator has no rule '" + New.Names[0] + "'");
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
  } else if (Table.Class == "TextureIntrinsic") {
    for (StringRef Word : split(Table.get(Row, "arguments").Names[0], ' '))
      if (Word != "sampler" && !detail::parseWord(Word, getRoleName))
        reportWord("arguments", Word, getWords(getRoleName));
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
      std::string Key = join(map_range(ArrayRef(Row).take_front(Table.NumKeys),
                                       [](const Cell &Part) {
                                         return Part.Names.empty()
                                                    ? utostr(Part.Number)
                                                    : Part.Names[0].str();
                                       }),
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
