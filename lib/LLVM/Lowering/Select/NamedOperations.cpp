// Lowers calls to dxil.<Operation>, by which a front end reaches any operation.

#include "Bridge/Interface/DXILMetadata.h"
#include "Intrinsics.h"
#include "Lowering/Common/Callees.h"
#include "llvm/IR/TypedPointerType.h"

using namespace llvm;
using namespace dxilgen;

static std::string suggest(const OperationTable &Table, StringRef Name) {
  StringRef Best;
  unsigned Least = Name.size() / 3 + 1;
  for (const OpCodeProperty *Op : Table.operations())
    if (unsigned Distance =
            Name.edit_distance_insensitive(Op->getName(), true, Least);
        Distance < Least) {
      Least = Distance;
      Best = Op->getName();
    }
  return Best.empty() ? "" : ("; did you mean dxil." + Best + "?").str();
}

/// An opaque pointer does not say what it points to. The call can, with
/// `byref(T)` on an operand; so can a GEP on its result.
static Type *findPointee(CallInst &Call) {
  for (unsigned I = 0; I != Call.arg_size(); ++I)
    if (Type *Ty = Call.getParamByRefType(I))
      return Ty;
  for (User *U : Call.users())
    if (auto *GEP = dyn_cast<GetElementPtrInst>(U);
        GEP && GEP->getSourceElementType()->isStructTy())
      return GEP->getSourceElementType();
  return nullptr;
}

static Expected<CallInst *> createCall(OpEmitter &E, OpCode Op, CallInst &Call,
                                       ArrayRef<Value *> Args) {
  Expected<OverloadList> Overloads =
      E.Ops.inferOverloads(Op, Call.getType(), Args);
  if (Overloads)
    return E.Ops.createDXILOpCall(Op, *Overloads, Args);
  Type *Pointee = findPointee(Call);
  auto IsPointer = [](Type *Ty) { return Ty->isPointerTy(); };
  ArrayRef<Type *> Types = Call.getFunctionType()->subtypes();
  if (!Pointee || none_of(Types, IsPointer))
    return Overloads.takeError();
  consumeError(Overloads.takeError());
  unsigned Space = (*find_if(Types, IsPointer))->getPointerAddressSpace();
  return E.Ops.createDXILOpCall(Op, TypedPointerType::get(Pointee, Space),
                                Args);
}

void dxilgen::lowerNamedOperation(OpEmitter &E, Lanes &L, CallInst &Call) {
  StringRef Callee = Call.getCalledFunction()->getName();
  StringRef Name = getOperationName(*Call.getCalledFunction());
  const OpCodeProperty *Op = E.Ops.getTable().find(Name);
  if (!Op)
    return E.fail(DiagID::OpUnknown, Callee + " names no DXIL operation" +
                                         suggest(E.Ops.getTable(), Name));

  Values Args;
  for (Value *Arg : Call.args())
    Args.push_back(L.gather(Arg));
  CallInst *New = E.check(createCall(E, Op->Code, Call, Args));
  if (!New)
    return;
  New->copyIRFlags(&Call);
  if (DXILMetadata All(E.getContext());
      All.has(Call, DXILMetadataKind::Precise))
    All.set(*New, DXILMetadataKind::Precise);
  // The declaration may spell a struct result in its own way, or ignore it.
  if (Call.getType()->isVoidTy())
    return L.remove(Call);
  SmallVector<Type *> Declared, Actual;
  E.Facts.appendLaneTypes(Call.getType(), Declared);
  E.Facts.appendLaneTypes(New->getType(), Actual);
  if (Declared != Actual ||
      isCompound(Call.getType()) != isCompound(New->getType()))
    return E.fail(DiagID::OpDeclaration,
                  Name + " returns " + toText(New->getType()) + ", but " +
                      Callee + " is declared to return " +
                      toText(Call.getType()));
  if (New->getType() == Call.getType()) {
    Call.replaceAllUsesWith(New);
    return L.remove(Call);
  }
  L.replace(Call, L.get(New));
}
