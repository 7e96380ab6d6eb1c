// Emits dxil_ops.h: the tables and their look-ups as one C99 header.

#include "Emitters.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dxilgen::tblgen {

static constexpr char Preamble[] = R"(
/* DXIL's tables for C99 and C++. Everything is static, so any number of
   files may include this one. Operations with DXIL_FLAG_EXPERIMENTAL may change
   or go in any release. */

#ifndef DXIL_OPS_H
#define DXIL_OPS_H

#include <stddef.h>
#include <stdint.h>

/* A shader model, as a number that orders models. */
#define DXIL_SM(major, minor) ((uint16_t)((major) << 8 | (minor)))
#define DXIL_SM_NO_END 0xFFFF
#define DXIL_LIMIT_OF_STAGES 4

)";

static constexpr char Structs[] = R"(struct dxil_type {
  const char *name; /* "i32", "dx.types.Handle", "ResRet<T0>" and so on */
  enum dxil_type_kind kind;
  uint32_t dimension; /* for DXIL_TYPE_OVERLOAD and the kinds after it */
  uint32_t number;    /* a vector's length or a pointer's address space */
  const struct dxil_type *element;
  const struct dxil_type *const *fields;
  uint32_t num_fields;
};

struct dxil_enum_case {
  const char *name;
  uint32_t value;
};

struct dxil_enum {
  const char *name;
  const struct dxil_enum_case *cases;
  uint32_t num_cases;
  uint8_t is_flags;
  uint32_t num_markers; /* counts, masks and Invalid; they follow the cases */
};

/* Enums and ranges bind only constants. */
struct dxil_operand {
  const char *name;
  const struct dxil_type *type;
  const struct dxil_enum *values; /* or NULL */
  uint8_t is_enum_closed, is_constant, has_range;
  int64_t min, max;
  enum dxil_role role;
  enum dxil_access access;
  uint32_t resource_classes, resource_kinds; /* a bit for each that a handle may have */
};

struct dxil_implied_flag {
  uint32_t bit;       /* ShaderFlagBit */
  uint32_t overloads; /* of the first dimension; 0 for any */
  enum dxil_condition when;
  uint32_t operand;         /* the subject of `when` */
  uint32_t since_validator; /* the minor version */
};

/* Overloads or stages that have fewer shader models than their operation. */
struct dxil_limit {
  uint32_t subject; /* an overload dimension, or DXIL_LIMIT_OF_STAGES */
  uint32_t mask;
  uint16_t since, until;
};

struct dxil_op {
  uint32_t opcode;
  const char *name, *class_name, *category, *summary;
  const struct dxil_type *result;
  const struct dxil_operand *operands; /* without the opcode */
  uint32_t num_operands;
  uint32_t overloads[4]; /* for each dimension, a bit for each dxil_overload_kind */
  uint32_t num_overloads;
  enum dxil_memory memory;
  uint32_t flags;
  uint32_t stages;       /* a bit for each dxil_stage */
  uint16_t since, until; /* until is the first model without the operation */
  uint16_t translated_since;
  const struct dxil_limit *limits;
  uint32_t num_limits;
  const struct dxil_implied_flag *implied_flags;
  uint32_t num_implied_flags;
};

/* The type that a call chooses for one dimension. */
struct dxil_overload {
  enum dxil_overload_kind kind;
  uint32_t length;  /* for a vector */
  const char *name; /* for a struct or an object, without the % */
};

)";

static constexpr char Functions[] =
    R"c(/* NULL if no operation has this name. */
static inline const struct dxil_op *dxil_op_from_name(const char *name) {
  size_t low = 0, high = DXIL_NUM_OPS;
  while (name && low < high) {
    size_t middle = (low + high) / 2, i = 0;
    const struct dxil_op *op = &dxil_ops[dxil_detail_by_name[middle]];
    while (name[i] && name[i] == op->name[i])
      ++i;
    if (name[i] == op->name[i])
      return op;
    if ((unsigned char)name[i] < (unsigned char)op->name[i])
      high = middle;
    else
      low = middle + 1;
  }
  return NULL;
}

