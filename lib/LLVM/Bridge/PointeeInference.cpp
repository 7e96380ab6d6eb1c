// A pointer has the type of its definition, or of those that flow into it.

#include "PointeeInference.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TypedPointerType.h"

using namespace llvm;

namespace dxilgen {

const Value *stripPointerBitcasts(const Value *V) {
  for (unsigned Hops = 0; Hops != 64 && isa<BitCastInst>(V); ++Hops) {
    const Value *Source = cast<BitCastInst>(V)->getOperand(0);
    if (!Source->getType()->isPointerTy())
      break;
    V = Source;
  }
  return V;
}

static Type *firstElement(Type *T) {
  bool HasElements = T->isAggregateType() || T->isVectorTy();
  return HasElements && T->getNumContainedTypes() ? T->getContainedType(0)
                                                  : nullptr;
}

std::optional<unsigned> depthOfFirstElement(Type *Outer, Type *Inner) {
  for (unsigned Depth = 0; Outer; ++Depth, Outer = firstElement(Outer))
    if (Outer == Inner)
      return Depth;
  return std::nullopt;
}

/// The largest type that both begin with. The order of \p A and \p B does not
/// matter, so that the order of use lists does not reach the output.
static Type *commonStart(Type *A, Type *B) {
  if (!A || A == B)
    return B;
  SmallPtrSet<Type *, 8> StartsOfA;
  for (Type *T = A; T; T = firstElement(T))
    StartsOfA.insert(A = T);
  for (Type *T = B; T; T = firstElement(T))
    if (StartsOfA.contains(B = T))
      return T;
  auto Rank = [](Type *T) {
    return std::pair(T->getScalarSizeInBits(), T->getTypeID());
  };
  return Rank(A) < Rank(B) ? B : A;
}

/// Whether \p V takes its type from the pointers that flow into it.
static bool forwardsPointers(const Value *V) {
  return isa<PHINode, SelectInst, Argument, AddrSpaceCastOperator>(V);
}

static void forEachSource(const Value *V,
                          function_ref<void(const Value *)> Visit) {
  if (auto *Parameter = dyn_cast<Argument>(V)) {
    for (const User *U : Parameter->getParent()->users())
      if (auto *Call = dyn_cast<CallInst>(U))
        if (Call->getCalledFunction() == Parameter->getParent())
          Visit(Call->getArgOperand(Parameter->getArgNo()));
    return;
  }
  for (const Value *Operand : cast<User>(V)->operand_values())
    if (Operand->getType()->isPointerTy())
      Visit(Operand);
}

/// The struct in the name of an operation's overload, as in
/// dx.op.traceRay.struct.Payload.
static Type *findNamedStruct(const Function &F) {
  StringRef Name = F.getName();
  return Name.consume_front("dx.op.")
             ? StructType::getTypeByName(F.getContext(), Name.split('.').second)
             : nullptr;
}

Type *PointeeInference::findStated(const Argument &Parameter) const {
  if (Type *Explicit = Declared.ofParameter(Parameter))
    return Explicit;
  Type *Returned = Parameter.getParamStructRetType();
  return Returned ? Returned : findNamedStruct(*Parameter.getParent());
}

Type *PointeeInference::ofResult(const Function &F) {
  Type *Explicit = Declared.ofResult(F);
  if (!Explicit)
    Explicit = findNamedStruct(F);
  return Explicit ? Explicit : Type::getInt8Ty(F.getContext());
}

// Everything visited gets the answer, so each value is visited once.
Type *PointeeInference::infer(const Value *V) {
  SmallSetVector<const Value *, 8> Web;
  Web.insert(V);
  Type *Common = nullptr;
  for (size_t I = 0; I != Web.size(); ++I)
    forEachSource(Web[I], [&](const Value *Source) {
      Source = stripPointerBitcasts(Source);
      auto *Parameter = dyn_cast<Argument>(Source);
      if (forwardsPointers(Source) && !Inferred.contains(Source) &&
          !(Parameter && findStated(*Parameter)))
        Web.insert(Source);
      else if (!isa<ConstantData, Function>(Source))
        Common = commonStart(Common, of(Source));
    });
  if (!Common)
    Common = Type::getInt8Ty(V->getContext());
  for (const Value *Member : Web)
    Inferred[Member] = Common;
  return Common;
}

Type *PointeeInference::of(const Value *V) {
  V = stripPointerBitcasts(V);
  if (auto *GEP = dyn_cast<GEPOperator>(V))
    return GEP->getResultElementType();
  if (auto *Variable = dyn_cast<GlobalVariable>(V))
    return Variable->getValueType();
  if (auto *Alloca = dyn_cast<AllocaInst>(V))
    return Alloca->getAllocatedType();
  if (auto *F = dyn_cast<Function>(V))
    return signatureOf(*F);
  if (auto *Call = dyn_cast<CallInst>(V); Call && Call->getCalledFunction())
    return ofResult(*Call->getCalledFunction());
  if (auto *Parameter = dyn_cast<Argument>(V))
    if (Type *Explicit = findStated(*Parameter))
      return Explicit;
  if (!forwardsPointers(V))
    return Type::getInt8Ty(V->getContext());
  Type *Known = Inferred.lookup(V);
  return Known ? Known : infer(V);
}

FunctionType *PointeeInference::signatureOf(const Function &F) {
  FunctionType *Opaque = F.getFunctionType();
  SmallVector<Type *, 16> Parameters(Opaque->params());
  for (auto [I, Parameter] : enumerate(Parameters)) {
    if (!Parameter->isPointerTy())
      continue;
    Type *Pointee = of(F.getArg(I));
    // No operation takes a pointer to an array: LLVM has folded away the GEP
    // to its first element.
    while (Pointee->isArrayTy() && F.getName().starts_with("dx.op."))
      Pointee = Pointee->getArrayElementType();
    Parameter =
        TypedPointerType::get(Pointee, Parameter->getPointerAddressSpace());
  }
  Type *Result = Opaque->getReturnType();
  if (Result->isPointerTy())
    Result =
        TypedPointerType::get(ofResult(F), Result->getPointerAddressSpace());
  return FunctionType::get(Result, Parameters, Opaque->isVarArg());
}

PointeeInference::Indexing
PointeeInference::indexingOf(const GEPOperator &GEP) {
  Type *Source = GEP.getSourceElementType();
  Type *Base = of(GEP.getPointerOperand());
  // Stepping from the first element of an array is indexing the array.
  unsigned Zeros = 1;
  if (Base != Source && GEP.hasIndices())
    for (Type *T = Base; T; T = firstElement(T), ++Zeros)
      if (T->isArrayTy() && firstElement(T) == Source)
        return {Base, Zeros};
  return {Source, 0};
}

} // namespace dxilgen
