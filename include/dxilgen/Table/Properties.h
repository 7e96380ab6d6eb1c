// What the tables say about an operation, whether DXIL's or an extension's.
//
// Only dxil-tblgen and OperationTable make these structs. Read their fields,
// but don't rely on their order or size.

#ifndef DXILGEN_TABLE_PROPERTIES_H
#define DXILGEN_TABLE_PROPERTIES_H

#include "dxilgen/Table/Target.h"
#include "dxilgen/Table/Traits.h"
#include <cstddef>

namespace dxilgen {

enum class OpCode : uint32_t;
enum class OpCodeClass : uint32_t;
enum class ParameterKind : uint16_t;

/// Consecutive rows of a constant table.
template <typename T> struct Rows {
  const T *First;
  uint32_t Count;

  constexpr const T *begin() const { return First; }
  constexpr const T *end() const { return First + Count; }
  constexpr const T *data() const { return First; }
  constexpr size_t size() const { return Count; }
  constexpr bool empty() const { return Count == 0; }
  constexpr const T &operator[](size_t I) const { return First[I]; }
};

/// The shader models from Since up to, but not including, Until.
struct ModelRange {
  static constexpr ShaderModel NoEnd{255, 255};

  ShaderModel Since;
  ShaderModel Until = NoEnd;

  constexpr bool hasEnd() const { return Until != NoEnd; }
  constexpr bool empty() const { return Until <= Since; }
  constexpr bool contains(ShaderModel Model) const {
    return Since <= Model && Model < Until;
  }
  constexpr ModelRange intersect(ModelRange Other) const {
    return {Since < Other.Since ? Other.Since : Since,
            Until < Other.Until ? Until : Other.Until};
  }
};

/// What one overload dimension can be. A vector kind covers every length.
enum class OverloadKind : uint8_t {
  F16,
  F32,
  F64,
  I1,
  I8,
  I16,
  I32,
  I64,
  VectorF16,
  VectorF32,
  VectorF64,
  VectorI1,
  VectorI8,
  VectorI16,
  VectorI32,
  VectorI64,
  /// A pointer to a named struct.
  UserStruct,
  /// A named struct.
  Object,
};

inline constexpr unsigned NumScalarKinds = 8;
inline constexpr unsigned NumOverloadKinds = unsigned(OverloadKind::Object) + 1;
inline constexpr unsigned MaxOverloadDimensions = 4;
inline constexpr unsigned MaxVectorLength = 1024;

constexpr bool isScalar(OverloadKind Kind) {
  return Kind < OverloadKind::VectorF16;
}
constexpr bool isVector(OverloadKind Kind) {
  return !isScalar(Kind) && Kind < OverloadKind::UserStruct;
}
/// \p Kind is a scalar or a vector kind.
constexpr OverloadKind getElementKind(OverloadKind Kind) {
  return OverloadKind(unsigned(Kind) % NumScalarKinds);
}
/// \p Element is a scalar kind.
constexpr OverloadKind getVectorKind(OverloadKind Element) {
  return OverloadKind(unsigned(Element) + NumScalarKinds);
}

/// "f32", "vNf32", "struct" or "object"; empty for a value that is no kind.
constexpr const char *getOverloadKindName(OverloadKind Kind) {
  constexpr const char *Names[NumOverloadKinds] = {
      "f16",  "f32",   "f64",   "i1",    "i8",     "i16",
      "i32",  "i64",   "vNf16", "vNf32", "vNf64",  "vNi1",
      "vNi8", "vNi16", "vNi32", "vNi64", "struct", "object"};
  return unsigned(Kind) < NumOverloadKinds ? Names[unsigned(Kind)] : "";
}

/// The classes of td/Schema.td. Those from Overload on are made from the type
/// that a call chooses for one dimension.
enum class TypeKind : uint8_t {
  Void,
  Scalar,
  Struct,
  Pointer,
  Vector,
  Overload,
  ResRet,
  CBufRet,
  FourOf,
  ElementOf,
  SameShape,
};

/// The word of the JSON; empty for a value that is no kind.
constexpr const char *getTypeKindName(TypeKind Kind) {
  return detail::pickWord(Kind, {"void", "scalar", "struct", "pointer",
                                 "vector", "overload", "res_ret", "cbuf_ret",
                                 "four_of", "element_of", "same_shape"});
}

namespace detail {

inline constexpr uint32_t ScalarMask = (1u << NumScalarKinds) - 1;
inline constexpr uint32_t VectorMask = ScalarMask << NumScalarKinds;

/// 0 unless \p Kind is a scalar integer.
constexpr unsigned getIntegerWidth(OverloadKind Kind) {
  constexpr unsigned Widths[NumScalarKinds] = {0, 0, 0, 1, 8, 16, 32, 64};
  return isScalar(Kind) ? Widths[unsigned(Kind)] : 0;
}

/// The overloads from which \p Whole, a TypeInfo or its like, can be made.
template <typename Type>
constexpr uint32_t getUsableOverloads(const Type &Whole) {
  switch (Whole.Kind) {
  case TypeKind::Pointer:
    return getUsableOverloads(*Whole.Element);
  case TypeKind::Vector:
    return Whole.Element->Kind == TypeKind::Overload
               ? ScalarMask
               : getUsableOverloads(*Whole.Element);
  case TypeKind::CBufRet:
    return ScalarMask & ~(1u << unsigned(OverloadKind::I1));
  case TypeKind::FourOf:
    return ScalarMask;
  case TypeKind::Overload:
    return ~0u;
  default:
    return ScalarMask | VectorMask;
  }
}

} // namespace detail

/// The type of a result or an operand, before overloads are chosen.
struct TypeInfo {
  TypeKind Kind;
  /// For Scalar.
  OverloadKind Scalar;
  /// For Overload and the kinds after it.
  uint8_t Dimension;
  /// A vector's length or a pointer's address space.
  uint32_t Number;
  /// For Pointer, Vector and SameShape.
  const TypeInfo *Element;
  Rows<const TypeInfo *> Fields;
  /// "i32", "dx.types.Handle", "ResRet<T0>" and so on.
  const char *Name;
};

struct EnumCase {
  const char *Name;
  uint32_t Value;
};

struct EnumInfo {
  const char *Name;
  Rows<EnumCase> Cases;
  /// Whether cases can be combined with `|`.
  bool IsFlags;
  /// Enumerators that are no value of their own: counts, masks and Invalid.
  Rows<EnumCase> Markers = {};

