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
  J.attribute("kind", getKindName(Ty.Kind));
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
  J.attributeArray("cases", [&] {
    for (const auto &Case : E.Cases)
      oneLineObject(J, [&](json::OStream &Line) {
        Line.attribute("name", Case.first);
        Line.attribute("value", Case.second);
      });
  });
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
      for (const Enum &E : M.Enums)
        J.object([&] { emitEnum(J, E); });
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
  });
  OS << '\n';
}

} // namespace dxilgen::tblgen
