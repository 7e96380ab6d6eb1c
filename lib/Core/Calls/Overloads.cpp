// The overloads of operations, and the names that are made of them.

#include "Models.h"
#include "dxilgen/Core/Calls/Calls.h"
#include "dxilgen/Core/Support/Ranges.h"
#include <bit>
#include <charconv>

namespace dxilgen::code {

Overload Overload::parse(std::string_view Text) {
  Overload Found;
  if (consumeFront(Text, "v")) {
    const char *End =
        std::from_chars(Text.data(), Text.data() + Text.size(), Found.Length)
            .ptr;
    if (Text.starts_with('0') || Found.Length - 1 >= MaxVectorLength)
      return {};
    Text.remove_prefix(End - Text.data());
  }
  for (unsigned I = 0; I != NumScalarKinds; ++I)
    if (auto Scalar = OverloadKind(I); Text == getOverloadKindName(Scalar))
      Found.Kind = Found.Length ? getVectorKind(Scalar) : Scalar;
  return Found;
}

std::string Overload::spell() const {
  if (isScalar(*Kind))
    return getOverloadKindName(*Kind);
  if (isVector(*Kind))
    return format("v{0}{1}", Length,
                  getOverloadKindName(getElementKind(*Kind)));
  std::string_view Rest = Name;
  bool IsMatrix = Kind == OverloadKind::Object &&
                  consumeFront(Rest, spec::kDxLinAlgMatrixTypePrefix);
  return format(IsMatrix ? "m{0}" : "{0}", Rest);
}

unsigned getWidth(OverloadKind Scalar) {
  return Scalar < OverloadKind::I1 ? 16 << unsigned(Scalar)
                                   : detail::getIntegerWidth(Scalar);
}

/// What a dimension takes in \p Model, or else in any model.
static std::string listOverloads(const OpCodeProperty &Op, unsigned Dimension,
                                 std::optional<ShaderModel> Model) {
  static constexpr const char *Names[NumScalarKinds] = {
      "half", "float", "double", "i1", "i8", "i16", "i32", "i64"};
  std::vector<std::string> Scalars, Elements;
  for (unsigned I = 0; I != NumOverloadKinds; ++I) {
    auto Kind = OverloadKind(I);
    ModelRange Models = Op.getModels(Dimension, Kind);
    if (Model ? !Models.contains(*Model) : Models.empty())
      continue;
    if (Kind == OverloadKind::UserStruct)
      return "a TypedPointerType to a named struct";
    if (Kind == OverloadKind::Object)
      return "a named struct";
    (isScalar(Kind) ? Scalars : Elements)
        .push_back(Names[unsigned(getElementKind(Kind))]);
  }
  if (Elements.empty())
    return Scalars.empty() && Model ? listOverloads(Op, Dimension, std::nullopt)
                                    : listChoices(Scalars);
  std::string Vectors =
      "a vector of up to " + std::to_string(MaxVectorLength) + " ";
  if (Scalars.empty())
    return Vectors + listChoices(Elements);
  return listChoices(Scalars) + ", or " + Vectors +
         (Scalars == Elements ? "of them" : listChoices(Elements));
}

std::optional<OverloadKind> findOnlyOverload(const OpCodeProperty &Op,
                                             unsigned Dimension) {
  uint32_t Mask = Op.Overloads[Dimension];
  auto Only = OverloadKind(std::countr_zero(Mask));
  return std::has_single_bit(Mask) && isScalar(Only) ? std::optional(Only)
                                                     : std::nullopt;
}

Failure refuseToInfer(const OpCodeProperty &Op, unsigned Dimension) {
  return refuse(DiagID::OpOverload,
                Op.NumOverloads == 1 ? "cannot infer the overload of {1} from "
                                       "its operands; give it explicitly"
                                     : "cannot infer overload {0} of {1} from "
                                       "its operands; give it explicitly",
                Dimension, Op.getName());
}

Fault checkOverloadCount(const OpCodeProperty &Op, size_t Count) {
  if (Count == Op.NumOverloads)
    return {};
  return refuse(DiagID::OpOverload, "{0} takes {1}, but got {2}", Op.getName(),
                countOf(Op.NumOverloads, "overload type"), Count);
}

Fault checkOverloads(const OpCodeProperty &Op, Span<Overload> Given,
                     std::optional<ShaderModel> Model,
                     const std::function<std::string(unsigned)> &Describe) {
  if (Given.empty() && Op.NumOverloads == 1)
    return refuse(DiagID::OpOverload,
                  "{0} needs an overload type; it takes {1}", Op.getName(),
                  listOverloads(Op, 0, Model));
  if (Fault E = checkOverloadCount(Op, Given.size()))
    return E;
  for (auto [Dimension, Each] : enumerate(Given)) {
    ModelRange Models =
        Each.Kind ? Op.getModels(Dimension, *Each.Kind) : ModelRange{{}, {}};
    if (Model ? Models.contains(*Model) : !Models.empty())
      continue;
    std::string Type =
        format(Op.NumOverloads > 1 ? "{0} in dimension {1}" : "{0}",
               Describe(Dimension), Dimension);
    if (!Models.empty())
      return refuseModel(format("{0} for {1}", Op.getName(), Type), Models,
                         *Model);
    return refuse(DiagID::OpOverload,
                  "{0} has no overload for {1}; it takes {2}", Op.getName(),
                  Type, listOverloads(Op, Dimension, Model));
  }
  return {};
}

std::string getOpFunctionName(const OpCodeProperty &Op, Span<Overload> Given) {
  std::string Name = std::string(OperationPrefix) + Op.getClassName();
  for (const Overload &Each : Given)
    Name.append(".").append(Each.spell());
  return Name;
}

ResultStruct getResultStruct(TypeKind Kind, Overload Source, bool Native16Bit) {
  if (Kind == TypeKind::ResRet)
    return {"dx.types.ResRet." + Source.spell(), Source.Length ? 1u : 4u, true};
  if (Kind == TypeKind::FourOf)
    return {"dx.types.four" + Source.spell(), 4, false};
  // A minimum-precision value takes 32 bits of the row.
  unsigned Bits = std::max(getWidth(*Source.Kind), Native16Bit ? 16u : 32u);
  return {"dx.types.CBufRet." + Source.spell() + (Bits == 16 ? ".8" : ""),
          128 / Bits, false};
}

} // namespace dxilgen::code
