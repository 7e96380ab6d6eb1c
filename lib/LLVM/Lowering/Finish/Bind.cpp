// Gives the resources their registers, and creates the real handles.

#include "Bridge/Interface/Marks.h"
#include "Finish.h"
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

static Value *annotate(OpEmitter &E, const Resource &R, Value *Handle) {
  auto [Basic, Detail] = R.getAnnotation();
  Constant *Properties = E.check(E.Ops.getResProps(Basic, Detail));
  return E.failed()
             ? nullptr
             : E.call(OpCode::AnnotateHandle, nullptr, {Handle, Properties});
}

static Value *createFromBinding(OpEmitter &E, const Resource &R,
                                Value *Register, bool NonUniform) {
  const ResourceBinding &B = R.Binding;
  Constant *Range = E.check(
      E.Ops.getResBind(B.LowerBound, B.getUpperBound(), B.Space, R.Type.Class));
  return Range ? E.call(OpCode::CreateHandleFromBinding, nullptr,
                        {Range, Register, E.getInt1(NonUniform)})
               : nullptr;
}

/// From shader model 6.6 a library's symbols hold handles.
static void makeHandleSymbol(OpEmitter &E, ModuleInfo &Info,
                             ResourceRecord &R) {
  Type *Ty = E.check(E.Ops.getHandleType());
  if (!Ty)
    return;
  GlobalVariable *Old = Info.getSymbol(R);
  Type *Declared = Old->getValueType();
  if (Declared->isArrayTy())
    Ty = ArrayType::get(Ty, Declared->getArrayNumElements());
  auto *New = new GlobalVariable(E.M, Ty, /*isConstant=*/true,
                                 GlobalValue::ExternalLinkage, nullptr);
  New->takeName(Old);
  Old->eraseFromParent();
  R.Symbol = Info.refer(*New, Declared);
}

/// A library names a resource by its symbol.
static Value *createForLibrary(OpEmitter &E, GlobalVariable *Symbol,
                               Value *Index, bool NonUniform) {
  Type *Ty = Symbol->getValueType();
  Value *Place = Symbol;
  if (Ty->isArrayTy()) {
    // A constant index gives a constant, as in DXC's code. The validator would
    // hold an instruction to the length of an unbounded array, which is 0.
    Place = E.CreateGEP(Ty, Symbol, {E.getInt32(0), Index});
    if (NonUniform)
      Marks(E.getContext()).set(*cast<Instruction>(Place), Mark::NonUniform);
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
  if (E.Info.isLibrary()) {
    Value *Handle = createForLibrary(E, Symbol, Index, NonUniform);
    return E.Info.hasModel(6) ? annotate(E, R, Handle) : Handle;
  }
  Value *Register =
      E.share(Instruction::Add, Index, E.getInt32(R.Binding.LowerBound));
  if (E.Info.hasModel(6))
    return annotate(E, R, createFromBinding(E, R, Register, NonUniform));
  return E.call(OpCode::CreateHandle, nullptr,
                {E.getInt8(uint8_t(R.Type.Class)), E.getInt32(R.Binding.ID),
                 Register, E.getInt1(NonUniform)});
}

std::vector<Resource> dxilgen::bindResources(OpEmitter &E,
                                             ResourceTypeMap &Types,
                                             ModuleInfo &Info,
                                             const StatedShader &Stated) {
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
    auto Given = Stated.Resources.find(R.Name);
    if (Given == Stated.Resources.end())
      continue;
    R.Type.Component = Given->second.Component.value_or(R.Type.Component);
    R.Symbol = Given->second.Symbol;
    R.GloballyCoherent = Given->second.GloballyCoherent;
    R.ReorderCoherent = Given->second.ReorderCoherent;
    if (Given->second.HasCounter && R.Counter == CounterUse::None)
      R.Counter = CounterUse::Increment;
  }
  Table->createRecords(E.M, Info);
  if (E.Info.isLibrary() && E.Info.hasModel(6))
    for (ResourceRecord &R : Info.Resources.all())
      makeHandleSymbol(E, Info, R);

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
      if (!Handle)
        Handle = createHandle(
            E, R, Info.getSymbol(Info.Resources[R.Type.Class][R.Binding.ID]),
            Binding->getIndex(), NonUniform.contains(Binding));
      if (!Handle)
        return {};
      Cast->replaceAllUsesWith(Handle);
    }
  }
  eraseAll(Dead);
  return Table->resources().vec();
}
