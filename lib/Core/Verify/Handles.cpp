// Rules for making handles, and for where an operation's handle comes from.

#include "Verifier.h"

namespace dxilgen::code::verify {

using spec::ResourceClass;

HandleFacts traceHandle(Verifier &V, const Operation &Op, unsigned Operand) {
  Value Handle = Op.operand(Operand);
  HandleFacts Facts = V.Handles.trace(V.Current, Handle);
  if (Facts.IsReorderCoherent && !V.Info.hasModel(9))
    V.fail(RuleID::InstrReorderCoherentRequiresSM69, Op.call(),
           "a reorder-coherent handle needs shader model 6.9");
  // Where these give nothing, the fault is reported at its source.
  if (Facts.IsMade || V.M.isConstant(Handle) || V.isOffline())
    return Facts;
  const char *Maker = V.Info.hasModel(6) ? "AnnotateHandle"
                      : V.Info.isLibrary()
                          ? "CreateHandleForLib of a resource's symbol"
                          : "CreateHandle";
  bool IsCall = V.is(Handle, InstKind::Call);
  V.note(IsCall ? RuleID::InstrHandleNotFromCreateHandle
                : RuleID::InstrResourceMapToSingleEntry,
         Op.call(),
         refuseOperand(Op.property(), Operand,
                       format(IsCall ? "must be the result of {0}"
                                     : "may stand for several resources; it "
                                       "must come straight from {0}",
                              Maker)));
  return {};
}

static void checkIndex(Verifier &V, InstId Call, Value Index, uint32_t First,
                       uint32_t Last) {
  std::optional<uint32_t> Register = V.getNumber(Index);
  if (Register && (*Register < First || *Register > Last))
    V.fail(RuleID::InstrOpConstRange, Call,
           "the handle is for register {0}, but its resource has {1} to {2}",
           *Register, First, Last);
}

static bool checkClass(Verifier &V, InstId Call,
                       std::optional<uint32_t> Class) {
  if (Class && *Class < spec::valueOf(ResourceClass::Invalid))
    return true;
  V.fail(RuleID::InstrOpConstRange, Call,
         "a handle's class must be the constant 0 (SRV), 1 (UAV), 2 (CBuffer) "
         "or 3 (Sampler)");
  return false;
}

static void checkCreateByID(Verifier &V, const CreateHandleOp &Create) {
  InstId Call = Create.call();
  std::optional<uint32_t> Class = V.getNumber(Create.getResourceClass());
  if (!checkClass(V, Call, Class))
    return;
  const ResourceRecord *R = V.Handles.trace(V.Current, Call).Record;
  if (!R || !V.getNumber(Create.getRangeId()))
    return V.fail(RuleID::InstrOpConstRange, Call,
                  "the range ID of CreateHandle must be a constant below {0}, "
                  "the number of {1} records in !dx.resources",
                  V.Info.Resources.ByClass[*Class].size(),
                  getClassName(spec::ResourceClass(*Class)));
  if (R->Binding.Size == 1 && !V.getNumber(Create.getIndex()) &&
      !V.Types[R->getDeclared(V.M)].is(TypeClass::Array))
    V.fail(RuleID::InstrOpConstRange, Call,
           "{0} is no array, so its handle's index must be the constant {1}",
           R->describe(), R->Binding.LowerBound);
  checkIndex(V, Call, Create.getIndex(), R->Binding.LowerBound,
             R->Binding.getUpperBound());
}

void checkHandleCreation(Verifier &V, const Operation &Op) {
  InstId Call = Op.call();
  if (auto Create = V.match<CreateHandleOp>(Call)) {
    checkCreateByID(V, *Create);
  } else if (auto Bind = V.match<CreateHandleFromBindingOp>(Call)) {
    auto Get = [&](BindingField Field) {
      return V.M.getField(Bind->getBind(), unsigned(Field));
    };
    checkClass(V, Call, Get(BindingField::Class));
    checkIndex(V, Call, Bind->getIndex(), Get(BindingField::LowerBound),
               Get(BindingField::UpperBound));
  } else if (Op.property().Code == OpCode::AnnotateHandle) {
    if (!V.Handles.trace(V.Current, Call))
      V.fail(RuleID::InstrOpConstRange, Call,
             "the properties of AnnotateHandle need a kind of resource in "
             "their lowest byte");
  }
}

} // namespace dxilgen::code::verify
