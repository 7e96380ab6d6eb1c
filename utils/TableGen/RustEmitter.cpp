// Emits dxil_ops.rs: the tables and their look-ups as one Rust module.

#include "Emitters.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dxilgen::tblgen {

static constexpr char Preamble[] = R"rs(//
// DXIL's tables. The module uses only `core`, so it suits a `no_std` crate, and it has no inner
// attributes, so it suits `include!`. Operations with `Flag::Experimental` may change or go in any release.

/// Major and minor version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShaderModel(pub u8, pub u8);

/// The shader models from `since` up to, but not including, `until`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModelRange {
    pub since: ShaderModel,
    pub until: Option<ShaderModel>,
}

impl ModelRange {
    pub fn contains(&self, model: ShaderModel) -> bool {
        self.since <= model && !matches!(self.until, Some(until) if until <= model)
    }
}

#[derive(Debug)]
pub struct Type {
    /// `i32`, `dx.types.Handle`, `ResRet<T0>` and so on.
    pub name: &'static str,
    pub kind: TypeKind,
    /// For `TypeKind::Overload` and the kinds after it.
    pub dimension: usize,
    /// A vector's length or a pointer's address space.
    pub number: u32,
    pub element: Option<&'static Type>,
    pub fields: &'static [&'static Type],
}

#[derive(Debug)]
pub struct Enum {
    pub name: &'static str,
    pub cases: &'static [(&'static str, u32)],
    pub is_flags: bool,
    /// Enumerators that are no value of their own: counts, masks and `Invalid`.
    pub markers: &'static [(&'static str, u32)],
}

impl Enum {
    pub fn from_name(name: &str) -> Option<&'static Enum> {
        ENUMS.iter().copied().find(|values| values.name == name)
    }

    /// The name of a case, or else of a marker.
    pub fn name_of(&self, value: u32) -> Option<&'static str> {
        self.cases.iter().chain(self.markers).find(|case| case.1 == value).map(|case| case.0)
    }
}

/// Enums and ranges bind only constants.
#[derive(Debug)]
pub struct Operand {
    pub name: &'static str,
    pub ty: &'static Type,
    pub values: Option<&'static Enum>,
    pub is_enum_closed: bool,
    pub is_constant: bool,
    /// Inclusive.
    pub range: Option<(i64, i64)>,
    pub role: Role,
    pub access: Access,
    /// A bit for each `ResourceClass` that a handle may have.
    pub resource_classes: u32,
    /// The same for `ResourceKind`.
    pub resource_kinds: u32,
}

#[derive(Debug)]
pub struct ImpliedFlag {
    /// A `ShaderFlagBit`.
    pub bit: u32,
    /// A bit for each `OverloadKind` of the first dimension; zero for any.
    pub overloads: u32,
    pub when: Condition,
    /// The subject of `when`.
    pub operand: usize,
    /// The minor version.
    pub since_validator: u32,
}

/// Overloads or stages that have fewer shader models than their operation.
#[derive(Debug)]
pub struct Limit {
    /// `None` for stages.
    pub dimension: Option<usize>,
    pub mask: u32,
    pub models: ModelRange,
}

#[derive(Debug)]
pub struct Operation {
    pub opcode: OpCode,
    pub name: &'static str,
    pub class_name: &'static str,
    pub category: &'static str,
    pub summary: &'static str,
    pub result: &'static Type,
    /// Without the opcode.
    pub operands: &'static [Operand],
    /// For each dimension, a bit for each `OverloadKind`.
    pub overloads: &'static [u32],
    pub memory: Memory,
    /// A bit for each `Flag`.
    pub flags: u32,
    /// A bit for each `Stage`.
    pub stages: u32,
    pub models: ModelRange,
    pub translated_since: ShaderModel,
    pub limits: &'static [Limit],
    pub implied_flags: &'static [ImpliedFlag],
}

