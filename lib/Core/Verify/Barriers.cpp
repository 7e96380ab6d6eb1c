// Rules for a barrier's flags. Reach.cpp has those for the stages that run it.

#include "dxilgen/Core/Analysis/Barriers.h"
#include "Verifier.h"

namespace dxilgen::code::verify {

using spec::valueOf;

static void checkMode(Verifier &V, const Operation &Op) {
  using Mode = spec::BarrierMode;
  constexpr uint32_t Views =
      valueOf(Mode::UAVFenceGlobal) | valueOf(Mode::UAVFenceThreadGroup);
  uint32_t Given = *V.getNumber(Op.operand(0));
  if ((Given & Views) == Views)
    V.fail(RuleID::InstrBarrierModeUselessUGroup, Op.call(),
           "barrier mode {0} has both UAVFenceGlobal (2) and "
           "UAVFenceThreadGroup (4); the first is enough",
           Given);
  if (!(Given & (Views | valueOf(Mode::TGSMFence))))
    V.fail(RuleID::InstrBarrierModeNoMemory, Op.call(),
           "barrier mode {0} fences no memory; add UAVFenceGlobal (2), "
           "UAVFenceThreadGroup (4) or TGSMFence (8)",
           Given);
}

void checkBarrier(Verifier &V, const Operation &Op, const CallKind &Kind) {
  const OpCodeProperty &Property = Op.property();
  InstId Call = Op.call();
  if (Property.Code == OpCode::Barrier)
    checkMode(V, Op);
  else
    for (auto [I, Operand] : enumerate(Property.Operands))
      if (std::optional<uint32_t> Flags = V.getNumber(Op.operand(I));
          Flags && Operand.Enum && !Operand.Enum->contains(*Flags))
        V.fail(RuleID::InstrBarrierFlagInvalid, Call,
               "operand '{0}' of {1} is {2}, but may only combine {3}",
               Operand.Name, Property.getName(), *Flags,
               listCases(*Operand.Enum, ~uint64_t(0)));

  BarrierRequirements Required = getBarrierRequirements(V.M, Op);
  if (Required.Reorder && !V.Info.hasModel(9))
    V.fail(RuleID::InstrBarrierFlagInvalid, Call,
           "a barrier with ReorderScope needs shader model 6.9");
  auto Note = [&](bool IsNeeded, KnownCall &First) {
    if (IsNeeded && !First)
      First = {{V.Current, Call}, &Kind};
  };
  Note(Required.Group, V.facts().GroupBarrier);
  Note(Required.Node, V.facts().NodeBarrier);
  Note(Required.Reorder, V.facts().ReorderBarrier);
}

} // namespace dxilgen::code::verify
