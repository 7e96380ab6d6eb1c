// Finds a module's resources from its binding calls.

#include "dxilgen/Resource/ResourceTable.h"
#include "Resource/Interface/BindingCall.h"
#include "Resource/Interface/Uses.h"
#include "dxilgen/Core/Module/Registers.h"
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
  /// See ResourceUses.
  bool Filters = false;
};

/// \p At is the call that the error is about: a binding or a use of one.
Error failAt(const CallInst &At, const BindingCall &Binding, DiagID Kind,
             const Twine &Cause) {
  return diagnose(At, Kind, Binding.describe() + ": " + Cause);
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
    // clang 23 gives an unbounded range the size 0, and clang 22 gives -1.
    if (Size->isZero())
      Size = ConstantInt::get(Call.getContext(),
                              APInt::getAllOnes(Size->getBitWidth()));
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
    Declaration &D = All[Entry->second];
    ResourceUses Uses(D.R, Call, Operations, D.Filters);
    if (Error E = Uses.noteAll())
      return E;
    D.Filters = Uses.Filters;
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
  std::vector<RegisterRequest> Requests;
  for (Declaration *D : InOrder)
    Requests.push_back(
        {D->R.Name, D->R.Type.Class, &D->R.Binding, bool(D->Order)});
  size_t Culprit = 0;
  if (code::Fault E = assignRegisters(Requests, &Culprit))
    return diagnose(*InOrder[Culprit]->First, E->Kind, E->Message);
  return Error::success();
}

} // namespace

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
