// Finds the operands that are a vector's lanes.

#include "dxilgen/Core/Calls/Calls.h"

namespace dxilgen::code {

/// The specification names the lanes of a vector alike but for the last letter,
/// as in coord0 and coord1, or ax and ay.
static bool continuesVector(const OpCodeProperty &Op, size_t I) {
  if (!I || I >= Op.Operands.size())
    return false;
  std::string_view Before = Op.Operands[I - 1].Name, Own = Op.Operands[I].Name,
                   Orders = "0123 xyzw XYZW";
  return Before.substr(0, Before.size() - 1) == Own.substr(0, Own.size() - 1) &&
         Orders.find(std::string{Before.back(), Own.back()}) != Orders.npos;
}

bool isLaneOperand(const OpCodeProperty &Op, size_t I) {
  return continuesVector(Op, I) || continuesVector(Op, I + 1);
}

Fault checkRoomForLanes(const OpCodeProperty &Op, size_t First, size_t Count) {
  size_t Room = 1;
  while (continuesVector(Op, First + Room))
    ++Room;
  if (Count <= Room)
    return {};
  return refuse(DiagID::OpOperand,
                "a vector of {0} is given for operand '{1}' of {2}, where "
                "there is room for {3}",
                Count, Op.Operands[First].Name, Op.getName(), Room);
}

bool isElementwise(const OpCodeProperty &Op) {
  for (size_t I = 0; I <= Op.Operands.size(); ++I) {
    const TypeInfo &T = Op.getParameterType(I);
    bool IsNumber =
        T.Kind == TypeKind::Overload
            ? Op.Overloads[T.Dimension] & detail::ScalarMask
            : T.Kind == TypeKind::Scalar || T.Kind == TypeKind::SameShape;
    if (!IsNumber || continuesVector(Op, I))
      return false;
  }
  return true;
}

} // namespace dxilgen::code
