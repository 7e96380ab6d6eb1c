// Removes pointers in memory, as integers and in comparisons.
//
// A pointer in memory is its address, and a pointer made from an address is a
// choice among the objects that have one.

#include "AddressSpace.h"
#include "Lowering/Memory/Initializers.h"
#include "Prepare.h"
#include "Resource/Interface/BindingCall.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace dxilgen;

namespace {

struct Pointers {
  SmallVector<Instruction *> Accesses, ToIntegers, FromIntegers, Comparisons;

  explicit Pointers(Function &F) {
    for (Instruction &I : instructions(F))
      if (isa<LoadInst, StoreInst>(I) && getLoadStoreType(&I)->isPointerTy())
        Accesses.push_back(&I);
      else if (isa<PtrToIntInst>(I))
        ToIntegers.push_back(&I);
      else if (isa<IntToPtrInst>(I))
        FromIntegers.push_back(&I);
      else if (isa<ICmpInst>(I) && I.getOperand(0)->getType()->isPointerTy())
        Comparisons.push_back(&I);
  }

  bool empty() const {
    return Accesses.empty() && ToIntegers.empty() && FromIntegers.empty() &&
           Comparisons.empty();
  }
};

class AddressLowering {
public:
  explicit AddressLowering(Emitter &E) : E(E), Space(E) {}

  void run(ArrayRef<Body> Bodies) {
    E.ClearInsertionPoint();
    for (GlobalVariable &G : E.M.globals())
      if (G.hasInitializer() && !G.getName().starts_with("llvm.") &&
          E.Facts.holdsPointer(G.getValueType()) &&
          !E.Facts.holdsHandle(G.getValueType()))
        numberInitializer(G);
    SmallVector<Function *> Affected;
    for (const Body &B : Bodies) {
      expandConstantExpressions(*B.F);
      if (Pointers Found(*B.F); !Found.empty())
        toIntegers(*Affected.emplace_back(B.F), Found);
    }
    Space.placeBuffers();
    for (Function *F : Affected)
      if (!E.failed())
        finish(*F);
  }

private:
  void numberInitializer(GlobalVariable &G) {
    std::string Bytes = getInitialBytes(E, G, [&](Constant *Pointer) {
      Address A = getAddress(Pointer, E.DL);
      if (!A.Bytes.isConstant() || !isa<GlobalVariable, ConstantData>(A.Root))
        E.fail(DiagID::Address,
               "the initialiser of '" + G.getName() +
                   "' has a pointer that points to no variable");
      return E.failed() ? 0 : Space.expose(A.Root) + A.Bytes.getFixedPart();
    });
    G.replaceInitializer(
        ConstantDataArray::getString(E.getContext(), Bytes, /*AddNull=*/false));
  }

  /// Not by the builder, which would fold it into a constant expression.
  Value *toInteger(Value *Pointer, Type *Ty) {
    return E.Insert(new PtrToIntInst(Pointer, Ty));
  }

  static bool isFromInteger(Value *Pointer) {
    return isa<IntToPtrInst>(getRoot(Pointer));
  }

  /// Leaves only casts to and from integers, and notes whose addresses they
  /// see.
  void toIntegers(Function &F, const Pointers &Found) {
    for (Instruction *Access : Found.Accesses) {
      Value *Place = getLoadStorePointerOperand(Access);
      // The caller's memory holds the caller's pointers.
      if (isa<Argument>(getRoot(Place)))
        continue;
      E.moveTo(Access);
      Type *Ty = getLoadStoreType(Access), *Bits = E.DL.getIntPtrType(Ty);
      if (isa<StoreInst>(Access)) {
        Access->setOperand(0, toInteger(Access->getOperand(0), Bits));
        continue;
      }
      Value *Number =
          E.CreateAlignedLoad(Bits, Place, getLoadStoreAlignment(Access));
      replace(*Access, E.CreateIntToPtr(Number, Ty));
    }
    // Comparing the numbers saves a branch for each pair of objects.
    for (Instruction *Comparison : Found.Comparisons)
      if (any_of(Comparison->operands(), isFromInteger)) {
        E.moveTo(Comparison);
        Value *Left = toInteger(Comparison->getOperand(0), E.getInt32Ty());
        Value *Right = toInteger(Comparison->getOperand(1), E.getInt32Ty());
        replace(*Comparison,
                E.CreateICmp(cast<ICmpInst>(Comparison)->getPredicate(), Left,
                             Right));
      }
    for (Instruction *Cast : Pointers(F).ToIntegers) {
      E.moveTo(Cast);
      Address A = getAddress(Cast->getOperand(0), E.DL);
      if (auto *Source = dyn_cast<IntToPtrInst>(A.Root))
        replaceByNumber(*Cast, Source->getOperand(0), A.Bytes);
    }
    removeDeadCode(F);
    for (Instruction *Cast : Pointers(F).ToIntegers) {
      E.moveTo(Cast);
      // A choice that is left has only pointers made from integers.
      if (Value *Root = getRoot(Cast->getOperand(0));
          !isa<PHINode, SelectInst>(Root))
        Space.expose(Root);
    }
  }