  /// Empty for a value that has none.
  constexpr const char *getName(uint32_t Value) const {
    for (Rows<EnumCase> List : {Cases, Markers})
      for (const EnumCase &Case : List)
        if (Case.Value == Value)
          return Case.Name;
    return "";
  }
  constexpr bool contains(int64_t Value) const {
    int64_t All = 0;
    for (const EnumCase &Case : Cases) {
      if (Case.Value == Value)
        return true;
      All |= Case.Value;
    }
    return IsFlags && (Value & ~All) == 0;
  }
};

/// An operand's name and the rules on its value. Enums and ranges bind only
/// constants.
struct OperandInfo {
  const char *Name;
  /// The names of its values, or null.
  const EnumInfo *Enum;
  /// Whether values outside Enum are illegal.
  bool IsEnumClosed;
  bool IsConstant;
  bool HasRange;
  /// Inclusive. The operand is signed if Min is negative.
  int64_t Min, Max;
  OperandRole Role = OperandRole::None;
  ResourceAccess Access = ResourceAccess::None;
  /// With an Access, a bit for each spec::ResourceClass and spec::ResourceKind
  /// that the handle may have.
  uint32_t ResourceClasses = 0, ResourceKinds = 0;

  constexpr bool hasRules() const {
    return IsEnumClosed || IsConstant || HasRange ||
           Access != ResourceAccess::None;
  }
  constexpr bool allows(int64_t Value) const {
    return (!HasRange || (Min <= Value && Value <= Max)) &&
           (!IsEnumClosed || Enum->contains(Value));
  }
};

enum class MemoryAccess : uint8_t { Any, Arguments, Read, None };

/// The word of the JSON; empty for a value that is no enumerator.
constexpr const char *getMemoryName(MemoryAccess Memory) {
  return detail::pickWord(Memory, {"any", "arguments", "read", "none"});
}

enum class OpFlag : uint8_t {
  NoDuplicate,
  NoReturn,
  Wave,
  Derivative,
  Gradient,
  Feedback,
  Barrier,
  /// Other threads take part, so a call must not move across control flow.
  Convergent,
  UniformInputs,
  NotInLibraries,
  /// May change or go in any release.
  Experimental,
};

inline constexpr unsigned NumOpFlags = unsigned(OpFlag::Experimental) + 1;

/// Empty for a value that is no flag.
constexpr const char *getFlagName(OpFlag Flag) {
  constexpr const char *Names[NumOpFlags] = {
      "no_duplicate",   "no_return",        "wave",        "derivative",
      "gradient",       "feedback",         "barrier",     "convergent",
      "uniform_inputs", "not_in_libraries", "experimental"};
  return unsigned(Flag) < NumOpFlags ? Names[unsigned(Flag)] : "";
}

/// Overloads or stages that have fewer shader models than their operation.
struct ModelLimit {
  static constexpr uint8_t OfStages = MaxOverloadDimensions;

