// Gives the resources their registers, and creates the real handles.

#include "Finish.h"
#include "HandleForms.h"
#include "Lowering/Common/Address.h"
#include "Resource/Interface/BindingCall.h"

using namespace llvm;
using namespace dxilgen;

/// Removes the marks on non-uniform indices. Returns all that depends on one.
static DenseSet<Value *> takeNonUniform(Module &M) {
  DenseSet<Value *> Dependent;
  Function *Marker = Intrinsic::getDeclarationIfExists(
      &M, Intrinsic::dx_resource_nonuniformindex);
  if (!Marker)
    return Dependent;
  auto Marked = to_vector_of<Value *>(Marker->users());
  // A variable that is given such a value passes it on to all its loads.
  for (SmallVector<Value *> Worklist = Marked; !Worklist.empty();) {
    Value *V = Worklist.pop_back_val();
    for (Value *Next : V->users()) {
      if (auto *Store = dyn_cast<StoreInst>(Next))
        Next = getRoot(Store->getPointerOperand());
      else if (isa<AtomicRMWInst, AtomicCmpXchgInst>(Next))
        if (Value *Root = getRoot(cast<User>(Next)->getOperand(0));
            Dependent.insert(Root).second)
          Worklist.push_back(Root);
      if (Dependent.insert(Next).second && !isHandle(Next->getType()))
        Worklist.push_back(Next);
    }
  }
  for (Value *V : Marked) {
    auto *Call = cast<CallInst>(V);
    Dependent.erase(Call);
    Call->replaceAllUsesWith(Call->getArgOperand(0));
    Call->eraseFromParent();
  }
  return Dependent;
}

std::vector<Resource> dxilgen::bindResources(OpEmitter &E,
                                             ResourceTypeMap &Types,
                                             ModuleInfo &Info,
                                             const FrontEndInfo &FrontEnd) {
  DenseSet<Value *> NonUniform = takeNonUniform(E.M);
  createHeapHandles(E, Types, NonUniform);
  if (E.failed())
    return {};
  Expected<ResourceTable> Table =
      ResourceTable::analyze(E.M, Types, E.Ops.getTable());
  if (!Table) {
    E.fail(Table.takeError());
    return {};
  }
  for (Resource &R : Table->mutableResources()) {
    auto Given = FrontEnd.Resources.find(R.Name);
    if (Given == FrontEnd.Resources.end())
      continue;
    R.Type.Component = Given->second.Component.value_or(R.Type.Component);
    R.Symbol = Given->second.Symbol;
    R.GloballyCoherent = Given->second.GloballyCoherent;
    R.ReorderCoherent = Given->second.ReorderCoherent;
    if (Given->second.HasCounter && R.Counter == CounterUse::None)
      R.Counter = CounterUse::Increment;
  }
  Table->createRecords(E.M, Info);
  retypeSymbols(E, Info);

  SmallVector<Instruction *> Dead;
  for (BindingCall *Binding : BindingCall::findAll(E.M)) {
    E.moveTo(Binding);
    if (!all_of(Binding->users(), isHandleCast)) {
      E.fail(DiagID::Handle,
             Binding->describe() +
                 ": its handle is used in a way that DXIL cannot express");
      return {};
    }
    const Resource &R = *Table->find(Binding);
    Dead.push_back(Binding);
    Value *Handle = nullptr;
    for (User *Cast : Binding->users()) {
      Dead.push_back(cast<Instruction>(Cast));
      if (Cast->use_empty())
        continue;
      if (!Handle) {
        auto [Basic, Detail] = R.getAnnotation();
        Handle = annotateHandle(
            E,
            createHandle(E, Info.Resources[R.Type.Class][R.Binding.ID],
                         Binding->getIndex(), NonUniform.contains(Binding)),
            {Basic, Detail});
      }
      if (!Handle)
        return {};
      Cast->replaceAllUsesWith(Handle);
    }
  }
  eraseAll(Dead);
  return Table->resources().vec();
}