  void finish(Function &F) {
    Pointers Found(F);
    for (Instruction *Cast : Found.FromIntegers)
      if (E.moveTo(Cast); !E.failed())
        replace(*Cast, Space.toPointer(Cast->getOperand(0), Cast->getType()));
    if (!Found.FromIntegers.empty() && !E.failed()) {
      resolvePointerChoices(E, F);
      if (!E.failed())
        resolveHandleChoices(E, F);
      Found = Pointers(F);
    }
    for (Instruction *Cast : Found.ToIntegers) {
      E.moveTo(Cast);
      Address A = getAddress(Cast->getOperand(0), E.DL);
      replaceByNumber(*Cast, E.getInt32(Space.expose(A.Root)),
                      getOffsetInObject(A, E.DL));
    }
    for (Instruction *Comparison : Found.Comparisons) {
      E.moveTo(Comparison);
      replace(*Comparison, compare(*cast<ICmpInst>(Comparison)));
    }
  }

  void replace(Instruction &Old, Value *New) {
    E.ClearInsertionPoint();
    Old.replaceAllUsesWith(New);
    Old.eraseFromParent();
  }

  void replaceByNumber(Instruction &Cast, Value *Base, const Offset &Bytes) {
    Type *Bits = E.DL.getIntPtrType(Cast.getOperand(0)->getType());
    Value *Sum = E.CreateZExtOrTrunc(Base, Bits);
    Value *Rest = E.CreateIntCast(Bytes.emit(E), Bits,
                                  /*isSigned=*/Base != E.getInt32(0));
    replace(Cast, E.CreateZExtOrTrunc(E.createOnce(Instruction::Add, Sum, Rest),
                                      Cast.getType()));
  }

  static Value *getHandle(Value *Root) {
    CallInst *Call = asResourcePointer(Root);
    return Call && !isTexelPointer(Call) ? stripCasts(Call->getArgOperand(0))
                                         : nullptr;
  }

  static bool areInOneRange(BindingCall *A, BindingCall *B) {
    return A && B && all_of(zip(A->operands(), B->operands()), [](auto Pair) {
             auto &[X, Y] = Pair;
             return X == Y || X.getOperandNo() == BindingCall::IndexOperand;
           });
  }

  Value *compare(ICmpInst &I) {
    Address A = getAddress(I.getOperand(0), E.DL),
            B = getAddress(I.getOperand(1), E.DL);
    auto CompareOffsets = [&](CmpInst::Predicate How) {
      Value *Left = getOffsetInObject(A, E.DL).emit(E);
      return E.CreateICmp(How, Left, getOffsetInObject(B, E.DL).emit(E));
    };
    if (isa<ConstantData>(A.Root) && isa<ConstantData>(B.Root))
      return CompareOffsets(I.getPredicate());
    Value *InA = getHandle(A.Root), *InB = getHandle(B.Root);
    if (A.Root == B.Root || (InA && InA == InB))
      return CompareOffsets(I.getSignedPredicate());

    auto *First = dyn_cast_if_present<BindingCall>(InA);
    auto *Second = dyn_cast_if_present<BindingCall>(InB);
    if (areInOneRange(First, Second)) {
      Value *X = First->getIndex(), *Y = Second->getIndex();
      Value *Inside = CompareOffsets(I.getSignedPredicate());
      if (X == Y)
        return Inside;
      Value *Between = E.CreateICmp(I.getUnsignedPredicate(), X, Y);
      return E.CreateSelect(E.CreateICmpEQ(X, Y), Inside, Between);
    }
    // Whatever its origin, a pointer that an operation gives is not null.
    if (I.isEquality() &&
        (isa<ConstantData>(A.Root) || isa<ConstantData>(B.Root)) &&
        !isa<Argument>(A.Root) && !isa<Argument>(B.Root))
      return E.getInt1(I.getPredicate() == CmpInst::ICMP_NE);
    APInt Left(64, Space.getRank(A.Root));
    return E.getInt1(ICmpInst::compare(Left, APInt(64, Space.getRank(B.Root)),
                                       I.getPredicate()));
  }

  Emitter &E;
  AddressSpace Space;
};

} // namespace

void dxilgen::lowerAddresses(Emitter &E, ArrayRef<Body> Bodies) {
  AddressLowering(E).run(Bodies);
}
