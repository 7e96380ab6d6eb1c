// Emits dxil-ops.json, which generated/dxil-ops.schema.json describes. Each
// fact has a line, so that a change reads well as a diff.

#include "Emitters.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace dxilgen::tblgen {

/// Rises only when a reader of the old format would go wrong.
static constexpr int FormatVersion = 1;

/// Puts what \p Body writes on one line.
static void oneLine(json::OStream &J,
                    function_ref<void(json::OStream &)> Body) {
  J.rawValue([&](raw_ostream &OS) {
    json::OStream Compact(OS);
    Body(Compact);
  });
}

static void oneLineObject(json::OStream &J,
                          function_ref<void(json::OStream &)> Body) {
  oneLine(J, [&](json::OStream &Line) { Line.object([&] { Body(Line); }); });
}

static void oneLineAttribute(json::OStream &J, StringRef Key,
                             const json::Value &Value) {
  J.attributeBegin(Key);
  oneLine(J, [&](json::OStream &Line) { Line.value(Value); });
  J.attributeEnd();
}

static void emitModels(json::OStream &J, ModelRange Models) {
  J.attribute("since", toString(Models.Since));
  J.attribute("until",
              Models.hasEnd() ? json::Value(toString(Models.Until)) : nullptr);
}

static void emitType(json::OStream &J, const Type &Ty) {
  J.attribute("name", Ty.Name);
  J.attribute("kind", getTypeKindName(Ty.Kind));
  if (Ty.Kind >= TypeKind::Overload)
    J.attribute("dimension", Ty.Dimension);
  if (Ty.Element)
    J.attribute("element", Ty.Element->Name);
  if (Ty.Kind == TypeKind::Pointer || Ty.Kind == TypeKind::Vector)
    J.attribute(Ty.Kind == TypeKind::Pointer ? "address_space" : "length",
                Ty.Number);
  if (Ty.Kind == TypeKind::Struct)
    J.attributeArray("fields", [&] {
      for (const Type *Field : Ty.Fields)
        J.value(Field->Name);
    });
}

static void emitEnum(json::OStream &J, const Enum &E) {
  J.attribute("name", E.Name);
  J.attribute("flags", E.IsFlags);
  for (auto [Key, List] :
       {std::pair("cases", &E.Cases), std::pair("markers", &E.Markers)}) {
    const Enum::CaseList &Cases = *List;
    J.attributeArray(Key, [&] {
      for (const auto &Case : Cases)
        oneLineObject(J, [&](json::OStream &Line) {
          Line.attribute("name", Case.first);
          Line.attribute("value", Case.second);
        });
    });
  }
}

static void emitConstant(json::OStream &J, const Constant &Each) {
  J.attribute("name", Each.Name);
  J.attributeBegin("value");
  if (Each.Kind == Constant::Text)
    J.value(Each.Spelling);
  else
    J.rawValue(Each.Spelling);
  J.attributeEnd();
}

static json::Value toValue(const Column &Of, const Cell &Value) {
  switch (Of.Kind) {
  case Column::Bit:
    return Value.Number != 0;
  case Column::Number:
  case Column::Limit:
    return Value.Number;
  case Column::Model:
    return toString(Value.Since);
  case Column::CaseSet:
    return Value.Names;
  default:
    return Value.Names[0];
  }
}

static void emitTable(json::OStream &J, const FactTable &Table) {
  for (ArrayRef<Cell> Row : Table.Rows)
    oneLineObject(J, [&](json::OStream &Line) {
      for (auto [Each, Value] : zip(Table.Columns, Row))
        Line.attribute(Each.Name, toValue(Each, Value));
    });
}

static void emitImplication(json::OStream &J, const Operation &Op,
                            const Implication &Flag) {
  J.attribute("flag", Flag.Name);
  J.attribute("overloads", getOverloadNames(Flag.Overloads));
  J.attribute("when", getConditionName(Flag.When));
  if (Flag.When != FlagCondition::Always)
    J.attribute("operand", Op.Operands[Flag.Operand].Name);
  J.attribute("since_validator", Flag.SinceValidator);
}

static void emitOperand(json::OStream &J, const Operand &O) {
  if (!O.Name.empty())
    J.attribute("name", O.Name);
  J.attribute("type", O.Ty->Name);
  if (O.IsUnsigned)
    J.attribute("unsigned", true);
  if (O.IsConstant)
    J.attribute("constant", true);
  if (O.Values) {
    J.attribute("enum", O.Values->Name);
    J.attribute("enum_closed", O.IsEnumClosed);
  }
  if (O.Bounds) {
    J.attribute("min", O.Bounds->Min);
    J.attribute("max", O.Bounds->Max);
  }
  if (O.Role != OperandRole::None)
    J.attribute("role", getRoleName(O.Role));
  if (O.Access != ResourceAccess::None) {
    J.attribute("access", getAccessName(O.Access));
    J.attribute("resource_classes", O.Classes.Names);
    J.attribute("resource_kinds", O.Kinds.Names);
  }
}

