// Stands casts in for handles until the resources are bound.

#include "Handles.h"
#include "Packing.h"
#include "Resource/Interface/BindingCall.h"

using namespace llvm;
using namespace dxilgen;

std::string ResourceRef::describe() const {
  return describeHandle(stripCasts(Handle));
}

Error HandleCache::checkElement(const ResourceType &Type) const {
  if (Type.Kind == spec::ResourceKind::StructuredBuffer && !TrustOffsets)
    if (Error Fault = checkElementPacking(Type.Element, E.DL))
      return Fault;
  unsigned Unit = E.Native16Bit ? 2 : 4;
  if (Type.Stride % Unit == 0)
    return Error::success();
  return diagnose(
      DiagID::ResourceType,
      "its element has " + Twine(Type.Stride) +
          " bytes, which is no multiple of " + Twine(Unit) +
          (E.Native16Bit ? "" : "; pad it, or use native 16-bit types"));
}

ResourceRef HandleCache::cast(CallInst &Binding) {
  Expected<const ResourceType &> Type = Types.get(Binding.getType());
  if (!Type) {
    E.fail(Type.takeError(), describeHandle(&Binding) + ": ");
    return {};
  }
  Function *&Cast = Casts[Binding.getType()];
  if (!Cast) {
    if (Error Fault = checkElement(*Type)) {
      E.fail(std::move(Fault), describeHandle(&Binding) + ": ");
      return {};
    }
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
    E.failIfAlwaysReached(DiagID::OutOfBounds,
                          Binding.describe() + ": index " +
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
  } else if (auto *Heap = dyn_cast<HeapCall>(Source)) {
    Result = Source == Handle ? cast(*Heap) : get(Source);
  } else if (isa<CallInst>(Source) && isHandle(Source->getType()) &&
             Source->getType()->isStructTy()) {
    Result.Handle = Source;
  } else {
    E.fail(DiagID::Handle,
           isa<UndefValue>(Source)
               ? "a handle is used, but it is never set to a resource"
               : "a handle comes from no binding call; an exported function "
                 "cannot take or return a resource");
  }
  if (!Result || Handle == Source ||
      Handle->getType() == Result.Handle->getType())
    return Result;

  Expected<const ResourceType &> Type = Types.get(Handle->getType());
  if (!Type)
    E.fail(Type.takeError(), Result.describe() + ": ");
  else if (Result.Type && Result.Type != &*Type)
    E.fail(DiagID::Handle,
           Result.describe() + ": its handle is cast to another resource type");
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

ResourceRef HandleCache::getTyped(Value *Handle) {
  ResourceRef R = get(Handle);
  if (R && !R.Type)
    E.fail(DiagID::Handle,
           "an llvm.dx.resource intrinsic needs a handle of a resource type, "
           "not " +
               toText(Handle->getType()));
  return E.failed() ? ResourceRef() : R;
}
