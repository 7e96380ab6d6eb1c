// Finds a module's resources from its binding calls.

#include "dxilgen/Resource/ResourceTable.h"
#include "BindingCall.h"
#include "Registers.h"
#include "dxilgen/IR/OpViews.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/IR/Module.h"
#include <map>

using namespace llvm;
using namespace dxilgen;

namespace {

struct Declaration {
  Resource R;
  /// For an implicit binding, its place in the order of assignment.
  std::optional<uint32_t> Order;
  /// Its place in the order of discovery.
  unsigned Number;
  const BindingCall *First;
};

/// \p At is the call that the error is about: a binding or a use of one.
Error failAt(const CallInst &At, const BindingCall &Binding, DiagID Kind,
             const Twine &Cause) {
  return diagnose(At, Kind, Binding.describe() + ": " + Cause);
}

Error noteCounter(Resource &R, const BindingCall &Binding, const CallInst &At,
                  Value *Step) {
  auto *Constant = dyn_cast<ConstantInt>(Step);
  if (!Constant || !(Constant->isOne() || Constant->isMinusOne()))
    return failAt(At, Binding, DiagID::Counter,
                  "a counter must change by the constant 1 or -1");
  if (R.Type.Kind != dxil::ResourceKind::StructuredBuffer ||
      R.Type.Class != dxil::ResourceClass::UAV)
    return failAt(At, Binding, DiagID::Counter,
                  "only a writable structured buffer has a counter");
  CounterUse Use =
      Constant->isOne() ? CounterUse::Increment : CounterUse::Decrement;
  if (R.Counter != CounterUse::None && R.Counter != Use)
    return failAt(At, Binding, DiagID::Counter,
                  "its counter is both incremented and decremented");
  R.Counter = Use;
  return Error::success();
}

Error failToWrite(const BindingCall &Binding, const CallInst &At) {
  return failAt(At, Binding, DiagID::ReadOnly,
                "it is read-only, but the shader writes to it");
}

Error noteOperation(Resource &R, const BindingCall &Binding,
                    const Value *Handle, const ConstView<OperationView> &Op) {
  for (auto [I, Info] : enumerate(Op.property().Operands)) {
    if (Op.operand(I) != Handle || Info.Access < ResourceAccess::Write)
      continue;
    if (Value *Step = Op.findOperand(OperandRole::CounterStep))
      return noteCounter(R, Binding, *Op.call(), Step);
    if (R.Type.Class != dxil::ResourceClass::UAV)
      return failToWrite(Binding, *Op.call());
    R.Has64BitAtomics |= Info.Access == ResourceAccess::Atomic &&
                         Op.call()->getType()->isIntegerTy(64);
  }
  return Error::success();
}

Error noteUses(Resource &R, const BindingCall &Binding,
               const OperationTable &Table) {
  SmallVector<const Value *, 4> Handles{&Binding};
  while (!Handles.empty()) {
    const Value *Handle = Handles.pop_back_val();
    for (const User *U : Handle->users()) {
      auto *Call = dyn_cast<CallInst>(U);
      if (!Call)
        continue;
      switch (Call->getIntrinsicID()) {
      case Intrinsic::dx_resource_casthandle:
        Handles.push_back(Call);
        break;
      case Intrinsic::dx_resource_store_typedbuffer:
      case Intrinsic::dx_resource_store_rawbuffer:
        if (R.Type.Class != dxil::ResourceClass::UAV)
          return failToWrite(Binding, *Call);
        break;
      case Intrinsic::dx_resource_updatecounter:
        if (Error E = noteCounter(R, Binding, *Call,
                                  Call->getArgOperand(Call->arg_size() - 1)))
          return E;
        break;
      default:
        if (auto Op = OperationView::match(*Call, Table))
          if (Error E = noteOperation(R, Binding, Handle, *Op))
            return E;
      }
    }
  }
  return Error::success();
}

class Collector {
public:
  Collector(ResourceTypeMap &Types, const OperationTable &Operations)
      : Types(Types), Operations(Operations) {}

