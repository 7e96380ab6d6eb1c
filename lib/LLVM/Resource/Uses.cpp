// Follows a handle to the intrinsics and operations that take it.

#include "Resource/Interface/Uses.h"
#include "Resource/Interface/BindingCall.h"
#include "dxilgen/IR/OpViews.h"

using namespace llvm;
using namespace dxilgen;

Error ResourceUses::fail(const CallInst &At, DiagID Kind,
                         const Twine &Cause) const {
  return diagnose(At, Kind, describeHandle(&Creation) + ": " + Cause);
}

Error ResourceUses::noteCounter(const CallInst &At, Value *Step) {
  auto *Constant = dyn_cast<ConstantInt>(Step);
  if (!Constant || !(Constant->isOne() || Constant->isMinusOne()))
    return fail(At, DiagID::Counter,
                "a counter must change by the constant 1 or -1");
  if (R.Type.Kind != spec::ResourceKind::StructuredBuffer ||
      R.Type.Class != spec::ResourceClass::UAV)
    return fail(At, DiagID::Counter,
                "only a writable structured buffer has a counter");
  CounterUse Use =
      Constant->isOne() ? CounterUse::Increment : CounterUse::Decrement;
  if (R.Counter != CounterUse::None && R.Counter != Use)
    return fail(At, DiagID::Counter,
                "its counter is both incremented and decremented");
  R.Counter = Use;
  return Error::success();
}

Error ResourceUses::noteWrite(const CallInst &At) const {
  if (R.Type.Class == spec::ResourceClass::UAV)
    return Error::success();
  return fail(At, DiagID::ReadOnly,
              "it is read-only, but the shader writes to it");
}

/// clang gives both kinds of sampler the default type.
Error ResourceUses::noteSampling(const CallInst &At, const OpCodeProperty &Op) {
  bool Compares = Op.has(OperandRole::Reference);
  // To ask for a level of detail, either kind serves.
  Filters |= !Compares && Op.has(OperandRole::Offset);
  if (Compares && R.Type.Sampler == spec::SamplerKind::Default) {
    R.Type.Sampler = spec::SamplerKind::Comparison;
    R.Type.Handle = TargetExtType::get(At.getContext(), "dx.Sampler", {},
                                       unsigned(R.Type.Sampler));
  }
  if (Filters && R.Type.Sampler == spec::SamplerKind::Comparison)
    return fail(At, DiagID::ResourceAccess,
                "it is a comparison sampler, but the shader also samples with "
                "it without comparing; use two samplers");
  return Error::success();
}

Error ResourceUses::note(const Use &U) {
  auto *Call = dyn_cast<CallInst>(U.getUser());
  if (!Call || !Call->isArgOperand(&U))
    return Error::success();
  switch (Call->getIntrinsicID()) {
  case Intrinsic::dx_resource_store_typedbuffer:
  case Intrinsic::dx_resource_store_rawbuffer:
    return noteWrite(*Call);
  case Intrinsic::dx_resource_updatecounter:
    return noteCounter(*Call, Call->getArgOperand(Call->arg_size() - 1));
  default:
    break;
  }
  auto Op = OperationView::match(*static_cast<const CallInst *>(Call), Table);
  if (!Op || !U.getOperandNo())
    return Error::success();
  ResourceAccess Access = Op->property().Operands[U.getOperandNo() - 1].Access;
  if (Access < ResourceAccess::Write)
    return R.Type.Class == spec::ResourceClass::Sampler
               ? noteSampling(*Call, Op->property())
               : Error::success();
  if (Value *Step = Op->findOperand(OperandRole::CounterStep))
    return noteCounter(*Call, Step);
  R.Has64BitAtomics |=
      Access == ResourceAccess::Atomic && Call->getType()->isIntegerTy(64);
  return noteWrite(*Call);
}

Error ResourceUses::noteAll() {
  for (SmallVector<const Value *, 4> Handles{&Creation}; !Handles.empty();)
    for (const Use &U : Handles.pop_back_val()->uses())
      if (isHandleCast(U.getUser()))
        Handles.push_back(U.getUser());
      else if (Error E = note(U))
        return E;
  return Error::success();
}
