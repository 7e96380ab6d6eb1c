// Explains the rules on operands' values.

#include "Models.h"
#include "dxilgen/Core/Calls/Calls.h"
#include "dxilgen/Core/Calls/Names.h"

namespace dxilgen::code {

using spec::ResourceClass;
using spec::ResourceKind;

std::string listCases(const EnumInfo &Enum, uint64_t Mask) {
  std::vector<std::string> Names;
  for (const EnumCase &Case : Enum.Cases)
    if (Mask & spec::maskOf(Case.Value))
      Names.emplace_back(Case.Name);
  return listChoices(Names);
}

ResourceClass PropertyWords::getClass() const {
  ResourceKind Kind = getKind();
  return Kind == ResourceKind::Invalid        ? ResourceClass::Invalid
         : has(spec::BasicPropertyBit::IsUAV) ? ResourceClass::UAV
         : Kind == ResourceKind::CBuffer      ? ResourceClass::CBuffer
         : Kind == ResourceKind::Sampler      ? ResourceClass::Sampler
                                              : ResourceClass::SRV;
}

Fault checkOperandCount(const OpCodeProperty &Op, size_t Count) {
  if (Count == Op.Operands.size())
    return {};
  std::vector<std::string> Names;
  for (const OperandInfo &Info : Op.Operands)
    Names.emplace_back(Info.Name);
  return refuse(DiagID::OpOperand,
                Names.empty() ? "{0} takes {1}, but got {3}"
                              : "{0} takes {1} ({2}), but got {3}",
                Op.getName(), countOf(Names.size(), "operand"),
                join(Names, ", "), Count);
}

Failure refuseOperand(const OpCodeProperty &Op, size_t I,
                      std::string_view Problem) {
  return refuse(DiagID::OpOperand, "operand '{0}' of {1} {2}",
                Op.Operands[I].Name, Op.getName(), Problem);
}

static std::string explainValue(const OperandInfo &Info, int64_t Value) {
  if (!Info.IsEnumClosed || Info.Enum->contains(Value))
    return format("is {0}, but must be from {1} to {2}", Value, Info.Min,
                  Info.Max);
  std::vector<std::string> Cases;
  for (const EnumCase &Case : Info.Enum->Cases)
    Cases.push_back(format("{0} ({1})", Case.Name, Case.Value));
  return format("is {0}, but must be {1}", Value,
                Info.Enum->IsFlags
                    ? "a combination of " + listChoices(Cases, " and ")
                    : listChoices(Cases));
}

static std::string explain(const OperandInfo &Info, const OperandFacts &Given) {
  if (Given.Form == OperandFacts::Integer)
    return explainValue(Info, Given.getValue(Info));
  if (Info.IsConstant)
    return Given.Form == OperandFacts::Undefined
               ? "must be a constant, not undef or poison"
               : "must be a constant";
  if (Given.hasClassOf(Info))
    return format("is of kind {0}, but must be {1}", spell(Given.Kind),
                  listCases<ResourceKind>(Info.ResourceKinds));
  return format("is of class {0}, but must be {1}{2}", spell(Given.Class),
                listCases<ResourceClass>(Info.ResourceClasses),
                Info.Access >= ResourceAccess::Write ? ", since it is written"
                                                     : "");
}

Failure refuseOperand(const OpCodeProperty &Op, size_t I,
                      const OperandFacts &Given) {
  return refuseOperand(Op, I, explain(Op.Operands[I], Given));
}

} // namespace dxilgen::code