  /// Returns the number of the resource that \p Call names.
  Expected<unsigned> add(const BindingCall &Call) {
    Expected<const ResourceType &> Type = Types.get(Call.getType());
    if (!Type)
      return locate(Type.takeError(), Call, Call.describe() + ": ");
    auto *Space = dyn_cast<ConstantInt>(Call.getSpace());
    auto *Position = dyn_cast<ConstantInt>(Call.getPosition());
    auto *Size = dyn_cast<ConstantInt>(Call.getRangeSize());
    if (!Space || !Position || !Size)
      return failAt(Call, Call, DiagID::Binding,
                    "the space, register and range size of a binding "
                    "must be constants");
    if (!isa<Constant>(Call.getNameOperand()))
      return failAt(Call, Call, DiagID::Binding,
                    "its name must be a constant string or null");
    if (Size->isZero())
      return failAt(Call, Call, DiagID::Binding,
                    "its range is empty; an unbounded one has size -1");
    if (!Call.isImplicit() && !Size->isMinusOne() &&
        Position->getZExtValue() + Size->getZExtValue() - 1 > UINT32_MAX)
      return failAt(Call, Call, DiagID::Binding,
                    "its range of " + Twine(Size->getZExtValue()) +
                        " runs past the last register");
    auto *Index = dyn_cast<ConstantInt>(Call.getIndex());
    if (Index && Index->getValue().uge(Size->getValue()))
      return failAt(Call, Call, DiagID::OutOfBounds,
                    "index " + Twine(Index->getSExtValue()) +
                        " is outside its range");

    StringRef Name = Call.getResourceName();
    auto [Entry, IsNew] = Numbers.try_emplace(
        {Call.getCalledFunction(), Space, Position, Size, Name}, All.size());
    if (IsNew) {
      Declaration D{
          {Name.str(), *Type, {}}, std::nullopt, Entry->second, &Call};
      D.R.Binding.Space = Space->getZExtValue();
      D.R.Binding.Size = Size->getZExtValue();
      if (Call.isImplicit())
        D.Order = Position->getZExtValue();
      else
        D.R.Binding.LowerBound = Position->getZExtValue();
      All.push_back(std::move(D));
    }
    if (Error E = noteUses(All[Entry->second].R, Call, Operations))
      return E;
    return Entry->second;
  }

  std::vector<Declaration> All;

private:
  ResourceTypeMap &Types;
  const OperationTable &Operations;
  DenseMap<std::tuple<Value *, Value *, Value *, Value *, StringRef>, unsigned>
      Numbers;
};

Error bindAll(ArrayRef<Declaration *> InOrder) {
  struct RegisterSpace {
    std::vector<Resource *> Explicit, Implicit;
  };
  std::map<std::pair<dxil::ResourceClass, uint32_t>, RegisterSpace> Spaces;
  for (Declaration *D : InOrder) {
    RegisterSpace &S = Spaces[{D->R.Type.Class, D->R.Binding.Space}];
    (D->Order ? S.Implicit : S.Explicit).push_back(&D->R);
  }
  auto Fail = [&](const Resource &R, const Twine &Cause) {
    const Declaration *D =
        *find_if(InOrder, [&](Declaration *Each) { return &Each->R == &R; });
    return diagnose(*D->First, DiagID::Binding, Cause);
  };
  for (auto &[Key, S] : Spaces)
    if (Error E = assignRegisters(S.Explicit, S.Implicit, Fail))
      return E;
  return Error::success();
}

} // namespace

Expected<ResourceTable> ResourceTable::analyze(Module &M,
                                               ResourceTypeMap &Types) {
  return analyze(M, Types, OperationTable());
}

Expected<ResourceTable>
ResourceTable::analyze(Module &M, ResourceTypeMap &Types,
                       const OperationTable &Operations) {
  ResourceTable Table;
  Collector Found(Types, Operations);
  for (BindingCall *Call : BindingCall::findAll(M))
    if (Error E = Found.add(*Call).moveInto(Table.Calls[Call]))
      return E;

  auto Sorted = to_vector(make_pointer_range(Found.All));
  sort(Sorted, [](auto *A, auto *B) {
    return std::tie(A->Order, A->Number) < std::tie(B->Order, B->Number);
  });
  if (Error E = bindAll(Sorted))
    return E;
  auto Key = [](const Declaration *D) {
    return std::tie(D->R.Type.Class, D->R.Binding.Space,
                    D->R.Binding.LowerBound);
  };
  sort(Sorted, [&](auto *A, auto *B) { return Key(A) < Key(B); });

  std::vector<unsigned> Places(Sorted.size());
  uint32_t NextID[4] = {};
  Table.Resources.reserve(Sorted.size());
  for (Declaration *D : Sorted) {
    Places[D->Number] = Table.Resources.size();
    D->R.Binding.ID = NextID[unsigned(D->R.Type.Class)]++;
    Table.Resources.push_back(std::move(D->R));
  }
  for (auto &Entry : Table.Calls)
    Entry.second = Places[Entry.second];
  return Table;
}

const Resource *ResourceTable::find(const CallInst *Binding) const {
  auto Entry = Calls.find(Binding);
  return Entry == Calls.end() ? nullptr : &Resources[Entry->second];
}
