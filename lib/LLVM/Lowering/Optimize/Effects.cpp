// Says which calls may be shared or moved.

#include "Optimize.h"
#include "Resource/Interface/BindingCall.h"

using namespace llvm;
using namespace dxilgen;

const ResourceType *Effects::getResource(Value *Handle) {
  if (!isHandleCast(Handle))
    return nullptr;
  auto Found = Types.get(stripCasts(Handle)->getType());
  // A handle from an operation that was called by name has no such type.
  return errorToBool(Found.takeError()) ? nullptr : &*Found;
}

bool Effects::isPure(const CallInst &Call) {
  if (!Call.onlyReadsMemory())
    return false;
  auto Op = OperationView::match(Call, Table);
  if (!Op)
    return false;
  const OpCodeProperty &Facts = Op->property();
  for (OpFlag Flag :
       {OpFlag::Convergent, OpFlag::Wave, OpFlag::Derivative, OpFlag::Gradient})
    if (Facts.has(Flag))
      return false;
  if (Facts.Memory == MemoryAccess::None)
    return true;
  Value *Handle = Op->findOperand(ResourceAccess::Read);
  const ResourceType *Read = Handle ? getResource(Handle) : nullptr;
  return Read && Read->Class != spec::ResourceClass::UAV;
}