static inline int dxil_detail_allows(const struct dxil_op *op, uint32_t subject, uint32_t mask,
                                     uint32_t bit, uint16_t model) {
  uint32_t i;
  if (bit >= 32 || !(mask >> bit & 1) || model < op->since || model >= op->until)
    return 0;
  for (i = 0; i != op->num_limits; ++i) {
    const struct dxil_limit *limit = &op->limits[i];
    if (limit->subject == subject && (limit->mask >> bit & 1))
      return limit->since <= model && model < limit->until;
  }
  return 1;
}

/* A library may hold functions of any stage, so it has nearly every operation
   of its shader model. */
static inline int dxil_op_is_available(const struct dxil_op *op, uint16_t model,
                                       enum dxil_stage stage) {
  if (!op)
    return 0;
  if (stage == DXIL_STAGE_LIBRARY)
    return op->since <= model && model < op->until && !(op->flags & DXIL_FLAG_NOT_IN_LIBRARIES);
  return dxil_detail_allows(op, DXIL_LIMIT_OF_STAGES, op->stages, (uint32_t)stage, model);
}

static inline int dxil_op_has_overload(const struct dxil_op *op, uint32_t dimension,
                                       enum dxil_overload_kind kind, uint16_t model) {
  return op && dimension < op->num_overloads &&
         dxil_detail_allows(op, dimension, op->overloads[dimension], (uint32_t)kind, model);
}

static inline size_t dxil_detail_append(char *buffer, size_t size, size_t length,
                                        const char *text) {
  for (; *text; ++text, ++length)
    if (length + 1 < size)
      buffer[length] = *text;
  return length;
}

static inline size_t dxil_detail_append_number(char *buffer, size_t size, size_t length,
                                               const char *before, uint32_t number, const char *after) {
  char digits[11] = {0};
  size_t i = 10;
  do
    digits[--i] = (char)('0' + number % 10);
  while (number /= 10);
  length = dxil_detail_append(buffer, size, length, before);
  return dxil_detail_append(buffer, size, dxil_detail_append(buffer, size, length, digits + i), after);
}

/* Returns 0 if the overload lacks the length or the name that its kind needs. */
static inline size_t dxil_detail_append_overload(char *buffer, size_t size, size_t length,
                                                 const struct dxil_overload *overload) {
  const char *matrix = "dx.types.LinAlgMatrix", *name = overload->name;
  size_t i = 0;
  if (overload->kind >= DXIL_OVERLOAD_STRUCT) {
    if (!name || !*name)
      return 0;
    while (matrix[i] && matrix[i] == name[i])
      ++i;
    if (overload->kind == DXIL_OVERLOAD_STRUCT || matrix[i])
      return dxil_detail_append(buffer, size, length, name);
    return dxil_detail_append(buffer, size, dxil_detail_append(buffer, size, length, "m"), name + i);
  }
  if (overload->kind >= DXIL_OVERLOAD_VN_F16) {
    if (overload->length < 1 || overload->length > DXIL_MAX_VECTOR_LENGTH)
      return 0;
    length = dxil_detail_append_number(buffer, size, length, "v", overload->length, "");
  }
  return dxil_detail_append(buffer, size, length,
                            dxil_overload_kind_names[(int)overload->kind % DXIL_OVERLOAD_VN_F16]);
}

/* Writes a name such as "dx.op.unary.f32", cut to fit `size` bytes with its
   terminator, and returns its whole length. Returns 0 unless `overloads` has one
   of the operation's overloads for each dimension. */
static inline size_t dxil_op_function_name(char *buffer, size_t size, const struct dxil_op *op,
                                           const struct dxil_overload *overloads, size_t count) {
  size_t length = 0, i;
  if (op && count == op->num_overloads)
    length = dxil_detail_append(buffer, size, dxil_detail_append(buffer, size, 0, "dx.op."),
                                op->class_name);
  for (i = 0; length && i != count; ++i) {
    uint32_t kind = (uint32_t)overloads[i].kind;
    length = dxil_detail_append(buffer, size, length, ".");
    length = kind < 32 && (op->overloads[i] >> kind & 1)
                 ? dxil_detail_append_overload(buffer, size, length, &overloads[i])
                 : 0;
  }
  if (size)
    buffer[length < size ? length : size - 1] = 0;
  return length;
}