/// The type that a call chooses for one dimension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overload<'a> {
    Scalar(OverloadKind),
    /// A length and the element's scalar kind.
    Vector(u32, OverloadKind),
    /// A pointer to the struct of this name.
    Struct(&'a str),
    Object(&'a str),
}

impl Overload<'_> {
    /// `None` if no operation could have this overload.
    pub fn kind(&self) -> Option<OverloadKind> {
        let vectors = OverloadKind::VectorF16 as usize;
        match *self {
            Overload::Scalar(kind) if (kind as usize) < vectors => Some(kind),
            Overload::Vector(1..=MAX_VECTOR_LENGTH, kind) if (kind as usize) < vectors => {
                Some(OverloadKind::ALL[vectors + kind as usize])
            }
            Overload::Struct(name) if !name.is_empty() => Some(OverloadKind::Struct),
            Overload::Object(name) if !name.is_empty() => Some(OverloadKind::Object),
            _ => None,
        }
    }
}

/// Displays as a name such as `dx.op.unary.f32`.
#[derive(Clone, Copy, Debug)]
pub struct FunctionName<'a>(&'static str, &'a [Overload<'a>]);

impl core::fmt::Display for FunctionName<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "dx.op.{}", self.0)?;
        self.1.iter().try_for_each(|overload| match *overload {
            Overload::Scalar(kind) => write!(f, ".{}", kind.name()),
            Overload::Vector(length, kind) => write!(f, ".v{}{}", length, kind.name()),
            Overload::Struct(name) => write!(f, ".{}", name),
            Overload::Object(name) => match name.strip_prefix("dx.types.LinAlgMatrix") {
                Some(shape) => write!(f, ".m{}", shape),
                None => write!(f, ".{}", name),
            },
        })
    }
}

/// Displays as DXIL's text spells a type, such as `<4 x float>`.
#[derive(Clone, Copy, Debug)]
pub struct ParameterType<'a> {
    ty: &'static Type,
    overloads: &'a [Overload<'a>],
    native_16_bit: bool,
}

impl core::fmt::Display for ParameterType<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let scalar = |name| match name {
            "f16" => "half",
            "f32" => "float",
            "f64" => "double",
            _ => name,
        };
        let ty = self.ty;
        match (ty.kind, ty.element.map(|ty| ParameterType { ty, ..*self })) {
            (TypeKind::Void | TypeKind::Scalar, _) => return f.write_str(scalar(ty.name)),
            (TypeKind::Struct, _) => return write_struct(f, ty.name),
            (TypeKind::Pointer, Some(element)) if ty.number == 0 => return write!(f, "{}*", element),
            (TypeKind::Pointer, Some(element)) => return write!(f, "{} addrspace({})*", element, ty.number),
            (TypeKind::Vector, Some(element)) => return write!(f, "<{} x {}>", ty.number, element),
            _ => {}
        }
        let (length, name) = match self.overloads[ty.dimension] {
            Overload::Struct(name) => return write_struct(f, name).and_then(|_| f.write_str("*")),
            Overload::Object(name) => return write_struct(f, name),
            Overload::Scalar(kind) => (None, kind.name()),
            Overload::Vector(length, kind) => (Some(length), kind.name()),
        };
        let element = scalar(ty.element.map_or(name, |element| element.name));
        let has_eight = self.native_16_bit && matches!(name, "f16" | "i16" | "i8");
        match (ty.kind, length) {
            (TypeKind::ResRet, Some(length)) => write!(f, "%dx.types.ResRet.v{}{}", length, name),
            (TypeKind::ResRet, None) => write!(f, "%dx.types.ResRet.{}", name),
            (TypeKind::CbufRet, _) => write!(f, "%dx.types.CBufRet.{}{}", name, if has_eight { ".8" } else { "" }),
            (TypeKind::FourOf, _) => write!(f, "%dx.types.four{}", name),
            (TypeKind::ElementOf, _) | (_, None) => f.write_str(element),
            (_, Some(length)) => write!(f, "<{} x {}>", length, element),
        }
    }
}

fn write_struct(f: &mut core::fmt::Formatter<'_>, name: &str) -> core::fmt::Result {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"._-".contains(&byte);
    if name.bytes().all(is_plain) && !name.starts_with(|c: char| c.is_ascii_digit()) {
        return write!(f, "%{}", name);
    }
    f.write_str("%\"")?;
    for byte in name.bytes() {
        match byte {
            b' '..=b'~' if byte != b'"' && byte != b'\\' => write!(f, "{}", byte as char)?,
            _ => write!(f, "\\{:02X}", byte)?,
        }
    }
    f.write_str("\"")
}

