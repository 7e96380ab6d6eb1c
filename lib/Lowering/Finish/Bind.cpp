// Gives the resources their registers, and creates the real handles.

#include "Finish.h"
#include "Lowering/Common/Address.h"
#include "Module/Marks.h"
#include "Resource/BindingCall.h"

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
  for (SmallVector<Value *> Work = Marked; !Work.empty();) {
    Value *V = Work.pop_back_val();
    for (Value *Next : V->users()) {
      if (auto *Store = dyn_cast<StoreInst>(Next))
        Next = getRoot(Store->getPointerOperand());
      else if (isa<AtomicRMWInst, AtomicCmpXchgInst>(Next))
        if (Value *Root = getRoot(cast<User>(Next)->getOperand(0));
            Dependent.insert(Root).second)
          Work.push_back(Root);
      if (Dependent.insert(Next).second && !isHandle(Next->getType()))
        Work.push_back(Next);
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

static Value *createFromBinding(OpEmitter &E, const Resource &R,
                                Value *Register, bool NonUniform) {
  StructType *BindTy = E.check(E.Ops.getResBindType());
  StructType *PropertiesTy = E.check(E.Ops.getResourcePropertiesType());
  if (E.failed())
    return nullptr;
  const ResourceBinding &B = R.Binding;
  Constant *Range = ConstantStruct::get(
      BindTy, E.getInt32(B.LowerBound), E.getInt32(B.getUpperBound()),
      E.getInt32(B.Space), E.getInt8(uint8_t(R.Type.Class)));
  Value *Handle = E.call(OpCode::CreateHandleFromBinding, nullptr,
                         {Range, Register, E.getInt1(NonUniform)});
  if (!Handle)
    return nullptr;
  auto [Basic, Detail] = R.getAnnotation();
  return E.call(OpCode::AnnotateHandle, nullptr,
                {Handle, ConstantStruct::get(PropertiesTy, E.getInt32(Basic),
                                             E.getInt32(Detail))});
}

/// Before shader model 6.6 a library names a resource by its symbol.
static Value *createForLibrary(OpEmitter &E, GlobalVariable *Symbol,
                               Value *Index, bool NonUniform) {
  Type *Ty = Symbol->getValueType();
  Value *Place = Symbol;
  if (Ty->isArrayTy()) {
    auto *GEP =
        E.Insert(GetElementPtrInst::Create(Ty, Symbol, {E.getInt32(0), Index}));
    if (NonUniform)
      Marks(E.getContext()).set(*GEP, Mark::NonUniform);
    Place = GEP;
    Ty = Ty->getArrayElementType();
  }
  return E.call(OpCode::CreateHandleForLib, Ty, E.CreateLoad(Ty, Place));
}

static Value *createHandle(OpEmitter &E, const Resource &R,
                           GlobalVariable *Symbol, Value *Index,
                           bool NonUniform) {
  if (isa<UndefValue>(Index))
    Index = E.getInt32(0);
  NonUniform &= !isa<Constant>(Index);
  if (E.Info.isLibrary() && !E.Info.hasModel(6))
    return createForLibrary(E, Symbol, Index, NonUniform);
  Value *Register =
      E.share(Instruction::Add, Index, E.getInt32(R.Binding.LowerBound));
  if (E.Info.hasModel(6))
    return createFromBinding(E, R, Register, NonUniform);
  return E.call(OpCode::CreateHandle, nullptr,
                {E.getInt8(uint8_t(R.Type.Class)), E.getInt32(R.Binding.ID),
                 Register, E.getInt1(NonUniform)});
}

std::vector<Resource> dxilgen::bindResources(OpEmitter &E,
                                             ResourceTypeMap &Types,
                                             ResourceRecords &Records) {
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
  Records = Table->createRecords(E.M);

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
    Value *Handle = createHandle(
        E, R, cast<GlobalVariable>(Records[R.Type.Class][R.Binding.ID].Symbol),
        Binding->getIndex(), NonUniform.contains(Binding));
    if (!Handle)
      return {};
    Dead.push_back(Binding);
    for (User *Cast : Binding->users()) {
      Cast->replaceAllUsesWith(Handle);
      Dead.push_back(cast<Instruction>(Cast));
    }
  }
  eraseAll(Dead);
  return Table->resources().vec();
}
