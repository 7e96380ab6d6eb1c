// Emits DXILOperation.inc: the enums and constant tables of the Table library.

#include "Emitters.h"
#include "SequenceTable.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace dxilgen::tblgen {

void emitOpCodeEnum(OperationList Ops, raw_ostream &OS) {
  OS << "enum class OpCode : uint32_t {\n";
  for (const Operation *Op : Ops) {
    OS << "  " << Op->Name << " = " << spellOpCode(Op->OpCode) << ',';
    if (!Op->Summary.empty())
      OS << " // " << toComment(Op->Summary);
    OS << '\n';
  }
  OS << "};\n\n";
}

void emitOperandEnum(const Enum &E, raw_ostream &OS) {
  OS << "enum class " << E.Name << " : uint32_t {\n";
  for (auto [Name, Value] : E.getEnumerators())
    OS << "  " << capitalize(Name) << " = " << Value << ",\n";
  OS << "};\n\n";
}

/// The classes' enumerators, in the order of their values.
static std::vector<StringRef> getClasses(const Model &M,
                                         StringMap<unsigned> &Values) {
  std::vector<StringRef> Classes;
  for (const Operation &Op : M.Operations)
    if (Values.try_emplace(Op.Class, Classes.size()).second)
      Classes.push_back(Op.ClassIdentifier);
  return Classes;
}

static std::string spellModel(ShaderModel Model) {
  return "{" + utostr(Model.Major) + ", " + utostr(Model.Minor) + "}";
}

static std::string spellModels(ModelRange Models) {
  return "{" + spellModel(Models.Since) +
         (Models.hasEnd() ? ", " + spellModel(Models.Until) : "") + "}";
}

static void emitTypes(const Model &M, raw_ostream &OS) {
  static constexpr const char *Kinds[] = {
      "Void",   "Scalar",  "Struct", "Pointer",   "Vector",   "Overload",
      "ResRet", "CBufRet", "FourOf", "ElementOf", "SameShape"};
  for (const Type &Ty : M.Types) {
    if (!Ty.Fields.empty()) {
      OS << "inline constexpr const TypeInfo *FieldsOf" << Ty.Identifier
         << "[] = {";
      interleaveComma(Ty.Fields, OS, [&](const Type *Field) {
        OS << "&Type" << Field->Identifier << '_';
      });
      OS << "};\n";
    }
    OS << "inline constexpr TypeInfo Type" << Ty.Identifier
       << "_ = {TypeKind::" << Kinds[unsigned(Ty.Kind)] << ", "
       << (Ty.Kind == TypeKind::Scalar ? "OverloadKind::" + capitalize(Ty.Name)
                                       : "{}")
       << ", " << Ty.Dimension << ", " << Ty.Number << ", "
       << (Ty.Element ? "&Type" + Ty.Element->Identifier + "_" : "nullptr")
       << ", {";
    if (!Ty.Fields.empty())
      OS << "FieldsOf" << Ty.Identifier << ", " << Ty.Fields.size();
    OS << "}, " << toCString(Ty.Name) << "};\n";
  }
  OS << "\ninline constexpr const TypeInfo *Types[] = {\n";
  for (const Type &Ty : M.Types)
    OS << "    &Type" << Ty.Identifier << "_,\n";
  OS << "};\n\n";
}

std::string emitEnumCases(const Enum &E, StringRef Linkage, raw_ostream &OS) {
  std::string Array = "CasesOf" + E.Name.str(), Count = utostr(E.Cases.size());
  OS << Linkage << " constexpr EnumCase " << Array << "[] = {\n";
  for (auto [Name, Value] : E.getEnumerators())
    OS << "    {\"" << Name << "\", " << Value << "},\n";
  OS << "};\n";
  return ("{\"" + E.Name + "\", {" + Array + ", " + Count + "}, " +
          toStringRef(E.IsFlags) + ", {" + Array + " + " + Count + ", " +
          Twine(E.Markers.size()) + "}}")
      .str();
}

/// Only for the enums that operands take.
static void emitEnumInfos(OperationList Ops, raw_ostream &OS) {
  SmallPtrSet<const Enum *, 32> Done;
  for (const Operation *Op : Ops)
    for (const Operand &O : Op->Operands)
      if (O.Values && Done.insert(O.Values).second) {
        std::string Info = emitEnumCases(*O.Values, "inline", OS);
        OS << "inline constexpr EnumInfo InfoOf" << O.Values->Name << " = "
           << Info << ";\n\n";
      }
}