impl Operation {
    /// Takes constant time.
    pub fn from_opcode(opcode: u32) -> Option<&'static Operation> {
        let (first, rows) = detail::table(opcode >> 16)?;
        let row = rows.get(opcode.checked_sub(first)? as usize)?.checked_sub(1)?;
        OPERATIONS.get(row as usize)
    }

    pub fn from_name(name: &str) -> Option<&'static Operation> {
        let place = detail::BY_NAME.binary_search_by_key(&name, |&row| OPERATIONS[row as usize].name);
        place.ok().map(|place| &OPERATIONS[detail::BY_NAME[place] as usize])
    }

    pub fn has(&self, flag: Flag) -> bool {
        (self.flags >> flag as u32) & 1 == 1
    }

    /// A library may hold functions of any stage, so it has nearly every operation of its shader model.
    pub fn is_available(&self, model: ShaderModel, stage: Stage) -> bool {
        match stage {
            Stage::Library => self.models.contains(model) && !self.has(Flag::NotInLibraries),
            _ => self.allows(None, self.stages, 1 << stage as u32, model),
        }
    }

    pub fn has_overload(&self, dimension: usize, kind: OverloadKind, model: ShaderModel) -> bool {
        let mask = self.overloads.get(dimension).copied().unwrap_or(0);
        self.allows(Some(dimension), mask, 1 << kind as u32, model)
    }

    /// `None` unless `overloads` has one of the operation's overloads for each dimension.
    pub fn function_name<'a>(&self, overloads: &'a [Overload<'a>]) -> Option<FunctionName<'a>> {
        let legal = |(overload, mask): (&Overload<'_>, &u32)| {
            matches!(overload.kind(), Some(kind) if (mask >> kind as u32) & 1 == 1)
        };
        if overloads.len() != self.overloads.len() || !overloads.iter().zip(self.overloads).all(legal) {
            return None;
        }
        Some(FunctionName(self.class_name, overloads))
    }

    /// The types of the result, the opcode and the operands. `None` as for `function_name`.
    pub fn parameter_types<'a>(
        &self,
        overloads: &'a [Overload<'a>],
        native_16_bit: bool,
    ) -> Option<impl Iterator<Item = ParameterType<'a>>> {
        const OPCODE: &Type =
            &Type { name: "i32", kind: TypeKind::Scalar, dimension: 0, number: 0, element: None, fields: &[] };
        self.function_name(overloads)?;
        let operands = self.operands.iter().map(|operand| operand.ty);
        let types = core::iter::once(self.result).chain(Some(OPCODE)).chain(operands);
        Some(types.map(move |ty| ParameterType { ty, overloads, native_16_bit }))
    }

    fn allows(&self, dimension: Option<usize>, mask: u32, bit: u32, model: ShaderModel) -> bool {
        let limit = self.limits.iter().find(|limit| limit.dimension == dimension && limit.mask & bit != 0);
        mask & bit != 0 && limit.map_or(self.models, |limit| limit.models).contains(model)
    }
}

pub fn is_reserved(opcode: u32) -> bool {
    detail::RESERVED.binary_search(&opcode).is_ok()
}

)rs";

static constexpr char EnumHeading[] =
    "#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, "
    "Hash)]\n#[non_exhaustive]\n";

static void emitNamedEnum(StringRef Name, ArrayRef<StringRef> Cases,
                          raw_ostream &OS) {
  OS << EnumHeading << "pub enum " << Name << " {\n";
  for (StringRef Case : Cases)
    OS << "    " << toVariant(Case) << ",\n";
  OS << "}\n\nimpl " << Name << " {\n    pub const ALL: &'static [" << Name
     << "] = &[\n";
  for (StringRef Case : Cases)
    OS << "        " << Name << "::" << toVariant(Case) << ",\n";
  OS << "    ];\n\n    pub fn name(self) -> &'static str {\n        ["
     << join(map_range(Cases, toRustString), ", ")
     << "][self as usize]\n    }\n}\n\n";
}

