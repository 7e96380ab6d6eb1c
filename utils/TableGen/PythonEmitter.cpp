// Emits dxil_ops.py: the tables and their look-ups as one typed Python module.

#include "Emitters.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace dxilgen::tblgen {

static constexpr char Preamble[] =
    R"py("""DXIL's operations, enumerations, constants and tables of facts.

Rows name stages, overloads and enumerators as dxil-ops.json does. A name that is a keyword of Python gets a final
underscore. Operations with the flag "experimental" may change or go in any release.
"""

from __future__ import annotations

import enum as _enum
import re as _re
from dataclasses import dataclass
from typing import Final

ShaderModel = tuple[int, int]


@dataclass(frozen=True)
class ModelRange:
    """The shader models from `since` up to, but not including, `until`."""

    since: ShaderModel
    until: ShaderModel | None = None

    def __contains__(self, model: ShaderModel) -> bool:
        return self.since <= model and (self.until is None or model < self.until)


@dataclass(frozen=True)
class Type:
    name: str
    kind: str
    dimension: int
    number: int  # A vector's length or a pointer's address space.
    element: Type | None
    fields: tuple[Type, ...]


@dataclass(frozen=True)
class Operand:
    """Enums and ranges bind only constants."""

    name: str
    type: Type
    enum: str | None = None
    is_enum_closed: bool = False
    is_constant: bool = False
    range: tuple[int, int] | None = None  # Inclusive.
    role: str = "none"
    access: str = "none"
    resource_classes: tuple[str, ...] = ()
    resource_kinds: tuple[str, ...] = ()


@dataclass(frozen=True)
class Limit:
    """Overloads or stages that have fewer shader models than their operation."""

    dimension: int | None  # None for stages.
    choices: tuple[str, ...]
    models: ModelRange


@dataclass(frozen=True)
class ImpliedFlag:
    flag: str
    overloads: tuple[str, ...]  # Of the first dimension; empty for any.
    when: str
    operand: int  # The subject of `when`.
    since_validator: int  # The minor version.


@dataclass(frozen=True)
class Operation:
    opcode: int
    name: str
    class_name: str
    category: str
    summary: str
    result: Type
    operands: tuple[Operand, ...]  # Without the opcode.
    overloads: tuple[tuple[str, ...], ...]
    memory: str
    flags: tuple[str, ...]
    stages: tuple[str, ...]
    models: ModelRange
    translated_since: ShaderModel
    limits: tuple[Limit, ...]
    implied_flags: tuple[ImpliedFlag, ...]

    def is_available(self, model: ShaderModel, stage: str) -> bool:
        """A library may hold functions of any stage, so it has nearly every operation of its shader model."""
        if stage == "library":
            return model in self.models and "not_in_libraries" not in self.flags
        return stage in self.stages and self._allows(None, stage, model)

    def has_overload(self, dimension: int, kind: str, model: ShaderModel) -> bool:
        known = 0 <= dimension < len(self.overloads) and kind in self.overloads[dimension]
        return known and self._allows(dimension, kind, model)

    def function_name(self, *overloads: str) -> str:
        """Takes, for each dimension, a scalar or vector such as "v4f32", or the name of a struct."""
        if len(overloads) != len(self.overloads):
            raise ValueError(f"{self.name} has {len(self.overloads)} overload dimensions, not {len(overloads)}")
        parts = ["dx.op", self.class_name]
        for overload, kinds in zip(overloads, self.overloads):
            vector = _re.fullmatch(r"v([1-9][0-9]{0,3})(\w+)", overload)
            kind = "vN" + vector[2] if vector and int(vector[1]) <= MAX_VECTOR_LENGTH else overload
            is_named = overload and kinds in (("struct",), ("object",))
            if not is_named and (kind not in kinds or overload.startswith("vN")):
                raise ValueError(f"{self.name} has no overload {overload!r}")
            parts.append(_re.sub(r"^dx\.types\.LinAlgMatrix", "m", overload) if kinds == ("object",) else overload)
        return ".".join(parts)

    def _allows(self, dimension: int | None, choice: str, model: ShaderModel) -> bool:
        limits = (limit for limit in self.limits if limit.dimension == dimension and choice in limit.choices)
        return model in self.models and all(model in limit.models for limit in limits)


def from_opcode(opcode: int) -> Operation | None:
    """Also takes an experimental opcode as IR prints it: as a negative number."""
    return _BY_OPCODE.get(opcode + (1 << 32) if -(1 << 31) <= opcode < 0 else opcode)


def from_name(name: str) -> Operation | None:
    return _BY_NAME.get(name)


)py";

/// JSON's strings are Python's too.
static std::string quote(StringRef Text) {
  std::string Result;
  raw_string_ostream(Result) << json::Value(Text);
  return Result;
}

template <typename Range> static std::string spellTuple(const Range &Items) {
  std::string Text = join(Items, ", ");
  return "(" + Text + (range_size(Items) == 1 ? ",)" : ")");
}

static std::string spellWords(ArrayRef<StringRef> Words) {
  return spellTuple(map_range(Words, quote));
}

static std::string spellModel(ShaderModel Model) {
  return "(" + utostr(Model.Major) + ", " + utostr(Model.Minor) + ")";
}

static std::string spellModels(ModelRange Models) {
  return "ModelRange(" + spellModel(Models.Since) +
         (Models.hasEnd() ? ", " + spellModel(Models.Until) : "") + ")";
}

static std::string referTo(const Type *Ty) {
  return Ty ? "_TYPE_" + Ty->Identifier : "None";
}

static void emitEnums(const Model &M, raw_ostream &OS) {
  OS << "class OpCode(_enum.IntEnum):\n";
  for (const Operation &Op : M.Operations)
    OS << "    " << toPythonName(Op.Name) << " = " << spellOpCode(Op.OpCode)
       << '\n';
  OS << "\n\nclass enums:\n    \"\"\"Markers follow the cases, so a value has "
        "the name of its case.\"\"\"\n";
  for (const Enum *E : M.getVisibleEnums()) {
    OS << "\n    class " << toPythonName(E->Name) << "(_enum.Int"
       << (E->IsFlags ? "Flag" : "Enum") << "):\n";
    for (auto [Name, Value] : E->getEnumerators())
      OS << "        " << toPythonName(Name) << " = " << Value << '\n';
  }
  OS << "\n\nENUMS: Final[dict[str, type[_enum.IntEnum] | "
        "type[_enum.IntFlag]]] = {\n";
  for (const Enum *E : M.getVisibleEnums())
    OS << "    " << quote(E->Name) << ": enums." << toPythonName(E->Name)
       << ",\n";
  OS << "}\n\n\nclass constants:\n    \"\"\"Limits, and the names of metadata "
        "and of a container's parts.\"\"\"\n\n";
  for (const Constant &Each : M.Constants)
    OS << "    " << Each.Name << ": Final = "
       << (Each.Kind == Constant::Text ? quote(Each.Spelling) : Each.Spelling)
       << '\n';
}

/// A column's type, and the value of one of its cells.
static std::pair<StringRef, std::string> spellCell(const Column &Of,
                                                   const Cell &Value) {
  switch (Of.Kind) {
  case Column::Bit:
    return {"bool", Value.Number ? "True" : "False"};
  case Column::Number:
  case Column::Limit:
    return {"int", utostr(Value.Number)};
  case Column::Model:
    return {"ShaderModel", spellModel(Value.Since)};
  case Column::CaseSet:
    return {"tuple[str, ...]", spellWords(Value.Names)};
  default:
    return {"str", quote(join(Value.Names, ""))};
  }
}

static void emitTable(const FactTable &Table, raw_ostream &OS) {
  std::string Class = toVariant(Table.Name);
  OS << "\n\n@dataclass(frozen=True)\nclass " << Class << ":\n    \"\"\""
     << Table.Summary << "\"\"\"\n\n";
  for (const Column &Each : Table.Columns)
    OS << "    " << Each.Name << ": " << spellCell(Each, {}).first
       << (Each.EnumName.empty() ? "" : "  # Of ") << Each.EnumName << '\n';
  OS << "\n\n"
     << Table.Name.upper() << "S: Final[tuple[" << Class << ", ...]] = (\n";
  for (ArrayRef<Cell> Row : Table.Rows) {
    OS << "    " << Class << '(';
    ListSeparator Comma;
    for (auto [Each, Value] : zip(Table.Columns, Row))
      OS << Comma << spellCell(Each, Value).second;
    OS << "),\n";
  }
  OS << ")\n";
}

static void emitOperand(const Operand &O, raw_ostream &OS) {
  OS << "        Operand(" << quote(O.Name) << ", " << referTo(O.Ty);
  if (O.Values)
    OS << ", " << quote(O.Values->Name) << (O.IsEnumClosed ? ", True" : "");
  if (O.IsConstant)
    OS << ", is_constant=True";
  if (O.Bounds)
    OS << ", range=(" << O.Bounds->Min << ", " << O.Bounds->Max << ')';
  if (O.Role != OperandRole::None)
    OS << ", role=" << quote(getRoleName(O.Role));
  if (O.Access != ResourceAccess::None)
    OS << ", access=" << quote(getAccessName(O.Access))
       << ", resource_classes=" << spellWords(O.Classes.Names)
       << ", resource_kinds=" << spellWords(O.Kinds.Names);
  OS << "),\n";
}

static void emitOperation(const Operation &Op, raw_ostream &OS) {
  OS << "    Operation(" << spellOpCode(Op.OpCode) << ", " << quote(Op.Name)
     << ", " << quote(Op.Class) << ", " << quote(Op.Category) << ", "
     << quote(Op.Summary) << ", " << referTo(Op.Result.Ty) << ", (\n";
  for (const Operand &O : Op.Operands)
    emitOperand(O, OS);
  auto SpellKinds = [](const Choices &Kinds) {
    return spellWords(getOverloadNames(Kinds.Mask));
  };
  auto SpellLimit = [](const ModelLimit &Limit) {
    return "Limit(" +
           (Limit.Subject == ModelLimit::OfStages
                ? "None, " + spellWords(getStageNames(Limit.Mask))
                : utostr(Limit.Subject) + ", " +
                      spellWords(getOverloadNames(Limit.Mask))) +
           ", " + spellModels(Limit.Models) + ")";
  };
  auto SpellFlag = [](const Implication &Flag) {
    return "ImpliedFlag(" + quote(Flag.Name) + ", " +
           spellWords(getOverloadNames(Flag.Overloads)) + ", " +
           quote(getConditionName(Flag.When)) + ", " + utostr(Flag.Operand) +
           ", " + utostr(Flag.SinceValidator) + ")";
  };
  std::vector<ModelLimit> Limits = Op.getLimits();
  OS << "    ), " << spellTuple(map_range(Op.Overloads, SpellKinds)) << ", "
     << quote(getMemoryName(Op.Memory)) << ", "
     << spellWords(getFlagNames(Op.Flags)) << ", "
     << (Op.Stages.Mask == AllStages
             ? "STAGES"
             : spellWords(getStageNames(Op.Stages.Mask)))
     << ", " << spellModels(Op.Models) << ", " << spellModel(Op.TranslatedSince)
     << ", " << spellTuple(map_range(Limits, SpellLimit)) << ", "
     << spellTuple(map_range(Op.ImpliedFlags, SpellFlag)) << "),\n";
}

void emitPython(const Model &M, raw_ostream &OS) {
  OS << "# " << getBanner(M) << '\n'
     << Preamble << "SPEC_VERSION: Final = " << quote(M.SpecVersion)
     << "\nLAST_SHADER_MODEL: Final = " << spellModel(M.LastModel)
     << "\nMAX_VECTOR_LENGTH: Final = " << MaxVectorLength
     << "\nSTAGES: Final = " << spellWords(getStageNames(AllStages))
     << "\nRESERVED: Final[frozenset[int]] = frozenset(["
     << join(map_range(getReservedOpCodes(M), spellOpCode), ", ") << "])\n\n\n";
  emitEnums(M, OS);
  for (const FactTable &Table : M.Tables)
    emitTable(Table, OS);
  OS << '\n';
  for (const Type &Ty : M.Types)
    OS << referTo(&Ty) << " = Type(" << quote(Ty.Name) << ", "
       << quote(getTypeKindName(Ty.Kind)) << ", " << Ty.Dimension << ", "
       << Ty.Number << ", " << referTo(Ty.Element) << ", "
       << spellTuple(map_range(Ty.Fields, referTo)) << ")\n";
  OS << "\n# By rising opcode.\nOPERATIONS: Final[tuple[Operation, ...]] = (\n";
  for (const Operation &Op : M.Operations)
    emitOperation(Op, OS);
  OS << ")\n_BY_OPCODE = {op.opcode: op for op in OPERATIONS}\n"
        "_BY_NAME = {op.name: op for op in OPERATIONS}\n";
}

} // namespace dxilgen::tblgen
