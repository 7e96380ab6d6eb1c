// Takes handles out of memory, leaving phis and selects at most.
//
// Each place in a variable that can hold a handle is a slot. It becomes a
// variable of its own, and then a value. A run-time index selects among slots.

#include "Lowering/Memory/Chunks.h"
#include "Prepare.h"
#include "Resource/Interface/BindingCall.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace dxilgen;

namespace {

/// A variable, a byte offset in it, and the handle's type.
using Slot = std::tuple<Value *, int64_t, Type *>;
/// For slots of globals, the one binding that the module stores there, or null.
using InitialHandles = DenseMap<Slot, CallInst *>;

class SlotPromoter {
public:
  SlotPromoter(BitEmitter &E, Function &F, const InitialHandles &Initial)
      : E(E), F(F), Initial(Initial) {}

  void run(ArrayRef<Instruction *> Accesses) {
    // Slots that the declared type does not show are known by their accesses.
    for (Instruction *I : Accesses) {
      Address A = getAddress(getLoadStorePointerOperand(I), E.DL);
      if (A.Bytes.isConstant())
        Places[{A.Root, getLoadStoreType(I)}].insert(A.Bytes.getFixedPart());
    }
    for (Instruction *I : Accesses)
      if (!E.failed())
        rewrite(*I);
    if (E.failed())
      return;
    eraseAll(Accesses);
    E.ClearInsertionPoint();
    promoteToValues(F, to_vector(make_second_range(Variables)));
  }

private:
  AllocaInst *getVariable(const Slot &S) {
    AllocaInst *&Variable = Variables[S];
    if (Variable)
      return Variable;
    IRBuilder<> B(&F.front(), F.front().begin());
    Variable = B.CreateAlloca(std::get<Type *>(S));
    if (CallInst *Binding = Initial.lookup(S))
      B.CreateStore(B.Insert(Binding->clone()), Variable);
    return Variable;
  }

  SmallVector<int64_t> findCandidates(const Address &A, Type *Ty) {
    int64_t Fixed = A.Bytes.getFixedPart(), Step = A.Bytes.getStep(E.DL);
    if (!Step)
      return {Fixed};
    if (Listed.insert(A.Root).second) {
      MemoryShape Shape(E, getDeclaredType(A.Root));
      for (const Chunk &C : Shape.chunks())
        if (isHandle(C.Ty))
          Places[{A.Root, C.Ty}].insert(C.Offset);
    }
    return filter_to_vector(Places[{A.Root, Ty}], [&](int64_t Place) {
      return (Place - Fixed) % Step == 0;
    });
  }

  void rewrite(Instruction &I) {
    E.moveTo(&I);
    Type *Ty = getLoadStoreType(&I);
    Address A = getAddress(getLoadStorePointerOperand(&I), E.DL);
    SmallVector<int64_t> Candidates = findCandidates(A, Ty);
    if (!E.grow(4 * Candidates.size(), "indexing an array of handles"))
      return;
    Value *Bytes = A.Bytes.emit(E), *Loaded = nullptr;
    for (int64_t Place : Candidates) {
      AllocaInst *Variable = getVariable({A.Root, Place, Ty});
      Value *IsHere = Candidates.size() == 1
                          ? nullptr
                          : E.CreateICmpEQ(Bytes, E.getInt32(Place));
      if (isa<LoadInst>(I)) {
        Value *Held = E.CreateLoad(Ty, Variable);
        Loaded = Loaded ? E.CreateSelect(IsHere, Held, Loaded) : Held;
      } else {
        Value *New = I.getOperand(0);
        if (IsHere)
          New = E.CreateSelect(IsHere, New, E.CreateLoad(Ty, Variable));
        E.CreateStore(New, Variable);
      }
    }
    if (Loaded)
      I.replaceAllUsesWith(Loaded);
  }