static void emitEnums(const Model &M, raw_ostream &OS) {
  OS << EnumHeading
     << "#[allow(non_camel_case_types)]\n#[repr(u32)]\npub enum OpCode {\n";
  for (const Operation &Op : M.Operations)
    OS << "    " << Op.Name << " = " << spellOpCode(Op.OpCode) << ",\n";
  OS << "}\n\n";
  emitNamedEnum("Stage", getStageNames(AllStages), OS);
  emitNamedEnum("OverloadKind", getOverloadNames(~0u), OS);
  emitNamedEnum("Flag", getFlagNames(~0u), OS);
  emitNamedEnum("Memory", getWords(getMemoryName), OS);
  emitNamedEnum("TypeKind", getWords(getTypeKindName), OS);
  emitNamedEnum("Role", getWords(getRoleName), OS);
  emitNamedEnum("Access", getWords(getAccessName), OS);
  emitNamedEnum("Condition", getWords(getConditionName), OS);

  OS << "/// Every enumeration, under DXC's "
        "names.\n#[allow(non_snake_case, non_upper_case_globals)]\npub mod "
        "enums {\n";
  for (const Enum *E : M.getVisibleEnums()) {
    OS << "    pub mod " << E->Name << " {\n";
    for (auto [Name, Value] : E->getEnumerators())
      OS << "        pub const " << capitalize(Name) << ": u32 = " << Value
         << ";\n";
    OS << "    }\n";
  }
  OS << "}\n\npub static ENUMS: &[&Enum] = &[\n";
  for (const Enum *E : M.getVisibleEnums())
    OS << "    &detail::ENUM_" << E->Name << ",\n";
  OS << "];\n\n";
}

static std::string spellModel(ShaderModel Model) {
  return "ShaderModel(" + utostr(Model.Major) + ", " + utostr(Model.Minor) +
         ")";
}

static std::string spellOption(bool IsSome, const Twine &Value) {
  return IsSome ? ("Some(" + Value + ")").str() : "None";
}

static std::string spellModels(ModelRange Models) {
  return "ModelRange { since: " + spellModel(Models.Since) +
         ", until: " + spellOption(Models.hasEnd(), spellModel(Models.Until)) +
         " }";
}

static std::string referTo(const Type *Ty) {
  return Ty ? "&TYPE_" + Ty->Identifier : "";
}

static void emitOperation(const Operation &Op, raw_ostream &OS) {
  OS << "        Operation {\n            opcode: OpCode::" << Op.Name
     << ", name: \"" << Op.Name << "\", class_name: \"" << Op.Class
     << "\", category: " << toRustString(Op.Category)
     << ",\n            summary: " << toRustString(Op.Summary)
     << ",\n            result: " << referTo(Op.Result.Ty)
     << ", operands: &[\n";
  for (const Operand &O : Op.Operands) {
    OS << "                Operand { name: \"" << O.Name
       << "\", ty: " << referTo(O.Ty);
    if (O.Values)
      OS << ", values: Some(&ENUM_" << O.Values->Name
         << "), is_enum_closed: " << toStringRef(O.IsEnumClosed);
    if (O.IsConstant)
      OS << ", is_constant: true";
    if (O.Bounds)
      OS << ", range: Some((" << O.Bounds->Min << ", " << O.Bounds->Max << "))";
    if (O.Role != OperandRole::None)
      OS << ", role: Role::" << toVariant(getRoleName(O.Role));
    if (O.Access != ResourceAccess::None)
      OS << ", access: Access::" << toVariant(getAccessName(O.Access))
         << ", resource_classes: " << spellMask(O.Classes.Mask)
         << ", resource_kinds: " << spellMask(O.Kinds.Mask);
    OS << ", ..FREE },\n";
  }
  OS << "            ],\n            overloads: &[" << spellOverloadMasks(Op)
     << "], memory: Memory::" << toVariant(getMemoryName(Op.Memory))
     << ", flags: " << spellMask(Op.Flags)
     << ", stages: " << spellMask(Op.Stages.Mask)
     << ",\n            models: " << spellModels(Op.Models)
     << ", translated_since: " << spellModel(Op.TranslatedSince)
     << ",\n            limits: &[";
  interleaveComma(Op.getLimits(), OS, [&](const ModelLimit &Limit) {
    OS << "Limit { dimension: "
       << spellOption(Limit.Subject != ModelLimit::OfStages,
                      utostr(Limit.Subject))
       << ", mask: " << spellMask(Limit.Mask)
       << ", models: " << spellModels(Limit.Models) << " }";
  });
  OS << "], implied_flags: &[";
  interleaveComma(Op.ImpliedFlags, OS, [&](const Implication &Flag) {
    OS << "ImpliedFlag { bit: " << Flag.Bit
       << ", overloads: " << spellMask(Flag.Overloads)
       << ", when: Condition::" << toVariant(getConditionName(Flag.When))
       << ", operand: " << Flag.Operand
       << ", since_validator: " << Flag.SinceValidator << " }";
  });
  OS << "],\n        },\n";
}

