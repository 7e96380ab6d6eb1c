// Rules for LLVM's own instructions and types.

#include "IR/Internal.h"
#include "Verifier.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::verify;

static bool hasVectors(const Verifier &V) {
  return V.Info.isLibrary() || V.Info.hasModel(9);
}

/// Whether operations make and take values of this struct whole.
static bool isObject(StringRef Name) {
  return Name.ends_with("Handle") || Name == "dx.types.HitObject" ||
         Name.starts_with(spec::kDxLinAlgMatrixTypePrefix);
}

static void checkDimensions(Verifier &V, Type *T, const Place &At) {
  if (T->isArrayTy() && T->getArrayElementType()->isArrayTy() &&
      !V.Info.isLibrary())
    V.fail("Types.NoMultiDim", At,
           "{0} has several dimensions; flatten it to one", describe(T));
}

void verify::checkType(Verifier &V, Type *Whole, const Place &At) {
  if (Whole->isFloatTy() || Whole->isIntegerTy(32) || Whole->isVoidTy() ||
      Whole->isPointerTy() || Whole->isLabelTy() || Whole->isMetadataTy())
    return;
  SmallVector<Type *> Pending{Whole};
  while (!Pending.empty()) {
    Type *T = Pending.pop_back_val();
    if (!V.CheckedTypes.insert(T).second)
      continue;
    if (StringRef Name = getStructName(T); Name.starts_with("dx.")) {
      if (!Name.starts_with("dx.types."))
        V.fail(
            "Decl.DxilNsReserved", At,
            "names that start with 'dx.' are reserved; rename the type '{0}'",
            Name);
      else if (!isObject(Name))
        V.fail("Instr.DxilStructUser", At,
               "only operations can have the type '{0}'; extract its fields",
               Name);
      continue;
    }
    for (Type *Part : T->subtypes()) {
      // An array in a struct may have any dimensions.
      while (T->isStructTy() && Part->isArrayTy())
        Part = Part->getArrayElementType();
      Pending.push_back(Part);
    }
    if (T->isPointerTy()) {
      V.fail("Types.NoPtrToPtr", At,
             "{0} holds a pointer, which DXIL cannot store", describe(Whole));
    } else if (auto *Vector = dyn_cast<FixedVectorType>(T)) {
      constexpr unsigned Most = spec::kSM69MaxVectorLength;
      if (!hasVectors(V))
        V.fail("Types.NoVector", At,
               "{0} needs shader model 6.9; use scalars or an array",
               describe(T));
      else if (Vector->getNumElements() > Most)
        V.fail("Types.NoVector", At,
               "{0} is too long; a vector has at most {1} elements",
               describe(T), Most);
    } else if (T->isArrayTy()) {
      checkDimensions(V, T, At);
    } else if (T->isIntegerTy()) {
      if (!is_contained({1u, 8u, 16u, 32u, 64u}, T->getIntegerBitWidth()))
        V.fail("Types.IntWidth", At, "DXIL has no {0}; use i1, i16, i32 or i64",
               describe(T));
    } else if (!T->isStructTy() && !T->isHalfTy() && !T->isFloatTy() &&
               !T->isDoubleTy()) {
      V.fail("Types.Defined", At,
             "DXIL has no {0}; use integers, half, float or double",
             describe(T));
    }
  }
}

static bool isAllowed(const Verifier &V, const Instruction &I) {
  if (isa<ExtractElementInst, InsertElementInst, ShuffleVectorInst>(I))
    return hasVectors(V);
  if (isa<InsertValueInst>(I))
    return V.isOffline();
  if (isa<UnreachableInst>(I)) {
    auto Before = I.getPrevNode()
                      ? OperationView::match(*I.getPrevNode(), V.Table)
                      : std::nullopt;
    return V.isOffline() ||
           (Before && Before->property().has(OpFlag::NoReturn));
  }
  if (I.isCast())
    return !isa<PtrToIntInst, PtrToAddrInst, IntToPtrInst>(I);
  if (auto *Call = dyn_cast<CallInst>(&I))
    return isa<Function>(Call->getCalledOperand());
  return I.isBinaryOp() ||
         isa<ReturnInst, BranchInst, SwitchInst, AllocaInst, LoadInst,
             StoreInst, GetElementPtrInst, AtomicCmpXchgInst, AtomicRMWInst,
             CmpInst, PHINode, SelectInst, ExtractValueInst>(I);
}

static bool mayBeUndefined(const Instruction &I, unsigned Operand) {
  return isa<PHINode, CallInst>(I) ||
         (isa<StoreInst, InsertElementInst, InsertValueInst>(I) &&
          Operand == 0) ||
         (isa<ShuffleVectorInst>(I) && Operand == 1);
}

/// What \p Pointer is computed from by indexing and casts.
static const Value *findRoot(Verifier &V, const Value *Pointer) {
  SmallVector<const Value *, 4> Path;
  while (isa<GEPOperator, BitCastOperator>(Pointer)) {
    auto [Known, IsNew] = V.PointerRoots.try_emplace(Pointer, Pointer);
    if (!IsNew) {
      Pointer = Known->second;
      break;
    }
    Path.push_back(Pointer);
    Pointer = cast<User>(Pointer)->getOperand(0);
  }
  for (const Value *Step : Path)
    V.PointerRoots[Step] = Pointer;
  return Pointer;
}

