// Splits a variable whose addresses are all constant, wherever an access begins
// or ends, into variables that are only loaded and stored whole.
//
// LLVM's SROA would do, but takes the number of variables times that of blocks.

#include "Lowering/Common/DebugRecords.h"
#include "Lowering/Common/Lanes.h"
#include "Lowering/Common/Limits.h"
#include "Prepare.h"
#include <map>

using namespace llvm;
using namespace dxilgen;

namespace {

class Splitter {
public:
  explicit Splitter(BitEmitter &E) : E(E), L(E) {}

  /// False if the address of \p Local is computed at run time, or is kept.
  bool findAccesses(AllocaInst &Local) {
    SmallVector<Place> Worklist{{&Local, 0}};
    while (!Worklist.empty()) {
      auto [Pointer, At] = Worklist.pop_back_val();
      Dead.push_back(Pointer);
      if (Pointer->isUsedByMetadata())
        Described.push_back({Pointer, At});
      for (Use &U : Pointer->uses()) {
        auto *I = cast<Instruction>(U.getUser());
        APInt Bytes(E.DL.getIndexTypeSizeInBits(Pointer->getType()), 0);
        auto *GEP = dyn_cast<GetElementPtrInst>(I);
        if (GEP && GEP->getType()->isPointerTy() &&
            GEP->accumulateConstantOffset(E.DL, Bytes))
          Worklist.push_back({I, int32_t(At + Bytes.getZExtValue())});
        else if (isa<LoadInst>(I) || (isa<StoreInst>(I) && U.getOperandNo()))
          Accesses.push_back({I, At});
        else
          return false;
      }
    }
    return true;
  }

  /// False if something that is no number would be cut, or read as one.
  bool choosePieces() {
    for (auto [I, At] : Accesses) {
      Type *Ty = getLoadStoreType(I);
      uint64_t Count = E.Facts.countLanes(Ty);
      E.moveTo(I);
      if (!Count && !hasFields(Ty))
        return false;
      if (Count > 4 && !E.grow(2 * Count, "splitting variables"))
        return false;
      addFields(Ty, At);
    }
    for (const Field &F : Fields)
      Pieces.insert({{F.Start, {}}, {F.End, {}}});
    for (size_t I = 0, N = Fields.size(); I != N; ++I)
      if (isCut(Fields[I]))
        addLanes(Fields[I]);

    for (const Field &F : Fields)
      for (auto P = Pieces.find(F.Start); P->first != F.End; ++P) {
        Type *&Ty = P->second.Ty;
        P->second.IsUsed = true;
        // An i1 could not keep the other bits of its byte.
        if (!isCut(F) && (!Ty || !E.DL.typeSizeEqualsStoreSize(Ty)))
          Ty = F.Ty;
      }
    return all_of(Fields, [&](const Field &F) { return settle(F); });
  }

  void rewrite(Function &F, SmallVectorImpl<AllocaInst *> &Made) {
    for (Piece &P : make_second_range(Pieces))
      if (P.IsUsed)
        Made.push_back(P.Variable =
                           new AllocaInst(P.Ty, 0, "", F.front().begin()));
    for (auto [Address, At] : Described)
      for (auto &[Start, P] : Pieces)
        if (P.IsUsed)
          declarePiece(*Address, Start - At, *P.Variable);
    for (auto [I, At] : Accesses) {
      E.moveTo(I);
      if (isa<LoadInst>(I))
        I->replaceAllUsesWith(load(I->getType(), At));
      else
        store(I->getOperand(0), At);
      Dead.push_back(I);
    }
    E.ClearInsertionPoint();
    eraseAll(Dead);
  }

private:
  struct Place {
    Instruction *I;
    int64_t At;
  };
  /// A scalar or vector that is accessed.
  struct Field {
    int64_t Start, End;
    Type *Ty;
  };
  /// Reaches from its key to the next.
  struct Piece {
    Type *Ty = nullptr;
    bool IsUsed = false;
    AllocaInst *Variable = nullptr;
  };

  /// Calls \p Visit with the index, type and place of each part of \p Ty.
  void forEachPart(Type *Ty, int64_t At,
                   function_ref<void(unsigned, Type *, int64_t)> Visit) {
    auto *Struct = dyn_cast<StructType>(Ty);
    for (uint64_t I = 0, N = countElements(Ty); I != N; ++I) {
      Type *Part = getElement(Ty, I);
      if (!E.Facts.countLanes(Part))
        continue;
      uint64_t Inner = Struct
                           ? E.DL.getStructLayout(Struct)->getElementOffset(I)
                           : I * E.DL.getTypeAllocSize(Part);
      Visit(I, Part, At + Inner);
    }
  }