static std::string spellOperands(const Operation &Op) {
  std::string Text;
  raw_string_ostream OS(Text);
  for (const Operand &O : Op.Operands) {
    bool HasTraits =
        O.Role != OperandRole::None || O.Access != ResourceAccess::None;
    Range Bounds = O.Bounds.value_or(Range{0, 0});
    OS << "    {\"" << O.Name << '"';
    if (O.Values || O.IsConstant || O.Bounds || HasTraits)
      OS << ", " << (O.Values ? "&InfoOf" + O.Values->Name : "nullptr") << ", "
         << toStringRef(O.IsEnumClosed) << ", " << toStringRef(O.IsConstant);
    if (O.Bounds || HasTraits)
      OS << ", " << toStringRef(O.Bounds.has_value()) << ", "
         << toCInteger(Bounds.Min) << ", " << toCInteger(Bounds.Max);
    if (HasTraits)
      OS << ", OperandRole::" << toVariant(getRoleName(O.Role));
    if (O.Access != ResourceAccess::None)
      OS << ", ResourceAccess::" << toVariant(getAccessName(O.Access)) << ", "
         << spellMask(O.Classes.Mask) << ", " << spellMask(O.Kinds.Mask);
    OS << "},\n";
  }
  return Text;
}

std::string
spellImpliedFlags(const Operation &Op,
                  function_ref<std::string(StringRef)> SpellCondition) {
  std::string Text;
  for (const Implication &Flag : Op.ImpliedFlags)
    raw_string_ostream(Text)
        << "    {" << Flag.Bit << ", " << spellMask(Flag.Overloads) << ", "
        << SpellCondition(getConditionName(Flag.When)) << ", " << Flag.Operand
        << ", " << Flag.SinceValidator << "}, /* " << Flag.Name << " */\n";
  return Text;
}

static std::string spellLimits(ArrayRef<ModelLimit> Limits) {
  std::string Text;
  for (const ModelLimit &Limit : Limits)
    Text += "    {" +
            (Limit.Subject == ModelLimit::OfStages ? "ModelLimit::OfStages"
                                                   : utostr(Limit.Subject)) +
            ", " + spellMask(Limit.Mask) + ", " + spellModels(Limit.Models) +
            "},\n";
  return Text;
}

namespace {

/// The suffix-shared sequences of SequenceTables.
class Sequences {
public:
  explicit Sequences(OperationList Ops) {
    for (const Operation *Op : Ops) {
      OpNames.add(terminated(Op->Name));
      ClassNames.add(terminated(Op->Class));
      Parameters.add(getParameters(*Op));
    }
    OpNames.layOut();
    ClassNames.layOut();
    Parameters.layOut();
  }

  void emit(const Model &M, raw_ostream &OS) const {
    emitNames("OpNames", OpNames, OS);
    emitNames("ClassNames", ClassNames, OS);
    OS << "inline constexpr ParameterKind ParameterKinds[] = {\n";
    for (const std::vector<unsigned> *Kinds : Parameters.getStored()) {
      OS << "   ";
      for (unsigned Kind : *Kinds)
        OS << " Kind" << M.Types[Kind].Identifier << ',';
      OS << '\n';
    }
    OS << "};\n\ninline constexpr SequenceTables Sequences = {OpNames, "
          "ClassNames, ParameterKinds, Types};\n\n";
  }

  void emitOffsets(const Operation &Op, raw_ostream &OS) const {
    OS << OpNames.getOffset(terminated(Op.Name)) << ", "
       << ClassNames.getOffset(terminated(Op.Class)) << ", "
       << Parameters.getOffset(getParameters(Op));
  }

private:
  static std::string terminated(StringRef Name) { return Name.str() + '\0'; }

  static std::vector<unsigned> getParameters(const Operation &Op) {
    std::vector<unsigned> Kinds{Op.Result.Ty->Index};
    for (const Operand &O : Op.Operands)
      Kinds.push_back(O.Ty->Index);
    return Kinds;
  }

  static void emitNames(StringRef Name, const SequenceTable<std::string> &Table,
                        raw_ostream &OS) {
    OS << "inline constexpr char " << Name << "[] =";
    for (const std::string *Text : Table.getStored())
      OS << "\n    \"" << StringRef(*Text).drop_back() << "\\0\"";
    OS << ";\n\n";
  }

  SequenceTable<std::string> OpNames, ClassNames;
  SequenceTable<std::vector<unsigned>> Parameters;
};

} // namespace

static void emitLookUp(OperationList Ops, raw_ostream &OS) {
  std::vector<OpCodeTable> Tables = getOpCodeTables(Ops);
  OS << "// For each opcode of a table, 1 + its row of Properties, or 0.\n";
  for (const OpCodeTable &Table : Tables) {
    OS << "inline constexpr uint32_t RowsOfTable" << (Table.First >> 16)
       << "[] = {\n";
    emitNumbers(Table.Rows, OS);
    OS << "};\n";
  }
  OS << "\nconstexpr const OpCodeProperty *findProperty(uint32_t Code) {\n";
  emitRowLookUp(Tables, "Code", "Row", "RowsOfTable", OS);
  OS << "  return Row ? &Properties[Row - 1] : nullptr;\n}\n\n";
}