static void emitNumberSlice(const Twine &Name, ArrayRef<uint32_t> Numbers,
                            raw_ostream &OS) {
  OS << "    pub static " << Name << ": &[u32] = &[\n";
  emitNumbers(Numbers, OS);
  OS << "    ];\n";
}

void emitRust(const Model &M, raw_ostream &OS) {
  OS << "// " << getBanner(M) << '\n'
     << Preamble
     << "pub const SPEC_VERSION: &str = " << toRustString(M.SpecVersion)
     << ";\npub const MAX_VECTOR_LENGTH: u32 = " << MaxVectorLength
     << ";\n\n/// By rising opcode.\npub static OPERATIONS: &[Operation] = "
        "detail::ROWS;\n\n";
  emitEnums(M, OS);
  emitRustFacts(M, OS);

  OS << R"(#[allow(dead_code, non_upper_case_globals)]
mod detail {
    use super::*;

    const NO_TYPE: Type = Type { name: "", kind: TypeKind::Void, dimension: 0, number: 0, element: None, fields: &[] };
    const FREE: Operand = Operand { name: "", ty: &NO_TYPE, values: None, is_enum_closed: false, is_constant: false, range: None,
        role: Role::None, access: Access::None, resource_classes: 0, resource_kinds: 0 };

)";
  for (const Type &Ty : M.Types)
    OS << "    const TYPE_" << Ty.Identifier
       << ": Type = Type { name: " << toRustString(Ty.Name)
       << ", kind: TypeKind::" << toVariant(getTypeKindName(Ty.Kind))
       << ", dimension: " << Ty.Dimension << ", number: " << Ty.Number
       << ", element: " << spellOption(Ty.Element, referTo(Ty.Element))
       << ", fields: &[" << join(map_range(Ty.Fields, referTo), ", ")
       << "] };\n";
  auto EmitCases = [&](const Enum::CaseList &Cases) {
    for (auto [Name, Value] : Cases)
      OS << "        (\"" << Name << "\", " << Value << "),\n";
  };
  for (const Enum *E : M.getVisibleEnums()) {
    OS << "    pub const ENUM_" << E->Name << ": Enum = Enum { name: \""
       << E->Name << "\", is_flags: " << toStringRef(E->IsFlags)
       << ", cases: &[\n";
    EmitCases(E->Cases);
    OS << "    ], markers: &[\n";
    EmitCases(E->Markers);
    OS << "    ] };\n";
  }
  OS << "\n    pub const ROWS: &[Operation] = &[\n";
  for (const Operation &Op : M.Operations)
    emitOperation(Op, OS);
  OS << "    ];\n\n";

  std::vector<const Operation *> Ops = getAllOperations(M);
  std::vector<OpCodeTable> Tables = getOpCodeTables(Ops);
  emitNumberSlice("BY_NAME", getRowsByName(Ops), OS);
  emitNumberSlice("RESERVED", getReservedOpCodes(M), OS);
  for (const OpCodeTable &Table : Tables)
    emitNumberSlice("ROWS_" + Twine(Table.First >> 16), Table.Rows, OS);
  OS << "\n    /// A table's first opcode and, for each from there, 1 + its "
        "row or 0.\n"
        "    pub fn table(id: u32) -> Option<(u32, &'static [u32])> {\n        "
        "match id {\n";
  for (const OpCodeTable &Table : Tables)
    OS << "            " << (Table.First >> 16) << " => Some(("
       << spellOpCode(Table.First) << ", ROWS_" << (Table.First >> 16)
       << ")),\n";
  OS << "            _ => None,\n        }\n    }\n}\n";
}

} // namespace dxilgen::tblgen
