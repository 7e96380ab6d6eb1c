// Local, shared and global memory.

#include "State.h"

namespace dxilgen::build {

static code::Instruction getAccess(const State &S, InstKind Kind, TypeId T) {
  code::Instruction New(Kind, {});
  unsigned Width =
      T ? S.M.Types[S.M.Types.scalar(S.M.Types.stripArrays(T))].width() : 0;
  // The codes of 8, 2 and 4 bytes.
  New.Align.Code = Width == 64 ? 4 : Width == 16 ? 2 : 3;
  return New;
}

TypedValue State::load(TypedValue Pointer) {
  return infer(getAccess(*this, InstKind::Load, M.Types.pointee(Pointer.Type)),
               {Pointer});
}

static TypedValue addLocal(State &S, TypeId T) {
  code::Instruction New = getAccess(S, InstKind::Alloca, T);
  New.Type = S.M.Types.getPointer(T);
  S.IsInPrologue = true;
  TypedValue Pointer = S.append(New, {S.number(1)});
  S.IsInPrologue = false;
  return Pointer;
}

TypedValue addGlobal(State &S, code::Variable New, TypeId T,
                     uint32_t AddressSpace) {
  New.Type = S.M.Types.getPointer(T, AddressSpace);
  New.Align = getAccess(S, InstKind::Load, T).Align;
  if (S.fail(checkFunctionName(New.Name, S.Globals.contains(New.Name))))
    return S.undef(New.Type);
  return {S.Globals[New.Name] = S.M.Variables.add(New), New.Type};
}

Value Builder::local(Type T) {
  State &S = *Self;
  S.beginCode("local");
  return S.give(addLocal(S, S.getData(T)));
}

static TypedValue defineGlobal(State &S, std::string_view Name, TypeId T,
                               uint32_t AddressSpace, code::Value Contents,
                               bool IsConstant, Scope Seen) {
  code::Variable New;
  New.Name = Name;
  New.Link = getLinkage(S, Seen);
  New.IsConstant = IsConstant;
  New.Initializer =
      Seen == Scope::Imported || Contents ? Contents : S.undef(T).V;
  return addGlobal(S, New, T, AddressSpace);
}

Value Builder::global(std::string_view Name, Type T, uint32_t AddressSpace,
                      Value Contents, bool IsConstant, Scope Seen) {
  State &S = *Self;
  S.begin("global");
  TypeId Own = S.getData(T);
  code::Value First = Contents ? S.expect("the contents", Contents, Own, 1)[0].V
                               : code::Value();
  if (First && (!code::Module::isConstant(First) || Seen == Scope::Imported))
    S.fail(
        "the contents must be a constant, and an imported variable has none");
  checkAddressSpace(S, AddressSpace);
  return S.give(
      defineGlobal(S, Name, Own, AddressSpace, First, IsConstant, Seen));
}

static TypeId getItemArray(State &S, DataType Item, uint32_t Count) {
  if (!Count || Item.Component == spec::ComponentType::I1)
    S.fail("an array needs one item at least, and keeps bools as integers");
  return S.M.Types.getArray(S.getScalar(Item), uint64_t(Count) * Item.Count);
}

Value Builder::localArray(DataType Item, uint32_t Count) {
  State &S = *Self;
  S.beginCode("localArray");
  return S.give({addLocal(S, getItemArray(S, Item, Count))}, Item.Count);
}

Value Builder::groupShared(std::string_view Name, DataType Item,
                           uint32_t Count) {
  State &S = *Self;
  S.begin("groupShared");
  TypeId T = getItemArray(S, Item, Count);
  return S.give({defineGlobal(S, Name, T, spec::kTGSMAddrSpace, {},
                              /*IsConstant=*/false, Scope::Internal)},
                Item.Count);
}

static Lanes findItem(State &S, Value Array, Value Index) {
  TypedValue Base = S.getOne(Array), Position = S.getIndex("the index", Index);
  uint32_t Count = S.Failed ? 0 : S.Values[Array.Id - FirstId].ItemLanes;
  if (!Count) {
    S.fail("it takes an array from localArray() or groupShared()");
    return {Base};
  }
  uint64_t Items = S.M.Types[S.M.Types.pointee(Base.Type)].Number / Count;
  if (std::optional<uint32_t> Known = S.M.findWord(Position.V); Known >= Items)
    S.fail("the index must be below {0}", Items);
  TypedValue First = S.offset(S.number(0), Position, Count);
  Lanes Pointers;
  for (uint32_t Lane = 0; Lane != Count; ++Lane)
    Pointers.push_back(
        S.address(Base, {S.number(0), S.offset(First, S.number(Lane))}));
  return Pointers;
}

static Value loadAll(State &S, Lanes Pointers) {
  for (TypedValue &Each : Pointers)
    Each = S.load(Each);
  return S.give(Pointers);
}

static void storeAll(State &S, const Lanes &Pointers, Value V) {
  Lanes Given = S.get(V);
  if (Given.size() != Pointers.size())
    S.fail("the place has {0} lanes, and the value {1}", Pointers.size(),
           Given.size());
  for (size_t I = 0; !S.Failed && I != Given.size(); ++I)
    S.infer(getAccess(S, InstKind::Store, Given[I].Type),
            {Given[I], Pointers[I]});
}

Value Builder::itemAddress(Value Array, Value Index) {
  Self->beginCode("itemAddress");
  return Self->give(findItem(*Self, Array, Index));
}

Value Builder::loadItem(Value Array, Value Index) {
  Self->beginCode("loadItem");
  return loadAll(*Self, findItem(*Self, Array, Index));
}

void Builder::storeItem(Value Array, Value Index, Value V) {
  Self->beginCode("storeItem");
  storeAll(*Self, findItem(*Self, Array, Index), V);
}

Value Builder::address(Value Pointer, Span<Value> Indices) {
  State &S = *Self;
  S.beginCode("address");
  TypedValue Base = S.getOne(Pointer);
  Lanes Steps;
  for (Value Index : Indices)
    Steps.push_back(S.getOne(Index));
  return S.give(S.address(Base, Steps));
}

Value Builder::load(Value Pointer) {
  Self->beginCode("load");
  return loadAll(*Self, Self->get(Pointer));
}

void Builder::store(Value Pointer, Value V) {
  Self->beginCode("store");
  storeAll(*Self, Self->get(Pointer), V);
}

Value Builder::atomic(AtomicOp Op, Value Pointer, Value V) {
  State &S = *Self;
  if (S.beginCode("atomic") && Op > AtomicOp::UMin)
    S.fail("there is no atomic operation {0}", unsigned(Op));
  code::Instruction New(InstKind::AtomicRMW, {});
  New.Update = Op;
  New.Order = code::Ordering::SequentiallyConsistent;
  return forEachLane(S, {Pointer, V},
                     [&](Span<TypedValue> Own) { return S.infer(New, Own); });
}

} // namespace dxilgen::build