static inline size_t dxil_detail_append_struct(char *buffer, size_t size, size_t length, const char *name) {
  const char *c, *quote = *name >= '0' && *name <= '9' ? "\"" : "";
  for (c = name; *c; ++c)
    if (!((*c | 32) >= 'a' && (*c | 32) <= 'z') && !(*c >= '0' && *c <= '9') && *c != '.' && *c != '_' && *c != '-')
      quote = "\"";
  length = dxil_detail_append(buffer, size, dxil_detail_append(buffer, size, length, "%"), quote);
  for (c = name; *c; ++c) {
    char text[4] = {0};
    text[0] = *c;
    if (*c < ' ' || *c > '~' || *c == '"' || *c == '\\') {
      text[0] = '\\';
      text[1] = "0123456789ABCDEF"[(unsigned char)*c >> 4];
      text[2] = "0123456789ABCDEF"[*c & 15];
    }
    length = dxil_detail_append(buffer, size, length, text);
  }
  return dxil_detail_append(buffer, size, length, quote);
}

/* `name` is that of a scalar, such as "f32". */
static inline const char *dxil_detail_scalar(const char *name) {
  return name[0] != 'f' ? name : name[1] == '1' ? "half" : name[1] == '3' ? "float" : "double";
}

static inline size_t dxil_detail_append_type(char *buffer, size_t size, size_t length,
                                             const struct dxil_type *type,
                                             const struct dxil_overload *overloads, int native_16_bit) {
  const struct dxil_overload *overload;
  const char *scalar;
  switch (type->kind) {
  case DXIL_TYPE_VOID:
  case DXIL_TYPE_SCALAR:
    return dxil_detail_append(buffer, size, length, dxil_detail_scalar(type->name));
  case DXIL_TYPE_STRUCT:
    return dxil_detail_append_struct(buffer, size, length, type->name);
  case DXIL_TYPE_POINTER:
    length = dxil_detail_append_type(buffer, size, length, type->element, overloads, native_16_bit);
    return type->number ? dxil_detail_append_number(buffer, size, length, " addrspace(", type->number, ")*")
                        : dxil_detail_append(buffer, size, length, "*");
  case DXIL_TYPE_VECTOR:
    length = dxil_detail_append_number(buffer, size, length, "<", type->number, " x ");
    length = dxil_detail_append_type(buffer, size, length, type->element, overloads, native_16_bit);
    return dxil_detail_append(buffer, size, length, ">");
  default:
    break;
  }
  overload = &overloads[type->dimension];
  if (overload->kind >= DXIL_OVERLOAD_STRUCT)
    return dxil_detail_append(buffer, size, dxil_detail_append_struct(buffer, size, length, overload->name),
                              overload->kind == DXIL_OVERLOAD_STRUCT ? "*" : "");
  if (type->kind == DXIL_TYPE_RES_RET || type->kind == DXIL_TYPE_CBUF_RET || type->kind == DXIL_TYPE_FOUR_OF) {
    int has_eight = type->kind == DXIL_TYPE_CBUF_RET && native_16_bit &&
                    (overload->kind == DXIL_OVERLOAD_F16 || overload->kind == DXIL_OVERLOAD_I16 ||
                     overload->kind == DXIL_OVERLOAD_I8);
    length = dxil_detail_append(buffer, size, length,
                                type->kind == DXIL_TYPE_RES_RET    ? "%dx.types.ResRet."
                                : type->kind == DXIL_TYPE_CBUF_RET ? "%dx.types.CBufRet."
                                                                   : "%dx.types.four");
    length = dxil_detail_append_overload(buffer, size, length, overload);
    return dxil_detail_append(buffer, size, length, has_eight ? ".8" : "");
  }
  scalar = dxil_detail_scalar(type->element ? type->element->name
                                            : dxil_overload_kind_names[(int)overload->kind % DXIL_OVERLOAD_VN_F16]);
  if (overload->kind < DXIL_OVERLOAD_VN_F16 || type->kind == DXIL_TYPE_ELEMENT_OF)
    return dxil_detail_append(buffer, size, length, scalar);
  length = dxil_detail_append_number(buffer, size, length, "<", overload->length, " x ");
  return dxil_detail_append(buffer, size, dxil_detail_append(buffer, size, length, scalar), ">");
}

