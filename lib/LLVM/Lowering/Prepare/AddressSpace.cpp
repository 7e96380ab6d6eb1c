// Places objects, and finds the one at an address.

#include "AddressSpace.h"
#include "Lowering/Common/Limits.h"
#include "Resource/Interface/BindingCall.h"

using namespace llvm;
using namespace dxilgen;

/// A pointer this close to an object still belongs to it.
static constexpr uint64_t Margin = 256;

static BindingCall *getBinding(Value *Root) {
  CallInst *Call = asResourcePointer(Root);
  return Call && !isTexelPointer(Call)
             ? dyn_cast<BindingCall>(stripCasts(Call->getArgOperand(0)))
             : nullptr;
}

AddressSpace::Key AddressSpace::identify(Value *Root) {
  if (BindingCall *Binding = getBinding(Root))
    return Key(Binding->value_op_begin(), Binding->value_op_end());
  if (!isa<AllocaInst, GlobalVariable>(Root))
    E.fail(DiagID::Address,
           "DXIL has no addresses, so only a pointer into a variable or a "
           "bound buffer can be kept in memory, turned into an integer or "
           "compared with one into another object");
  return {Root};
}

uint32_t AddressSpace::placeVariable(Value *Root) {
  // Any instruction may come to choose it.
  if (auto *Local = dyn_cast<AllocaInst>(Root))
    Local->moveBefore(Local->getParent()->begin());
  uint64_t Start = alignTo(
      End + Margin, std::max(Root->getPointerAlignment(E.DL), Align(Margin)));
  Type *Ty = getDeclaredType(Root);
  End = Start + Margin +
        (Ty->isSized() ? E.DL.getTypeAllocSize(Ty).getFixedValue() : 0);
  if (End > limits::AddressedBytes)
    E.fail(DiagID::Limit,
           "the variables whose addresses are used as numbers have too many "
           "bytes; the limit is " +
               Twine(limits::AddressedBytes));
  ByAddress[Start] = Root;
  return Start;
}

uint32_t AddressSpace::expose(Value *Root) {
  if (isa<ConstantData>(Root))
    return 0;
  Key Identity = identify(Root);
  if (getBinding(Root) && !all_of(Identity, IsaPred<Constant>))
    E.fail(DiagID::Address,
           getBinding(Root)->describe() +
               ": a pointer into a buffer that is chosen at run time cannot be "
               "kept in memory or turned into an integer");
  if (E.failed())
    return 0;
  auto [Entry, IsNew] = Addresses.try_emplace(Identity);
  if (IsNew && getBinding(Root))
    Buffers.push_back(Root);
  else if (IsNew)
    Entry->second = placeVariable(Root);
  return Entry->second;
}

void AddressSpace::placeBuffers() {
  if (Buffers.size() > limits::AddressedBuffers)
    return E.fail(DiagID::Limit,
                  "too many buffers have their addresses used as numbers; the "
                  "limit is " +
                      Twine(limits::AddressedBuffers));
  // Their sizes are unknown, so they share all that the variables cannot take.
  constexpr uint64_t Room = (1ULL << 32) - limits::AddressedBytes;
  for (auto [Number, Root] : enumerate(Buffers)) {
    uint32_t Start = limits::AddressedBytes + Margin +
                     alignDown(Number * Room / Buffers.size(), Margin);
    Addresses[identify(Root)] = Start;
    ByAddress[Start] = Root;
  }
}

uint64_t AddressSpace::getRank(Value *Root) {
  if (!getBinding(Root))
    return expose(Root);
  Key Identity = identify(Root);
  if (auto Found = Addresses.find(Identity); Found != Addresses.end())
    return Found->second;
  Identity[BindingCall::IndexOperand] = nullptr;
  return OtherRanks.try_emplace(Identity, (1ULL << 32) + OtherRanks.size())
      .first->second;
}

/// A pointer to the start of \p Root's object that is valid here.
Value *AddressSpace::getStart(Value *Root) {
  BindingCall *Binding = getBinding(Root);
  if (!Binding)
    return Root;
  Value *Handle = E.Insert(Binding->clone());
  return E.CreateIntrinsic(Root->getType(), Intrinsic::dx_resource_getpointer,
                           {Handle, E.getInt32(0)});
}

Value *AddressSpace::toPointer(Value *Integer, Type *Ty) {
  if (!E.grow(6 * ByAddress.size(), "making a pointer from an integer"))
    return PoisonValue::get(Ty);
  // Nothing is folded, since that would give constants that name no object.
  auto Add = [&](Value *Pointer, Value *Bytes) {
    return E.Insert(GetElementPtrInst::Create(E.getInt8Ty(), Pointer, Bytes));
  };
  Value *Number = E.CreateZExtOrTrunc(Integer, E.getInt32Ty());
  Value *Result = Add(Constant::getNullValue(Ty), Number);
  for (auto [Start, Root] : ByAddress) {
    auto *Local = dyn_cast<AllocaInst>(Root);
    if (Local && Local->getFunction() != E.GetInsertBlock()->getParent())
      continue;
    Value *Reached = E.CreateICmpUGE(Number, E.getInt32(Start - Margin));
    if (Reached == E.getFalse())
      break;
    Value *Base = getStart(Root);
    Value *Inside = E.CreateAddrSpaceCast(
        Add(Base, E.CreateSub(Number, E.getInt32(Start))), Ty);
    Result = Reached == E.getTrue() ? Inside
                                    : E.CreateSelect(Reached, Inside, Result);
  }
  return Result;
}