  /// An overload dimension, or OfStages.
  uint8_t Subject;
  /// A bit for each OverloadKind or ShaderStage.
  uint32_t Mask;
  ModelRange Models;
};

/// The sequences that operations refer to by offset. One that ends another
/// shares its storage.
struct SequenceTables {
  const char *OpNames;
  const char *ClassNames;
  const ParameterKind *ParameterKinds;
  /// Indexed by ParameterKind.
  const TypeInfo *const *Types;
};

struct OpCodeProperty {
  OpCode Code;
  OpCodeClass Class;
  uint32_t NameOffset, ClassNameOffset, ParameterOffset;
  /// A bit for each OpFlag.
  uint32_t Flags;
  /// A bit for each ShaderStage.
  uint32_t Stages;
  /// For each dimension, a bit for each OverloadKind.
  uint32_t Overloads[MaxOverloadDimensions];
  uint8_t NumOverloads;
  MemoryAccess Memory;
  ModelRange Models;
  /// The first model that a linker can translate the operation to.
  ShaderModel TranslatedSince;
  /// Without the opcode.
  Rows<OperandInfo> Operands;
  Rows<ModelLimit> Limits;
  const char *Category;
  const char *Summary;
  const SequenceTables *Tables;
  /// The shader flags that a call needs, apart from those of its types.
  Rows<ImpliedFlag> ImpliedFlags = {};

  constexpr const char *getName() const { return Tables->OpNames + NameOffset; }
  /// What follows "dx.op." in a function's name.
  constexpr const char *getClassName() const {
    return Tables->ClassNames + ClassNameOffset;
  }
  constexpr bool has(OpFlag Flag) const { return Flags >> unsigned(Flag) & 1; }

  constexpr bool has(OperandRole Role) const {
    for (const OperandInfo &Operand : Operands)
      if (Operand.Role == Role)
        return true;
    return false;
  }

  /// Index 0 is the result; the operands follow, without the opcode.
  constexpr const TypeInfo &getParameterType(size_t I) const {
    return *Tables->Types[size_t(Tables->ParameterKinds[ParameterOffset + I])];
  }
  constexpr const TypeInfo &getResultType() const {
    return getParameterType(0);
  }
  constexpr const TypeInfo &getOperandType(size_t I) const {
    return getParameterType(I + 1);
  }

  /// The models that have this overload; empty if none does.
  constexpr ModelRange getModels(unsigned Dimension, OverloadKind Kind) const {
    return narrow(Dimension < NumOverloads ? Overloads[Dimension] : 0,
                  Dimension, unsigned(Kind));
  }
  /// The models that have the operation in this stage; empty if none does.
  constexpr ModelRange getModels(ShaderStage Stage) const {
    return narrow(Stages, ModelLimit::OfStages, unsigned(Stage));
  }

  /// A library may hold functions of any stage, so it has nearly every
  /// operation of its shader model.
  constexpr bool isAvailable(ShaderModel Model, ShaderStage Stage) const {
    if (Stage == ShaderStage::Library)
      return Models.contains(Model) && !has(OpFlag::NotInLibraries);
    return getModels(Stage).contains(Model);
  }

private:
  constexpr ModelRange narrow(uint32_t Mask, unsigned Subject,
                              unsigned Bit) const {
    if (Bit >= 32 || !(Mask >> Bit & 1))
      return {Models.Since, Models.Since};
    ModelRange Result = Models;
    for (const ModelLimit &Limit : Limits)
      if (Limit.Subject == Subject && Limit.Mask >> Bit & 1)
        Result = Result.intersect(Limit.Models);
    return Result;
  }
};

} // namespace dxilgen

#endif