/* Writes a type of the function as DXIL's text spells it, such as "<4 x float>".
   Index 0 is the result, 1 the opcode, and the operands follow. Cuts and returns
   as dxil_op_function_name does, and returns 0 after the last parameter too. */
static inline size_t dxil_op_parameter_type(char *buffer, size_t size, const struct dxil_op *op,
                                            const struct dxil_overload *overloads, size_t count,
                                            size_t index, int native_16_bit) {
  size_t length = 0;
  if (dxil_op_function_name(NULL, 0, op, overloads, count) && index < (size_t)op->num_operands + 2)
    length = index == 1 ? dxil_detail_append(buffer, size, 0, "i32")
                        : dxil_detail_append_type(buffer, size, 0, index ? op->operands[index - 2].type : op->result,
                                                  overloads, native_16_bit);
  if (size)
    buffer[length < size ? length : size - 1] = 0;
  return length;
}

/* The name of a case, or else of a marker; NULL if none has this value. */
static inline const char *dxil_enum_name(const struct dxil_enum *values, uint32_t value) {
  uint32_t i;
  for (i = 0; values && i != values->num_cases + values->num_markers; ++i)
    if (values->cases[i].value == value)
      return values->cases[i].name;
  return NULL;
}

#endif
)c";

using Constants = std::vector<std::pair<std::string, uint32_t>>;

/// C's enumerators are ints, so a greater value becomes a macro.
static void emitEnum(const Twine &Tag, const Twine &Prefix,
                     const Constants &Cases, raw_ostream &OS) {
  std::string Enumerators, Macros;
  for (const auto &[Name, Value] : Cases) {
    if (Value <= INT32_MAX)
      Enumerators +=
          ("  " + Prefix + Name + " = " + Twine(Value) + ",\n").str();
    else
      Macros += ("#define " + Prefix + Name + " UINT32_C(" +
                 spellOpCode(Value) + ")\n")
                    .str();
  }
  if (!Enumerators.empty())
    OS << "enum " << Tag << " {\n" << Enumerators << "};\n";
  OS << Macros << '\n';
}

static void emitNames(StringRef Array, ArrayRef<StringRef> Names,
                      raw_ostream &OS) {
  OS << "static const char *const " << Array << "[] = {\n";
  for (StringRef Name : Names)
    OS << "  " << toCString(Name) << ",\n";
  OS << "};\n\n";
}

static Constants number(ArrayRef<StringRef> Names, bool AsBits = false) {
  Constants Cases;
  for (auto [I, Name] : enumerate(Names))
    Cases.emplace_back(Name.starts_with("vN") ? "VN_" + Name.substr(2).upper()
                                              : Name.upper(),
                       AsBits ? 1u << I : I);
  return Cases;
}

static void emitEnums(const Model &M, raw_ostream &OS) {
  Constants OpCodes;
  for (const Operation &Op : M.Operations)
    OpCodes.emplace_back(Op.Name, Op.OpCode);
  emitEnum("dxil_opcode", "DXIL_OP_", OpCodes, OS);
  for (const Enum *E : M.getVisibleEnums()) {
    Enum::CaseList All = E->getEnumerators();
    emitEnum("dxil_" + E->Name, "DXIL_" + E->Name + "_",
             {All.begin(), All.end()}, OS);
  }
  emitEnum("dxil_stage", "DXIL_STAGE_", number(getStageNames(AllStages)), OS);
  emitEnum("dxil_overload_kind", "DXIL_OVERLOAD_",
           number(getOverloadNames(~0u)), OS);
  emitEnum("dxil_flag", "DXIL_FLAG_",
           number(getFlagNames(~0u), /*AsBits=*/true), OS);
  emitEnum("dxil_memory", "DXIL_MEMORY_", number(getWords(getMemoryName)), OS);
  emitEnum("dxil_type_kind", "DXIL_TYPE_", number(getWords(getTypeKindName)),
           OS);
  emitEnum("dxil_role", "DXIL_ROLE_", number(getWords(getRoleName)), OS);
  emitEnum("dxil_access", "DXIL_ACCESS_", number(getWords(getAccessName)), OS);
  emitEnum("dxil_condition", "DXIL_WHEN_", number(getWords(getConditionName)),
           OS);
}

