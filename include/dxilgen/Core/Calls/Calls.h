// What makes a call of an operation legal. It goes by the tables and a plain
// description of the call, so that it serves every IR.
//
// Messages name the operation but not the calling function.

#ifndef DXILGEN_CORE_CALLS_CALLS_H
#define DXILGEN_CORE_CALLS_CALLS_H

#include "dxilgen/Core/Calls/OperationSet.h"
#include "dxilgen/Table/Facts.h"
#include <functional>

namespace dxilgen::code {

//===--- Targets ----------------------------------------------------------===//

/// Checks that DXIL has this shader model and this stage.
Fault checkTarget(ShaderTarget Target);
/// Checks the shader model and, except in a library, the stage.
Fault checkTarget(const OpCodeProperty &Op, ShaderTarget Target);
/// Takes the fields of !dx.shaderModel.
Result<ShaderTarget> parseProfile(std::string_view Profile, uint64_t Major,
                                  uint64_t Minor);
/// Follows the number of a shader model that DXIL lacks.
std::string explainUnknownModel();

//===--- Overloads --------------------------------------------------------===//

constexpr std::string_view OperationPrefix = "dx.op.";

/// The type of one dimension.
struct Overload {
  /// Nothing if no operation could have it.
  std::optional<OverloadKind> Kind;
  /// Of a vector.
  uint32_t Length = 0;
  /// Of an object, or of the struct that a pointer points to.
  std::string_view Name = {};

  /// Reads a scalar or a vector as a function's name has it: f32, v4i16.
  static Overload parse(std::string_view Text);
  /// Its part of a function's name. It must have a kind.
  std::string spell() const;
};

/// In bits.
unsigned getWidth(OverloadKind Scalar);

/// The one scalar that a dimension can be, if it has no other choice.
std::optional<OverloadKind> findOnlyOverload(const OpCodeProperty &Op,
                                             unsigned Dimension);
/// For a dimension that the operands do not settle.
Failure refuseToInfer(const OpCodeProperty &Op, unsigned Dimension);

Fault checkOverloadCount(const OpCodeProperty &Op, size_t Count);
/// Checks that \p Op has these overloads, in \p Model if that is given.
/// \p Describe gives the type of a dimension for a message.
Fault checkOverloads(const OpCodeProperty &Op, Span<Overload> Given,
                     std::optional<ShaderModel> Model,
                     const std::function<std::string(unsigned)> &Describe);

/// Such as "dx.op.unary.f32". \p Given must pass checkOverloads.
std::string getOpFunctionName(const OpCodeProperty &Op, Span<Overload> Given);

/// The struct that a ResRet, a CBufRet or a FourOf is for an overload.
struct ResultStruct {
  std::string Name;
  /// The fields of the overload's type. A status is an i32 after them.
  unsigned Count;
  bool HasStatus;
};
ResultStruct getResultStruct(TypeKind Kind, Overload Source, bool Native16Bit);

//===--- Handles ----------------------------------------------------------===//

/// A %dx.types.ResourceProperties, which AnnotateHandle takes.
struct PropertyWords {
  uint32_t Basic, Detail;

  bool has(spec::BasicPropertyBit Bit) const {
    return Basic & spec::maskOf(Bit);
  }
  spec::ResourceKind getKind() const {
    return spec::ResourceKind(
        uint8_t(Basic >> spec::valueOf(spec::BasicPropertyBit::ResourceKind)));
  }
  uint8_t get(spec::TypedPropertyBit First) const {
    return Detail >> spec::valueOf(First);
  }
  /// Invalid if the kind is.
  spec::ResourceClass getClass() const;
};

/// The fields of a %dx.types.ResBind, which CreateHandleFromBinding takes.
enum class BindingField : unsigned { LowerBound, UpperBound, Space, Class };

//===--- Operands ---------------------------------------------------------===//

struct OperandFacts {
  enum { Integer, OtherLiteral, Undefined, Computed } Form = Computed;
  /// Of an Integer.
  unsigned Width = 0;
  uint64_t Bits = 0;
  /// Of a handle, where the call that made it shows them.
  spec::ResourceClass Class = spec::ResourceClass::Invalid;
  spec::ResourceKind Kind = spec::ResourceKind::Invalid;

  int64_t getValue(const OperandInfo &Info) const {
    // No rule is on a wider operand, so one can only be a mistake.
    if (Width > 64)
      return INT64_MIN;
    uint64_t Sign = Info.Min < 0 ? uint64_t(1) << (Width - 1) : 0;
    return int64_t((Bits ^ Sign) - Sign);
  }
  bool hasClassOf(const OperandInfo &Info) const {
    return Class >= spec::ResourceClass::Invalid ||
           Info.ResourceClasses & spec::maskOf(Class);
  }
  bool hasKindOf(const OperandInfo &Info) const {
    return Kind == spec::ResourceKind::Invalid ||
           Kind >= spec::ResourceKind::NumEntries ||
           Info.ResourceKinds & spec::maskOf(Kind);
  }
  /// Undef and run-time values pass unless the operand must be a constant.
  bool obeys(const OperandInfo &Info) const {
    if (Form == Integer)
      return (!Info.HasRange && !Info.IsEnumClosed) ||
             Info.allows(getValue(Info));
    if (Info.IsConstant)
      return Form == OtherLiteral;
    return Info.Access == ResourceAccess::None ||
           (hasClassOf(Info) && hasKindOf(Info));
  }
};

Fault checkOperandCount(const OpCodeProperty &Op, size_t Count);
/// "operand 'value' of Sin" followed by \p Problem.
Failure refuseOperand(const OpCodeProperty &Op, size_t I,
                      std::string_view Problem);
/// Says which rule \p Given does not obey.
Failure refuseOperand(const OpCodeProperty &Op, size_t I,
                      const OperandFacts &Given);

//===--- Vectors as several operands --------------------------------------===//

/// Whether the operand is one of several that are a vector's lanes, such as ax,
/// ay and az.
bool isLaneOperand(const OpCodeProperty &Op, size_t I);
/// Checks that \p Count lanes from the operand \p First do not run on into
/// another vector.
Fault checkRoomForLanes(const OpCodeProperty &Op, size_t First, size_t Count);
/// Whether \p Op makes a number from single numbers.
bool isElementwise(const OpCodeProperty &Op);

} // namespace dxilgen::code

#endif