static void emitLimit(json::OStream &J, const ModelLimit &Limit) {
  if (Limit.Subject == ModelLimit::OfStages) {
    J.attribute("stages", getStageNames(Limit.Mask));
  } else {
    J.attribute("dimension", Limit.Subject);
    J.attribute("overloads", getOverloadNames(Limit.Mask));
  }
  emitModels(J, Limit.Models);
}

static void emitOperation(json::OStream &J, const Operation &Op) {
  J.attribute("opcode", Op.OpCode);
  J.attribute("name", Op.Name);
  J.attribute("class", Op.Class);
  J.attribute("class_name", Op.ClassIdentifier);
  J.attribute("category", Op.Category);
  J.attribute("summary", Op.Summary);
  J.attribute("in_spec", Op.InSpec);
  json::Array Overloads;
  for (const Choices &Kinds : Op.Overloads)
    Overloads.push_back(getOverloadNames(Kinds.Mask));
  oneLineAttribute(J, "overloads", std::move(Overloads));
  J.attributeBegin("result");
  oneLineObject(J, [&](json::OStream &Line) { emitOperand(Line, Op.Result); });
  J.attributeEnd();
  J.attributeArray("operands", [&] {
    for (const Operand &O : Op.Operands)
      oneLineObject(J, [&](json::OStream &Line) { emitOperand(Line, O); });
  });
  J.attribute("memory", getMemoryName(Op.Memory));
  oneLineAttribute(J, "flags", getFlagNames(Op.Flags));
  oneLineAttribute(J, "stages", getStageNames(Op.Stages.Mask));
  emitModels(J, Op.Models);
  J.attribute("translated_since", toString(Op.TranslatedSince));
  J.attributeArray("limits", [&] {
    for (const ModelLimit &Limit : Op.getLimits())
      oneLineObject(J, [&](json::OStream &Line) { emitLimit(Line, Limit); });
  });
  J.attributeArray("implied_flags", [&] {
    for (const Implication &Flag : Op.ImpliedFlags)
      oneLineObject(
          J, [&](json::OStream &Line) { emitImplication(Line, Op, Flag); });
  });
}

static void emitMapping(json::OStream &J, const Mapping &Map) {
  J.attribute("intrinsic", Map.Intrinsic);
  J.attribute("arguments", Map.NumArgs);
  J.attribute("operation", Map.Op->Name);
  json::Array Operands;
  for (auto [Bits, Value] : Map.Operands)
    Operands.push_back(json::Object{{Bits ? "constant" : "argument", Value}});
  J.attribute("operands", std::move(Operands));
}

void emitJSON(const Model &M, raw_ostream &OS) {
  json::OStream J(OS, /*IndentSize=*/1);
  J.object([&] {
    J.attribute("format_version", FormatVersion);
    J.attribute("dxc_version", M.SpecVersion);
    J.attribute("dxc_commit", M.SpecCommit);
    oneLineAttribute(J, "stages", getStageNames(AllStages));
    J.attributeArray("types", [&] {
      for (const Type &Ty : M.Types)
        oneLineObject(J, [&](json::OStream &Line) { emitType(Line, Ty); });
    });
    J.attributeArray("enums", [&] {
      for (const Enum *E : M.getVisibleEnums())
        J.object([&] { emitEnum(J, *E); });
    });
    J.attributeArray("operations", [&] {
      for (const Operation &Op : M.Operations)
        J.object([&] { emitOperation(J, Op); });
    });
    J.attributeArray("reserved", [&] {
      for (const ReservedSlot &Slot : M.Reserved)
        oneLineObject(J, [&](json::OStream &Line) {
          Line.attribute("opcode", Slot.OpCode);
          Line.attribute("name", Slot.Name);
        });
    });
    J.attributeArray("intrinsic_mappings", [&] {
      for (const Mapping &Map : M.Mappings)
        oneLineObject(J, [&](json::OStream &Line) { emitMapping(Line, Map); });
    });
    J.attribute("last_shader_model", toString(M.LastModel));
    J.attributeArray("constants", [&] {
      for (const Constant &Each : M.Constants)
        oneLineObject(J,
                      [&](json::OStream &Line) { emitConstant(Line, Each); });
    });
    for (const FactTable &Table : M.Tables)
      J.attributeArray(Table.Name.str() + "s", [&] { emitTable(J, Table); });
  });
  OS << '\n';
}

} // namespace dxilgen::tblgen
