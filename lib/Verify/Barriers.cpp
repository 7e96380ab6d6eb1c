// Rules for a barrier's flags. Reach.cpp has those for the stages that run it.

#include "Analysis/Barriers.h"
#include "Verifier.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::verify;
using spec::valueOf;

static void checkMode(Verifier &V, const Operation &Op) {
  using Mode = spec::BarrierMode;
  constexpr uint32_t Views =
      valueOf(Mode::UAVFenceGlobal) | valueOf(Mode::UAVFenceThreadGroup);
  uint32_t Given = *getNumber(Op.operand(0));
  if ((Given & Views) == Views)
    V.fail("Instr.BarrierModeUselessUGroup", *Op.call(),
           "barrier mode {0} has both UAVFenceGlobal (2) and "
           "UAVFenceThreadGroup (4); the first is enough",
           Given);
  if (!(Given & (Views | valueOf(Mode::TGSMFence))))
    V.fail("Instr.BarrierModeNoMemory", *Op.call(),
           "barrier mode {0} fences no memory; add UAVFenceGlobal (2), "
           "UAVFenceThreadGroup (4) or TGSMFence (8)",
           Given);
}

void verify::checkBarrier(Verifier &V, const Operation &Op,
                          FunctionFacts &Facts) {
  const OpCodeProperty &Property = Op.property();
  const CallInst &Call = *Op.call();
  if (Property.Code == OpCode::Barrier)
    checkMode(V, Op);
  else
    for (auto [I, Operand] : enumerate(Property.Operands))
      if (std::optional<uint32_t> Flags = getNumber(Op.operand(I));
          Flags && Operand.Enum && !Operand.Enum->contains(*Flags))
        V.fail("Instr.BarrierFlagInvalid", Call,
               "operand '{0}' of {1} is {2}, but may only combine {3}",
               Operand.Name, Property.getName(), *Flags,
               listCases(*Operand.Enum, ~uint64_t(0)));

  BarrierNeeds Needs = getBarrierNeeds(Op);
  if (Needs.Reorder && !V.Info.hasModel(9))
    V.fail("Instr.BarrierFlagInvalid", Call,
           "a barrier with ReorderScope needs shader model 6.9");
  auto Note = [&](bool IsNeeded, const CallInst *&First) {
    if (IsNeeded && !First)
      First = &Call;
  };
  Note(Needs.Group, Facts.GroupBarrier);
  Note(Needs.Node, Facts.NodeBarrier);
  Note(Needs.Reorder, Facts.ReorderBarrier);
}
