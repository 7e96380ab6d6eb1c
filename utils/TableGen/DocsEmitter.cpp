// Emits the references of operations and of the other facts, in Markdown.

#include "Emitters.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

using namespace llvm;

namespace dxilgen::tblgen {

/// One line that shows as \p Text, provided that it does not start a line.
static std::string toMarkdown(StringRef Text) {
  std::string Result;
  for (auto [I, C] : enumerate(Text)) {
    bool IsControl = C == 127 || (C >= 0 && C <= ' ');
    if (IsControl && StringRef(Result).ends_with(" "))
      continue;
    if (StringRef("\\`*_[]<>|#&~$").contains(C) ||
        Text.substr(I).starts_with("://"))
      Result += '\\';
    Result += IsControl ? ' ' : C;
  }
  return Result;
}

static std::string spellModels(ModelRange Models) {
  return "from " + toString(Models.Since) +
         (Models.hasEnd() ? ", removed in " + toString(Models.Until) : "");
}

/// A dimension's overloads or the stages, with those of fewer models last.
static std::string listChoices(const Operation &Op, unsigned Subject,
                               uint32_t Mask) {
  auto List = [&](uint32_t Bits) {
    return join(Subject == ModelLimit::OfStages ? getStageNames(Bits)
                                                : getOverloadNames(Bits),
                ", ");
  };
  std::vector<std::string> Parts;
  for (const ModelLimit &Limit : Op.getLimits())
    if (Limit.Subject == Subject) {
      Parts.push_back(List(Limit.Mask) + " (" + spellModels(Limit.Models) +
                      ")");
      Mask &= ~Limit.Mask;
    }
  if (Mask)
    Parts.insert(Parts.begin(),
                 Subject == ModelLimit::OfStages && Mask == AllStages
                     ? "all"
                     : List(Mask));
  return join(Parts, "; ");
}

static void emitOperation(const Operation &Op, raw_ostream &OS) {
  OS << "### " << toMarkdown(Op.Name) << "\n\nOpcode " << spellOpCode(Op.OpCode)
     << '.' << (Op.Summary.empty() ? "" : " ") << toMarkdown(Op.Summary)
     << "\n\n    " << Op.Result.Ty->Name << " @dx.op." << Op.Class;
  for (unsigned I = 0; I != Op.Overloads.size(); ++I)
    OS << ".<T" << I << '>';
  OS << "(i32 opcode";
  for (const Operand &O : Op.Operands)
    OS << ", " << O.Ty->Name << ' ' << O.Name;
  OS << ")\n\n";

  for (auto [I, Kinds] : enumerate(Op.Overloads))
    OS << "- T" << I << ": " << listChoices(Op, I, Kinds.Mask) << '\n';
  for (const Operand &O : Op.Operands) {
    std::vector<std::string> Rules;
    if (O.IsConstant)
      Rules.push_back("constant");
    if (O.Values)
      Rules.push_back("[" + toMarkdown(O.Values->Name) + "](#enum-" +
                      O.Values->Name.lower() + ")" +
                      (O.IsEnumClosed ? "" : " or another value"));
    if (O.Bounds)
      Rules.push_back(itostr(O.Bounds->Min) + " to " + itostr(O.Bounds->Max));
    if (O.Role != OperandRole::None)
      Rules.push_back(std::string("role `") + getRoleName(O.Role) + "`");
    if (O.Access != ResourceAccess::None)
      Rules.push_back(
          getAccessName(O.Access) +
          (" of " + toMarkdown(join(O.Classes.Names, " or ") + " (" +
                               join(O.Kinds.Names, ", ") + ")")));
    if (!Rules.empty())
      OS << "- `" << O.Name << "`: " << join(Rules, ", ") << '\n';
  }
  OS << "- Shader model: " << spellModels(Op.Models);
  if (Op.TranslatedSince < Op.Models.Since)
    OS << "; a linker can translate it to " << toString(Op.TranslatedSince);
  OS << "\n- Stages: " << listChoices(Op, ModelLimit::OfStages, Op.Stages.Mask)
     << "\n- Memory: " << getMemoryName(Op.Memory) << '\n';
  if (Op.Flags)
    OS << "- Flags: `" << join(getFlagNames(Op.Flags), "`, `") << "`\n";
  for (const Implication &Flag : Op.ImpliedFlags) {
    OS << "- Shader flag `" << Flag.Name << '`';
    if (Flag.Overloads)
      OS << " for " << join(getOverloadNames(Flag.Overloads), ", ");
    if (Flag.When != FlagCondition::Always)
      OS << " if `" << Op.Operands[Flag.Operand].Name << "` is `"
         << getConditionName(Flag.When) << '`';
    if (Flag.SinceValidator)
      OS << ", from validator 1." << Flag.SinceValidator;
    OS << '\n';
  }
  OS << '\n';
}

static void emitEnum(const Enum &E, raw_ostream &OS) {
  OS << "### enum " << toMarkdown(E.Name) << "\n\n"
     << (E.IsFlags ? "The values can be combined.\n\n" : "")
     << "| Name | Value |\n|---|---|\n";
  for (auto [Name, Value] : E.Cases)
    OS << "| `" << Name << "` | " << Value << " |\n";
  for (auto [Name, Value] : E.Markers)
    OS << "| `" << Name << "` (marker) | " << Value << " |\n";
  OS << '\n';
}

void emitDocs(const Model &M, raw_ostream &OS) {
  OS << "# DXIL operations\n\n"
     << toMarkdown(getBanner(M)) << R"(

`T0` to `T3` are the types that a call chooses for its overload dimensions. `vNf32` is a vector of floats, `struct` a
pointer to a named struct, and `object` a named struct. Operations with the flag `experimental` may change or go in any
release.

| Category | Operations |
|---|---|
)";
  std::map<StringRef, std::vector<const Operation *>> Categories;
  for (const Operation &Op : M.Operations)
    Categories[Op.Category].push_back(&Op);
  for (const auto &[Category, Ops] : Categories) {
    OS << "| " << toMarkdown(Category) << " | ";
    interleaveComma(Ops, OS, [&](const Operation *Op) {
      OS << '[' << toMarkdown(Op->Name) << "](#" << Op->Name.lower() << ')';
    });
    OS << " |\n";
  }
  OS << '\n';
  // The prefixes keep a heading from taking the anchor of an operation.
  for (const auto &[Category, Ops] : Categories) {
    OS << "## Category: " << toMarkdown(Category) << "\n\n";
    for (const Operation *Op : Ops)
      emitOperation(*Op, OS);
  }

