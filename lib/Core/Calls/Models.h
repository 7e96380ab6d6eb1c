// What the messages about calls share.

#ifndef DXILGEN_LIB_CORE_CALLS_MODELS_H
#define DXILGEN_LIB_CORE_CALLS_MODELS_H

#include "dxilgen/Core/Support/Result.h"
#include "dxilgen/Table/Properties.h"

namespace dxilgen::code {

/// \p Models does not have \p Model.
inline Failure refuseModel(std::string_view What, ModelRange Models,
                           ShaderModel Model) {
  bool IsEarly = Model < Models.Since;
  return refuse(DiagID::OpModel, "{0} {1} shader model {2}; the target is {3}",
                What, IsEarly ? "needs" : "was removed in",
                IsEarly ? Models.Since : Models.Until, Model);
}

/// "no operands", "1 operand"
inline std::string countOf(size_t Number, std::string_view Noun) {
  return format(Number == 1 ? "1 {1}"
                : Number    ? "{0} {1}s"
                            : "no {1}s",
                Number, Noun);
}

} // namespace dxilgen::code

#endif