  BitEmitter &E;
  Function &F;
  const InitialHandles &Initial;
  DenseMap<std::pair<Value *, Type *>, SmallSetVector<int64_t, 2>> Places;
  DenseSet<Value *> Listed;
  MapVector<Slot, AllocaInst *> Variables;
};

/// A library sets its resource globals in one function and reads them in
/// others.
void noteInitialHandle(Emitter &E, StoreInst &Store, InitialHandles &Initial) {
  Value *Handle = Store.getValueOperand();
  Address A = getAddress(Store.getPointerOperand(), E.DL);
  if (isa<UndefValue>(Handle) || !A.Bytes.isConstant())
    return;
  auto *Binding =
      isa<BindingCall, HeapCall>(Handle) ? cast<CallInst>(Handle) : nullptr;
  if (Binding && !all_of(Binding->args(), IsaPred<Constant>))
    Binding = nullptr;
  CallInst *&Known =
      Initial
          .try_emplace({A.Root, A.Bytes.getFixedPart(), Handle->getType()},
                       Binding)
          .first->second;
  if (Known &&
      !(Binding && equal(Known->operand_values(), Binding->operand_values())))
    Known = nullptr;
}

/// The handle type that a variable declares \p Bytes after \p Pointer, or null.
Type *findDeclaredHandle(Emitter &E, Value *Pointer, unsigned Bytes) {
  Type *Ty = getDeclaredType(getRoot(Pointer));
  if (!Ty || !Ty->isSized() || !E.Facts.holdsHandle(Ty))
    return nullptr;
  APInt Rest(32, (getAddress(Pointer, E.DL).Bytes + Bytes).getFixedPart(),
             /*isSigned=*/true);
  E.DL.getGEPIndicesForOffset(Ty, Rest);
  while (isCompound(Ty) && countElements(Ty))
    Ty = getElement(Ty, 0);
  return Rest.isZero() && isHandle(Ty) ? Ty : nullptr;
}

/// The optimiser copies a struct of one or two words as an integer, even if
/// they are handles.
void retypeCopy(Emitter &E, LoadInst &Load) {
  auto IsCopy = [&](User *U) {
    return isa<StoreInst>(U) && U->getOperand(0) == &Load;
  };
  if (Load.use_empty() || !all_of(Load.users(), IsCopy))
    return;
  SmallVector<Type *, 2> Words;
  for (unsigned At = 0; At != Load.getType()->getIntegerBitWidth() / 8;
       At += 4) {
    Type *Handle = findDeclaredHandle(E, Load.getPointerOperand(), At);
    Words.push_back(Handle ? Handle : E.getInt32Ty());
  }
  if (none_of(Words, isHandle))
    return;
  auto Stores = to_vector(map_range(Load.users(), CastTo<Instruction>));
  for (auto [I, Word] : enumerate(Words)) {
    E.moveTo(&Load);
    Value *Part = E.CreateLoad(
        Word, E.CreatePtrAdd(Load.getPointerOperand(), E.getInt32(4 * I)));
    for (Instruction *Store : Stores) {
      E.moveTo(Store);
      E.CreateStore(Part,
                    E.CreatePtrAdd(Store->getOperand(1), E.getInt32(4 * I)));
    }
  }
  E.ClearInsertionPoint();
  Stores.push_back(&Load);
  eraseAll(Stores);
}

} // namespace

void dxilgen::promoteHandles(BitEmitter &E, ArrayRef<Body> Bodies) {
  MapVector<Function *, SmallVector<Instruction *, 0>> GlobalAccesses;
  InitialHandles Initial;
  for (const Body &B : Bodies) {
    Function &F = *B.F;
    SmallVector<LoadInst *> Integers;
    for (Instruction &I : instructions(F))
      if (isa<LoadInst>(I) &&
          (I.getType()->isIntegerTy(32) || I.getType()->isIntegerTy(64)))
        Integers.push_back(cast<LoadInst>(&I));
    for (LoadInst *Load : Integers)
      retypeCopy(E, *Load);
    SmallVector<Instruction *> LocalAccesses;
    for (Instruction &I : instructions(F)) {
      if (!isa<LoadInst, StoreInst>(I) || !isHandle(getLoadStoreType(&I)))
        continue;
      Value *Root = getRoot(getLoadStorePointerOperand(&I));
      auto *Global = dyn_cast<GlobalVariable>(Root);
      if (isa<AllocaInst>(Root)) {
        LocalAccesses.push_back(&I);
      } else if (Global && Global->getValueType()->isSized() &&
                 Global->getAddressSpace() == 0) {
        GlobalAccesses[&F].push_back(&I);
      } else {
        E.moveTo(&I);
        return E.fail(
            DiagID::Handle,
            "a handle can be kept only in a local or static variable, "
            "not in shared memory, a buffer or an exported "
            "function's argument");
      }
    }
    if (!LocalAccesses.empty())
      SlotPromoter(E, F, Initial).run(LocalAccesses);
  }

  for (auto &[F, Accesses] : GlobalAccesses)
    for (Instruction *I : Accesses)
      if (auto *Store = dyn_cast<StoreInst>(I))
        noteInitialHandle(E, *Store, Initial);
  for (auto &[F, Accesses] : GlobalAccesses)
    SlotPromoter(E, *F, Initial).run(Accesses);
}