static std::string addressOf(const Type *Ty) {
  return Ty ? "&dxil_detail_type_" + Ty->Identifier : "NULL";
}

static std::string spellModel(ShaderModel Model) {
  return Model == ModelRange::NoEnd ? "DXIL_SM_NO_END"
                                    : "DXIL_SM(" + utostr(Model.Major) + ", " +
                                          utostr(Model.Minor) + ")";
}

static void emitTypesAndEnums(const Model &M, raw_ostream &OS) {
  for (const Type &Ty : M.Types) {
    std::string Fields =
        Ty.Fields.empty() ? "NULL" : "dxil_detail_fields_" + Ty.Identifier;
    if (!Ty.Fields.empty())
      OS << "static const struct dxil_type *const " << Fields << "[] = {"
         << join(map_range(Ty.Fields, addressOf), ", ") << "};\n";
    OS << "static const struct dxil_type dxil_detail_type_" << Ty.Identifier
       << " = {" << toCString(Ty.Name) << ", DXIL_TYPE_"
       << StringRef(getTypeKindName(Ty.Kind)).upper() << ", " << Ty.Dimension
       << ", " << Ty.Number << ", " << addressOf(Ty.Element) << ", " << Fields
       << ", " << Ty.Fields.size() << "};\n";
  }
  std::vector<const Enum *> Enums = M.getVisibleEnums();
  for (const Enum *E : Enums) {
    OS << "\nstatic const struct dxil_enum_case dxil_detail_cases_" << E->Name
       << "[] = {\n";
    for (auto [Name, Value] : E->getEnumerators())
      OS << "  {\"" << Name << "\", " << Value << "u},\n";
    OS << "};\nstatic const struct dxil_enum dxil_enum_" << E->Name << " = {\""
       << E->Name << "\", dxil_detail_cases_" << E->Name << ", "
       << E->Cases.size() << ", " << E->IsFlags << ", " << E->Markers.size()
       << "};\n";
  }
  OS << "\n#define DXIL_NUM_ENUMS " << Enums.size()
     << "\nstatic const struct dxil_enum *const dxil_enums[] = {\n";
  for (const Enum *E : Enums)
    OS << "  &dxil_enum_" << E->Name << ",\n";
  OS << "  NULL\n};\n\n";
}

