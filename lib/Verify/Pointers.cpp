// Rules for what pointers point to. LLVM 22's do not say, so these go by the
// types that the bitcode would have. The validator passes over constant
// addresses and casts.

#include "IR/Internal.h"
#include "Verifier.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::verify;

/// \p I takes \p Pointer for a pointer to \p Wanted.
static void checkCast(Verifier &V, const Instruction &I, const Value *Pointer,
                      Type *Wanted) {
  if (isa<Constant>(stripPointerBitcasts(Pointer)) || Wanted->isIntegerTy(8) ||
      V.isOffline())
    return;
  Type *Own = V.Pointers.of(Pointer);
  if (!depthOfFirstElement(Own, Wanted) &&
      V.Sizes.getSize(Own) != V.Sizes.getSize(Wanted))
    V.fail("Instr.PtrBitCast", I,
           "a pointer to {0} is used as one to {1}, which has another size; "
           "address the member by a GEP",
           describe(Own), describe(Wanted));
}

static void checkAddress(Verifier &V, const GetElementPtrInst &GEP) {
  if (GEP.getResultElementType()->isIntegerTy(8) ||
      GEP.getSourceElementType()->isIntegerTy(8))
    return V.fail(
        "Types.I8", GEP,
        "DXIL cannot address bytes; give the GEP the type of the memory");
  Type *Whole = V.Pointers.indexingOf(cast<GEPOperator>(GEP)).Source;
  checkCast(V, GEP, GEP.getPointerOperand(), Whole);

  const DataLayout &DL = V.M.getDataLayout();
  APInt Bytes(DL.getIndexTypeSizeInBits(GEP.getType()), 0);
  uint64_t Size = DL.getTypeAllocSize(Whole).getKnownMinValue();
  // The validator does not mind an address before the variable.
  if (GEP.hasAllConstantIndices() && GEP.accumulateConstantOffset(DL, Bytes) &&
      !Bytes.isNegative() && Bytes.uge(Size))
    V.fail("Instr.InBoundsAccess", GEP,
           "byte {0} is outside {1}, which has {2}", Bytes.getZExtValue(),
           describe(Whole), Size);
}

void verify::checkPointers(Verifier &V, const Instruction &I) {
  if (auto *GEP = dyn_cast<GetElementPtrInst>(&I))
    return checkAddress(V, *GEP);
  if (isa<LoadInst, StoreInst>(I))
    return checkCast(V, I, getLoadStorePointerOperand(&I),
                     getLoadStoreType(&I));
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    return checkCast(V, I, I.getOperand(0), I.getOperand(1)->getType());
  auto *Call = dyn_cast<CallInst>(&I);
  if (const Function *Callee = Call ? Call->getCalledFunction() : nullptr)
    for (auto [Given, Parameter] : zip(Call->args(), Callee->args()))
      if (Given->getType()->isPointerTy())
        checkCast(V, I, Given, V.Pointers.of(&Parameter));
}