  static bool hasFields(Type *Ty) {
    return isCompound(Ty) && !Ty->isVectorTy();
  }
  Field getField(Type *Ty, int64_t At) const {
    return {At, At + int64_t(E.DL.getTypeStoreSize(Ty)), Ty};
  }
  bool isCut(const Field &F) const {
    return Pieces.upper_bound(F.Start)->first != F.End;
  }
  bool isWhole(const Field &F) const {
    return !isCut(F) && Pieces.at(F.Start).Ty == F.Ty;
  }

  void addFields(Type *Ty, int64_t At) {
    if (!hasFields(Ty))
      return Fields.push_back(getField(Ty, At));
    forEachPart(Ty, At, [&](unsigned, Type *Part, int64_t Place) {
      addFields(Part, Place);
    });
  }

  /// So that the pieces of a vector are its lanes, and have their type.
  void addLanes(Field Vector) {
    Type *Lane = Vector.Ty->getScalarType();
    if (Lane == Vector.Ty || !E.DL.typeSizeEqualsStoreSize(Lane))
      return;
    for (int64_t At = Vector.Start; At != Vector.End; At = Fields.back().End) {
      Fields.push_back(getField(Lane, At));
      Pieces.try_emplace(At);
    }
  }

  /// Makes the pieces of \p F able to hold all of its bits.
  bool settle(const Field &F) {
    if (isWhole(F))
      return true;
    for (auto P = Pieces.find(F.Start); P->first != F.End; ++P) {
      Type *&Ty = P->second.Ty;
      if (!Ty || !E.DL.typeSizeEqualsStoreSize(Ty))
        Ty = E.getIntNTy(8 * (std::next(P)->first - P->first));
      if (!E.Facts.isPlain(Ty))
        return false;
    }
    return E.Facts.isPlain(F.Ty);
  }

  SmallVector<AllocaInst *> getVariables(const Field &F) const {
    SmallVector<AllocaInst *> Result;
    for (auto P = Pieces.find(F.Start); P->first != F.End; ++P)
      Result.push_back(P->second.Variable);
    return Result;
  }

  /// The bits of \p From as values of the types \p To.
  Values regroup(ArrayRef<Value *> From, ArrayRef<Type *> To) {
    if (From.size() == 1 && To.size() == 1 && From[0]->getType() == To[0])
      return Values(From);
    Values Scalars, Result;
    for (Value *V : From)
      L.disassemble(V, Scalars);
    SmallVector<Type *> Types;
    for (Type *Ty : To)
      E.Facts.appendLaneTypes(Ty, Types);
    Scalars = E.recast(Scalars, Types);
    ArrayRef<Value *> Rest = Scalars;
    for (Type *Ty : To)
      Result.push_back(L.assemble(Ty, Rest));
    return Result;
  }

  Value *load(Type *Ty, int64_t At) {
    if (hasFields(Ty)) {
      Value *Whole = PoisonValue::get(Ty);
      forEachPart(Ty, At, [&](unsigned Index, Type *Part, int64_t Place) {
        Whole = E.CreateInsertValue(Whole, load(Part, Place), Index);
      });
      return Whole;
    }
    Values Held;
    for (AllocaInst *Variable : getVariables(getField(Ty, At)))
      Held.push_back(E.CreateLoad(Variable->getAllocatedType(), Variable));
    return regroup(Held, Ty)[0];
  }

  void store(Value *V, int64_t At) {
    if (hasFields(V->getType()))
      return forEachPart(V->getType(), At,
                         [&](unsigned Index, Type *, int64_t Place) {
                           store(E.CreateExtractValue(V, Index), Place);
                         });
    auto Variables = getVariables(getField(V->getType(), At));
    SmallVector<Type *> Types;
    for (AllocaInst *Variable : Variables)
      Types.push_back(Variable->getAllocatedType());
    for (auto [Part, Variable] : zip(regroup(V, Types), Variables))
      E.CreateStore(Part, Variable);
  }

  BitEmitter &E;
  Lanes L;
  SmallVector<Place> Accesses;
  /// The addresses that a debugger's variables may have.
  SmallVector<Place> Described;
  SmallVector<Instruction *> Dead;
  SmallVector<Field> Fields;
  std::map<int64_t, Piece> Pieces;
};

} // namespace

bool dxilgen::splitVariables(BitEmitter &E, Function &F) {
  // Promoting a pointer or an index can free another variable.
  unsigned Round = 0;
  for (; Round != limits::Nesting; ++Round) {
    SmallVector<AllocaInst *> Locals, Made;
    for (Instruction &I : F.front())
      if (auto *Local = dyn_cast<AllocaInst>(&I))
        Locals.push_back(Local);
    for (AllocaInst *Local : Locals)
      if (Splitter S(E); S.findAccesses(*Local) && S.choosePieces())
        S.rewrite(F, Made);
    if (Made.empty())
      break;
    promoteToValues(F, Made);
    simplify(F);
  }
  return Round != 0;
}