static void emitOperations(const Model &M, raw_ostream &OS) {
  SharedArrays Operands("static const struct dxil_operand",
                        "dxil_detail_operands_"),
      Limits("static const struct dxil_limit", "dxil_detail_limits_"),
      Flags("static const struct dxil_implied_flag", "dxil_detail_flags_");
  auto OrNull = [](const std::string &Array) {
    return Array.empty() ? "NULL" : Array;
  };
  std::string Table;
  raw_string_ostream Row(Table);
  for (const Operation &Op : M.Operations) {
    std::string OperandRows, LimitRows;
    for (const Operand &O : Op.Operands) {
      Range Bounds = O.Bounds.value_or(Range{0, 0});
      raw_string_ostream(OperandRows)
          << "  {\"" << O.Name << "\", " << addressOf(O.Ty) << ", "
          << (O.Values ? "&dxil_enum_" + O.Values->Name : "NULL") << ", "
          << O.IsEnumClosed << ", " << O.IsConstant << ", "
          << O.Bounds.has_value() << ", " << toCInteger(Bounds.Min) << ", "
          << toCInteger(Bounds.Max) << ", DXIL_ROLE_"
          << StringRef(getRoleName(O.Role)).upper() << ", DXIL_ACCESS_"
          << StringRef(getAccessName(O.Access)).upper() << ", "
          << spellMask(O.Classes.Mask) << ", " << spellMask(O.Kinds.Mask)
          << "},\n";
    }
    std::vector<ModelLimit> Own = Op.getLimits();
    for (const ModelLimit &Limit : Own)
      LimitRows += "  {" + utostr(Limit.Subject) + ", " +
                   spellMask(Limit.Mask) + ", " +
                   spellModel(Limit.Models.Since) + ", " +
                   spellModel(Limit.Models.Until) + "},\n";

    Row << "  {DXIL_OP_" << Op.Name << ", \"" << Op.Name << "\", \"" << Op.Class
        << "\", " << toCString(Op.Category) << ",\n   " << toCString(Op.Summary)
        << ",\n   " << addressOf(Op.Result.Ty) << ", "
        << OrNull(Operands.get(Op, OperandRows, OS)) << ", "
        << Op.Operands.size() << ", {"
        << (Op.Overloads.empty() ? "0" : spellOverloadMasks(Op)) << "}, "
        << Op.Overloads.size() << ", DXIL_MEMORY_"
        << StringRef(getMemoryName(Op.Memory)).upper() << ",\n   "
        << spellMask(Op.Flags) << ", " << spellMask(Op.Stages.Mask) << ", "
        << spellModel(Op.Models.Since) << ", " << spellModel(Op.Models.Until)
        << ", " << spellModel(Op.TranslatedSince) << ", ";
    Row << OrNull(Limits.get(Op, LimitRows, OS)) << ", " << Own.size() << ", ";
    std::string FlagRows = spellImpliedFlags(
        Op, [](StringRef When) { return "DXIL_WHEN_" + When.upper(); });
    Row << OrNull(Flags.get(Op, FlagRows, OS)) << ", " << Op.ImpliedFlags.size()
        << "},\n";
  }
  OS << "\n/* By rising opcode. */\nstatic const struct dxil_op "
        "dxil_ops[DXIL_NUM_OPS] = {\n"
     << Table << "};\n\n";
}

static void emitLookUps(const Model &M, raw_ostream &OS) {
  std::vector<const Operation *> Ops = getAllOperations(M);
  std::vector<OpCodeTable> Tables = getOpCodeTables(Ops);
  OS << "static const uint32_t dxil_detail_by_name[] = {\n";
  emitNumbers(getRowsByName(Ops), OS);
  for (const OpCodeTable &Table : Tables) {
    OS << "};\nstatic const uint32_t dxil_detail_rows_" << (Table.First >> 16)
       << "[] = {\n";
    emitNumbers(Table.Rows, OS);
  }
  OS << "};\n\n/* NULL if no operation has this opcode. Takes constant time. "
        "*/\n"
        "static inline const struct dxil_op *dxil_op_from_opcode(uint32_t "
        "opcode) {\n";
  emitRowLookUp(Tables, "opcode", "row", "dxil_detail_rows_", OS);
  OS << "  return row ? &dxil_ops[row - 1] : NULL;\n}\n\n"
        "static inline int dxil_opcode_is_reserved(uint32_t opcode) {\n  "
        "switch (opcode) {\n";
  for (const ReservedSlot &Slot : M.Reserved)
    OS << "  case " << spellOpCode(Slot.OpCode) << "u:\n";
  OS << (M.Reserved.empty() ? "" : "    return 1;\n")
     << "  default:\n    return 0;\n  }\n}\n\n";
}

void emitCHeader(const Model &M, raw_ostream &OS) {
  OS << "/* " << getBanner(M) << " */\n"
     << Preamble << "#define DXIL_SPEC_VERSION " << toCString(M.SpecVersion)
     << "\n#define DXIL_NUM_OPS " << M.Operations.size()
     << "\n#define DXIL_NUM_STAGES " << NumShaderStages
     << "\n#define DXIL_NUM_OVERLOAD_KINDS " << NumOverloadKinds
     << "\n#define DXIL_MAX_VECTOR_LENGTH " << MaxVectorLength << "\n\n";
  emitEnums(M, OS);
  OS << Structs;
  emitNames("dxil_stage_names", getStageNames(AllStages), OS);
  emitNames("dxil_overload_kind_names", getOverloadNames(~0u), OS);
  emitTypesAndEnums(M, OS);
  emitOperations(M, OS);
  emitCFacts(M, OS);
  emitLookUps(M, OS);
  OS << Functions;
}

} // namespace dxilgen::tblgen