void emitPropertyTable(const Model &M, OperationList Ops, raw_ostream &OS) {
  emitTypes(M, OS);
  // By number, since an extension's types are not enumerators.
  for (const Type &Ty : M.Types)
    OS << "inline constexpr auto Kind" << Ty.Identifier << " = ParameterKind("
       << Ty.Index << ");\n";
  OS << '\n';
  emitEnumInfos(Ops, OS);
  Sequences Shared(Ops);
  Shared.emit(M, OS);

  StringMap<unsigned> Classes;
  getClasses(M, Classes);
  SharedArrays Operands("inline constexpr OperandInfo", "OperandsOf"),
      Limits("inline constexpr ModelLimit", "LimitsOf"),
      Flags("inline constexpr ImpliedFlag", "FlagsOf");
  auto SpellRows = [](const std::string &Array, size_t Count) {
    return Count ? "{" + Array + ", " + utostr(Count) + "}" : "{}";
  };
  std::string Table;
  raw_string_ostream Row(Table);
  for (const Operation *Op : Ops) {
    Row << "    // " << Op->Name << ": dx.op." << Op->Class
        << "\n    {::dxilgen::OpCode(" << spellOpCode(Op->OpCode)
        << "), OpCodeClass(" << Classes[Op->Class] << "), ";
    Shared.emitOffsets(*Op, Row);
    Row << ", " << spellMask(Op->Flags) << ", " << spellMask(Op->Stages.Mask)
        << ", {" << spellOverloadMasks(*Op);
    std::vector<ModelLimit> Own = Op->getLimits();
    Row << "}, " << Op->Overloads.size()
        << ", MemoryAccess::" << capitalize(getMemoryName(Op->Memory))
        << ",\n     " << spellModels(Op->Models) << ", "
        << spellModel(Op->TranslatedSince) << ", ";
    Row << SpellRows(Operands.get(*Op, spellOperands(*Op), OS),
                     Op->Operands.size())
        << ", ";
    Row << SpellRows(Limits.get(*Op, spellLimits(Own), OS), Own.size()) << ", "
        << toCString(Op->Category) << ",\n     " << toCString(Op->Summary)
        << ", &Sequences, ";
    std::string FlagRows = spellImpliedFlags(*Op, [](StringRef When) {
      return "FlagCondition::" + toVariant(When);
    });
    Row << SpellRows(Flags.get(*Op, FlagRows, OS), Op->ImpliedFlags.size())
        << "},\n";
  }
  OS << "\ninline constexpr OpCodeProperty Properties[] = {\n"
     << Table
     << "};\ninline constexpr Rows<OpCodeProperty> Operations = {Properties, "
     << Ops.size() << "};\n\n";
  emitLookUp(Ops, OS);
}

static void emitNumberRows(StringRef Name, ArrayRef<uint32_t> Numbers,
                           raw_ostream &OS) {
  if (Numbers.empty()) {
    OS << "inline constexpr Rows<uint32_t> " << Name << " = {};\n\n";
    return;
  }
  OS << "inline constexpr uint32_t " << Name << "Data[] = {\n";
  emitNumbers(Numbers, OS);
  OS << "};\ninline constexpr Rows<uint32_t> " << Name << " = {" << Name
     << "Data, " << Numbers.size() << "};\n\n";
}

void emitOperationTable(const Model &M, raw_ostream &OS) {
  std::vector<const Operation *> Ops = getAllOperations(M);
  OS << "// " << getBanner(M)
     << "\n\n#ifdef DXIL_OP_ENUMS\n#undef DXIL_OP_ENUMS\n\n";
  emitOpCodeEnum(Ops, OS);
  OS << "// The values of these two change between releases.\nenum class "
        "OpCodeClass : uint32_t {\n";
  StringMap<unsigned> Values;
  for (StringRef Class : getClasses(M, Values))
    OS << "  " << Class << ",\n";
  OS << "};\n\nenum class ParameterKind : uint16_t {\n";
  for (const Type &Ty : M.Types)
    OS << "  " << Ty.Identifier << ", // " << Ty.Name << '\n';
  OS << "};\n\n#endif\n\n#ifdef DXIL_OP_OPERAND_ENUMS\n#undef "
        "DXIL_OP_OPERAND_ENUMS\n\n";
  for (const Enum &E : M.Enums)
    if (!E.IsPrefixed)
      emitOperandEnum(E, OS);

  OS << "#endif\n\n#ifdef DXIL_OP_OPERATION_TABLE\n#undef "
        "DXIL_OP_OPERATION_TABLE\n\n";
  emitPropertyTable(M, Ops, OS);
  emitNumberRows("ByName", getRowsByName(Ops), OS);
  emitNumberRows("Reserved", getReservedOpCodes(M), OS);
  OS << "inline constexpr char SpecVersion[] = " << toCString(M.SpecVersion)
     << ";\n\n#endif\n";
}

} // namespace dxilgen::tblgen