static void checkAtomic(Verifier &V, const Instruction &I) {
  const Value *Pointer = I.getOperand(0);
  unsigned Space = Pointer->getType()->getPointerAddressSpace();
  if (Space != spec::kTGSMAddrSpace && Space != spec::kNodeRecordAddrSpace)
    V.fail(
        "Instr.AtomicOpNonGroupsharedOrRecord", I,
        "an atomic instruction needs group-shared memory or a node's record");
  if (auto *Variable = dyn_cast<GlobalVariable>(findRoot(V, Pointer));
      Variable && Variable->isConstant())
    V.fail("Instr.AtomicConst", I,
           "'{0}' is a constant, but an atomic instruction writes it",
           Variable->getName());
  if (I.getOperand(1)->getType()->isIntegerTy(64) && !V.Info.hasModel(6))
    V.fail("Sm.OpcodeInInvalidFunction", I,
           "64-bit atomics need shader model 6.6");
}

static void checkByOpcode(Verifier &V, const Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::SDiv:
  case Instruction::UDiv:
    if (getNumber(I.getOperand(1)) == 0u)
      V.fail(I.getOpcode() == Instruction::SDiv ? "Instr.NoIDivByZero"
                                                : "Instr.NoUDivByZero",
             I, "an integer is divided by the constant 0; use another divisor");
    return;
  case Instruction::Alloca:
    if (Type *T = cast<AllocaInst>(I).getAllocatedType(); !T->isPointerTy())
      return checkType(V, T, I);
    [[fallthrough]];
  case Instruction::Load:
    if (I.getType()->isPointerTy())
      V.fail("Types.NoPtrToPtr", I,
             "DXIL cannot keep a pointer in memory; keep an index");
    return;
  case Instruction::ExtractValue:
    if (const Value *From = I.getOperand(0);
        !isa<AtomicCmpXchgInst>(From) && !V.isOffline() &&
        !getStructName(From->getType()).starts_with("dx.types."))
      V.fail(
          "Instr.ExtractValue", I,
          "extractvalue takes only the result of an operation or of cmpxchg");
    return;
  case Instruction::BitCast:
    if (!V.Info.Target.Native16Bit && I.getType()->getScalarSizeInBits() == 16)
      V.fail("Instr.MinPrecisonBitCast", I,
             "a minimum-precision value has no fixed bits to cast; use native "
             "16-bit types");
    return;
  case Instruction::AddrSpaceCast:
    if (I.getType()->getPointerAddressSpace() !=
            spec::kGenericPointerAddrSpace &&
        I.getOperand(0)->getType()->getPointerAddressSpace() !=
            spec::kGenericPointerAddrSpace)
      V.fail("Instr.NoGenericPtrAddrSpaceCast", I,
             "a pointer can only be cast to or from address space {0}",
             spec::kGenericPointerAddrSpace);
    return;
  case Instruction::GetElementPtr:
    return checkDimensions(V, cast<GetElementPtrInst>(I).getResultElementType(),
                           I);
  case Instruction::AtomicCmpXchg:
  case Instruction::AtomicRMW:
    return checkAtomic(V, I);
  default:
    return;
  }
}

void verify::checkInstruction(Verifier &V, const Instruction &I) {
  if (!isAllowed(V, I))
    return V.fail("Instr.Allowed", I,
                  "this shader cannot have {0} '{1}' instruction",
                  isa<CallInst>(I) ? "an indirect" : "the", I.getOpcodeName());
  if (I.isLifetimeStartOrEnd())
    return;
  auto *Variable = dyn_cast<AllocaInst>(&I);
  bool HasBytes =
      (Variable ? Variable->getAllocatedType() : I.getType())->isIntegerTy(8);
  for (const Use &Operand : I.operands()) {
    HasBytes |= Operand->getType()->isIntegerTy(8);
    if (!isa<Constant>(Operand))
      continue;
    if (!Operand->getType()->isStructTy())
      checkType(V, Operand->getType(), I);
    if (isUndefined(Operand) && !mayBeUndefined(I, Operand.getOperandNo()))
      V.fail("Instr.NoReadingUninitialized", I,
             "'{0}' reads an undefined value; initialise it",
             I.getOpcodeName());
  }
  if (HasBytes)
    V.fail("Types.I8", I,
           "i8 is only for the constants of operations; use i16 or i32");
  // A choice has the type of its operands.
  if (!isa<PHINode, SelectInst>(I) || !I.getType()->isStructTy())
    checkType(V, I.getType(), I);
  checkByOpcode(V, I);
  checkPointers(V, I);
  if (I.getType()->isPointerTy() &&
      I.getType()->getPointerAddressSpace() == spec::kTGSMAddrSpace &&
      !isa<GlobalVariable>(findRoot(V, &I)))
    V.fail(
        "Instr.FailToResloveTGSMPointer", I,
        "a pointer to group-shared memory must come from one variable; choose "
        "between indices instead");
}
