// A pin takes no handle, so that it is in no step's way.

#include "UnusedBindings.h"
#include "Resource/Interface/BindingCall.h"

using namespace llvm;
using namespace dxilgen;

void UnusedBindings::pin(Module &M) {
  for (Function *F : to_vector(make_pointer_range(M))) {
    if (!BindingCall::isBinding(F->getIntrinsicID()))
      continue;
    Function *Pin = Function::Create(
        FunctionType::get(Type::getVoidTy(M.getContext()),
                          F->getFunctionType()->params(), false),
        GlobalValue::ExternalLinkage, "dxilgen.pin", M);
    Pins.push_back({Pin, {F->getIntrinsicID(), F->getReturnType()}});
    for (User *U : F->users())
      if (auto *Call = dyn_cast<BindingCall>(U))
        IRBuilder<>(Call).CreateCall(Pin, to_vector_of<Value *>(Call->args()));
  }
}

void UnusedBindings::collect() {
  for (auto [Pin, Found] : Pins) {
    for (User *U : to_vector(Pin->users())) {
      auto *Call = cast<CallInst>(U);
      Found.Numbers.assign(Call->arg_begin(),
                           Call->arg_begin() + BindingCall::IndexOperand);
      StringRef Name;
      Found.Name =
          getConstantStringInfo(Call->getArgOperand(Call->arg_size() - 1), Name)
              ? Name
              : "";
      if (all_of(Found.Numbers, IsaPred<ConstantInt>))
        All.push_back(Found);
      Call->eraseFromParent();
    }
    Pin->eraseFromParent();
  }
}

void UnusedBindings::restore(OpEmitter &E, Function &F) const {
  E.moveTo(F.getEntryBlock().getTerminator());
  Type *Plain = E.check(E.Ops.getHandleType());
  for (const Binding &Each : Plain ? ArrayRef(All) : ArrayRef<Binding>()) {
    Values Operands(Each.Numbers);
    Operands.append({E.getInt32(0), E.CreateGlobalString(Each.Name)});
    E.CreateIntrinsic(Plain, Intrinsic::dx_resource_casthandle,
                      E.CreateIntrinsic(Each.Handle, Each.ID, Operands));
  }
}