  OS << "## Operand enums\n\n";
  SmallPtrSet<const Enum *, 32> Taken;
  for (const Operation &Op : M.Operations)
    for (const Operand &O : Op.Operands)
      Taken.insert(O.Values);
  for (const Enum &E : M.Enums)
    if (!E.IsPrefixed || Taken.contains(&E))
      emitEnum(E, OS);
  OS << "## Named structs\n\n| Name | Fields |\n|---|---|\n";
  for (const Type &Ty : M.Types)
    if (Ty.Kind == TypeKind::Struct)
      OS << "| `" << Ty.Name << "` | `{ "
         << join(map_range(Ty.Fields,
                           [](const Type *Field) { return Field->Name; }),
                 ", ")
         << " }` |\n";
  if (!M.Reserved.empty())
    OS << "\n## Reserved opcodes\n\n"
       << join(map_range(getReservedOpCodes(M), spellOpCode), ", ") << '\n';
}

static std::string spellCell(const Column &Of, const Cell &Value) {
  if (Of.Kind == Column::Bit)
    return Value.Number ? "yes" : "";
  if (Of.Kind == Column::Number || Of.Kind == Column::Limit)
    return utostr(Value.Number);
  return Of.Kind == Column::Model ? toString(Value.Since)
                                  : toMarkdown(join(Value.Names, ", "));
}

void emitFactDocs(const Model &M, raw_ostream &OS) {
  OS << "# DXIL apart from its operations\n\n"
     << toMarkdown(getBanner(M)) << "\n\nThe last shader model is "
     << toString(M.LastModel) << ".\n\n";
  for (const FactTable &Table : M.Tables) {
    OS << "## " << toMarkdown(Table.Name) << "s\n\n"
       << Table.Summary << "\n\n|";
    for (const Column &Each : Table.Columns)
      OS << " `" << Each.Name << "` |";
    OS << "\n|";
    for (size_t I = 0; I != Table.Columns.size(); ++I)
      OS << "---|";
    for (ArrayRef<Cell> Row : Table.Rows) {
      OS << "\n|";
      for (auto [Each, Value] : zip(Table.Columns, Row))
        OS << ' ' << spellCell(Each, Value) << " |";
    }
    OS << "\n\n";
  }
  OS << "## Constants\n\n| Name | Value |\n|---|---|\n";
  for (const Constant &Each : M.Constants)
    OS << "| `" << Each.Name << "` | " << toMarkdown(Each.Spelling) << " |\n";
  OS << "\n## Enums\n\nA marker counts, bounds or masks the other enumerators, "
        "or stands for no value.\n\n";
  for (const Enum *E : M.getVisibleEnums())
    emitEnum(*E, OS);
}

} // namespace dxilgen::tblgen
