// Stands casts in for handles during lowering, and creates the real ones after.

#include "Handles.h"
#include "../Resource/BindingCall.h"
#include "Address.h"
#include "Steps.h"
#include "dxilgen/Resource/ResourceTable.h"

using namespace llvm;
using namespace dxilgen;

Value *dxilgen::stripCasts(Value *Handle) {
  while (isHandleCast(Handle))
    Handle = cast<CallInst>(Handle)->getArgOperand(0);
  return Handle;
}

std::string ResourceRef::describe() const {
  auto *Binding = dyn_cast<BindingCall>(stripCasts(Handle));
  return Binding ? Binding->describe() : "resource";
}

ResourceRef HandleCache::cast(CallInst &Binding) {
  Expected<const ResourceType &> Type = Types.get(Binding.getType());
  if (!Type) {
    E.fail(llvm::cast<BindingCall>(Binding).describe() + ": " +
           toString(Type.takeError()));
    return {};
  }
  if (unsigned Unit = E.Native16Bit ? 2 : 4; Type->Stride % Unit) {
    E.fail(llvm::cast<BindingCall>(Binding).describe() + ": its element has " +
           Twine(Type->Stride) + " bytes, which is no multiple of " +
           Twine(Unit) +
           (E.Native16Bit ? "" : "; pad it, or use native 16-bit types"));
    return {};
  }
  Function *&Cast = Casts[Binding.getType()];
  if (!Cast) {
    StructType *HandleTy = E.check(E.Ops.getHandleType());
    if (!HandleTy)
      return {};
    Cast = Intrinsic::getOrInsertDeclaration(
        &E.M, Intrinsic::dx_resource_casthandle, {HandleTy, Binding.getType()});
  }
  return {
      CallInst::Create(Cast, &Binding, "", std::next(Binding.getIterator())),
      &*Type};
}

ResourceRef HandleCache::get(Function *Create, ArrayRef<Value *> Args,
                             CallInst *Existing) {
  Values Key(Args);
  Key.push_back(Create);
  if (ResourceRef Known = ByBinding.lookup(Key))
    return Known;
  BasicBlock &Entry = E.GetInsertBlock()->getParent()->front();
  CallInst *Binding = Existing;
  if (!Binding || Binding->getParent() != &Entry)
    Binding = CallInst::Create(Create, Args, "",
                               E.GetInsertBlock() == &Entry
                                   ? E.GetInsertPoint()
                                   : Entry.getTerminator()->getIterator());
  return ByBinding[ArrayRef(Key).copy(Keys)] = cast(*Binding);
}

ResourceRef HandleCache::getFixed(BindingCall &Binding) {
  auto *Index = dyn_cast<ConstantInt>(Binding.getIndex());
  auto *Size = dyn_cast<ConstantInt>(Binding.getRangeSize());
  if (Index && Size && !Size->isZero() &&
      Index->getValue().uge(Size->getValue())) {
    E.failIfAlwaysReached(Binding.describe() + ": index " +
                          Twine(Index->getSExtValue()) +
                          " is outside its range");
    Binding.setArgOperand(BindingCall::IndexOperand, E.getInt32(0));
  }
  return get(Binding.getCalledFunction(), Values(Binding.args()), &Binding);
}

ResourceRef HandleCache::resolve(Value *Handle) {
  Value *Source = stripCasts(Handle);
  ResourceRef Result;
  if (auto *Binding = dyn_cast<BindingCall>(Source)) {
    if (all_of(Binding->args(), IsaPred<Constant>))
      Result = getFixed(*Binding);
    else
      Result = Source == Handle ? cast(*Binding) : get(Source);
  } else if (isa<CallInst>(Source) && isHandle(Source->getType()) &&
             Source->getType()->isStructTy()) {
    Result.Handle = Source;
  } else {
    E.fail(isa<UndefValue>(Source)
               ? "a handle is used, but it is never set to a resource"
               : "a handle comes from no binding call; an exported function "
                 "cannot take or return a resource");
  }
  if (!Result || Handle == Source ||
      Handle->getType() == Result.Handle->getType())
    return Result;

  Expected<const ResourceType &> Type = Types.get(Handle->getType());
  if (!Type)
    E.fail(Result.describe() + ": " + toString(Type.takeError()));
  else if (Result.Type && Result.Type != &*Type)
    E.fail(Result.describe() + ": its handle is cast to another resource type");
  else
    return {Result.Handle, &*Type};
  return {};
}

ResourceRef HandleCache::get(Value *Handle) {
  if (ResourceRef Known = ByValue.lookup(Handle))
    return Known;
  ResourceRef Result = resolve(Handle);
  return ByValue[Handle] = Result;
}

/// Removes the marks on non-uniform indices. Returns all that depends on one.
static DenseSet<Value *> takeNonUniform(Module &M) {
  DenseSet<Value *> Dependent;
  Function *Mark = Intrinsic::getDeclarationIfExists(
      &M, Intrinsic::dx_resource_nonuniformindex);
  if (!Mark)
    return Dependent;
  auto Marks = to_vector_of<Value *>(Mark->users());
  // A variable that is given such a value passes it on to all its loads.
  for (SmallVector<Value *> Work = Marks; !Work.empty();) {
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
  for (Value *V : Marks) {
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
      GEP->setMetadata(
          "dx.nonuniform",
          MDNode::get(E.getContext(), ConstantAsMetadata::get(E.getInt32(1))));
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
  if (E.S.isLibrary() && !E.S.hasModel(6))
    return createForLibrary(E, Symbol, Index, NonUniform);
  Value *Register =
      E.share(Instruction::Add, Index, E.getInt32(R.Binding.LowerBound));
  if (E.S.hasModel(6))
    return createFromBinding(E, R, Register, NonUniform);
  return E.call(OpCode::CreateHandle, nullptr,
                {E.getInt8(uint8_t(R.Type.Class)), E.getInt32(R.Binding.ID),
                 Register, E.getInt1(NonUniform)});
}

std::vector<Resource> dxilgen::lowerHandles(OpEmitter &E,
                                            ResourceTypeMap &Types) {
  E.ClearInsertionPoint();
  DenseSet<Value *> NonUniform = takeNonUniform(E.M);
  Expected<ResourceTable> Table =
      ResourceTable::analyze(E.M, Types, E.Ops.getTable());
  if (!Table) {
    E.fail(Table.takeError());
    return {};
  }
  std::vector<GlobalVariable *> Symbols = Table->emitMetadata(E.M);

  SmallVector<Instruction *> Dead;
  for (BindingCall *Binding : BindingCall::findAll(E.M)) {
    E.moveTo(Binding);
    if (!all_of(Binding->users(), isHandleCast)) {
      E.fail(Binding->describe() +
             ": its handle is used in a way that DXIL cannot express");
      return {};
    }
    const Resource &R = *Table->find(Binding);
    Value *Handle =
        createHandle(E, R, Symbols[&R - Table->resources().data()],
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
