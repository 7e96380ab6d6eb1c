// Brings the input's debug information into the few forms that the later steps
// keep up to date.

#include "Bridge/Interface/DebugInfo.h"
#include "Input.h"
#include "Lowering/Common/DebugRecords.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace dxilgen;

namespace {

/// clang 22 describes a vector of three as having the size of four, though its
/// IR gives it that of three, in arrays too. Structs are padded to fit.
class LayoutRepair {
public:
  explicit LayoutRepair(const DataLayout &DL) : DL(DL) {}

  /// Returns the bits that \p Ty has lost.
  uint64_t shrink(DIType *Ty) {
    if (auto [Known, IsNew] = Losses.try_emplace(Ty); !IsNew || !Ty)
      return Known->second;
    const uint64_t Lost = measureLoss(*Ty);
    if (Lost && Lost < Ty->getSizeInBits())
      setSize(*Ty, Ty->getSizeInBits() - Lost);
    return Losses[Ty] = Lost;
  }

private:
  static void setSize(DIType &Ty, uint64_t Bits) {
    // DIType has no setter.
    constexpr unsigned SizeOperand = 3;
    Ty.replaceOperandWith(SizeOperand,
                          ConstantAsMetadata::get(ConstantInt::get(
                              Type::getInt64Ty(Ty.getContext()), Bits)));
  }

  static uint64_t countElements(const DICompositeType &Array) {
    uint64_t Count = 1;
    for (const DINode *Each : Array.getElements()) {
      auto *Range = dyn_cast<DISubrange>(Each);
      auto *Length = Range
                         ? dyn_cast_if_present<ConstantInt *>(Range->getCount())
                         : nullptr;
      Count *= Length && !Length->isNegative() ? Length->getLimitedValue() : 0;
    }
    return Count;
  }

  uint64_t measureVector(const DICompositeType &Vector) const {
    const uint64_t Size = Vector.getSizeInBits();
    if (countElements(Vector) != 3 || !is_contained({64u, 128u, 256u}, Size))
      return 0;
    Type *Lane = Type::getIntNTy(Vector.getContext(), Size / 4);
    return Size - std::min<uint64_t>(Size, DL.getTypeAllocSizeInBits(
                                               FixedVectorType::get(Lane, 3)));
  }

  uint64_t measureLoss(DIType &Ty) {
    using namespace dwarf;
    if (auto *Derived = dyn_cast<DIDerivedType>(&Ty))
      return Ty.isStaticMember() ||
                     is_contained({DW_TAG_pointer_type, DW_TAG_reference_type,
                                   DW_TAG_rvalue_reference_type},
                                  Ty.getTag())
                 ? 0
                 : shrink(Derived->getBaseType());
    auto *Array = dyn_cast<DICompositeType>(&Ty);
    if (!Array || Ty.getTag() != DW_TAG_array_type)
      return 0;
    return Ty.isVector() ? measureVector(*Array)
                         : shrink(Array->getBaseType()) * countElements(*Array);
  }

  const DataLayout &DL;
  DenseMap<DIType *, uint64_t> Losses;
};

} // namespace

/// A variable that the optimiser has left in memory is declared to be there.
static void declareTrackedVariables(AllocaInst &Local) {
  for (DbgVariableRecord *Own : at::getDVRAssignmentMarkers(&Local))
    if (Own->getAddress() == &Local &&
        !Own->getAddressExpression()->getNumElements())
      DbgVariableRecord::createDVRDeclare(&Local, Own->getVariable(),
                                          Own->getExpression(),
                                          Own->getDebugLoc(), *Own);
}

static bool isInMemory(const DbgVariableRecord &Assignment) {
  Value *Address = Assignment.getAddress();
  return Address &&
         any_of(findDVRDeclares(Address->stripInBoundsConstantOffsets()),
                [&](const DbgVariableRecord *Declared) {
                  return Declared->getVariable() == Assignment.getVariable();
                });
}

/// Returns whether the record is still needed.
static bool simplifyRecord(DbgVariableRecord &Own) {
  if (Own.isDbgAssign()) {
    if (!isInMemory(Own)) {
      auto *Plain =
          new DbgVariableRecord(Own.getRawLocation(), Own.getVariable(),
                                Own.getExpression(), Own.getDebugLoc());
      Plain->insertBefore(&Own);
      if (!simplifyRecord(*Plain))
        Plain->eraseFromParent();
    }
    return false;
  }
  // A fragment may now be all of its variable, or lie beyond it.
  std::optional<Fragment> Part = Own.getExpression()->getFragmentInfo();
  const bool IsOdd = Part && !isProperFragment(*Own.getVariable(), *Part);
  if (Own.hasArgList() || Own.isDbgDeclareValue() ||
      (IsOdd && Own.getExpression()->getNumElements() != 3))
    markAsGone(Own);
  if (IsOdd) {
    DIExpression *Rest =
        describeBits(*Own.getVariable(), Part->OffsetInBits, Part->SizeInBits);
    if (!Rest)
      return false;
    Own.setExpression(Rest);
  }
  return !Own.isDbgDeclareValue();
}

/// A loop that has only locations has no node without debug information.
static void dropLoopLocations(Instruction &I) {
  updateLoopMetadataDebugLocations(
      I, [](Metadata *MD) { return isa<DILocation>(MD) ? nullptr : MD; });
  if (MDNode *Loop = I.getMetadata(LLVMContext::MD_loop);
      Loop && Loop->getNumOperands() == 1)
    I.setMetadata(LLVMContext::MD_loop, nullptr);
}

void dxilgen::simplifyDebugInfo(Module &M) {
  DebugInfoFinder Finder;
  Finder.processModule(M);
  LayoutRepair Layouts(M.getDataLayout());
  for (DIType *Ty : Finder.types())
    Layouts.shrink(Ty);

  for (Function &F : M) {
    for (Instruction &I : instructions(F))
      if (auto *Local = dyn_cast<AllocaInst>(&I))
        declareTrackedVariables(*Local);
    for (Instruction &I : instructions(F)) {
      for (DbgRecord &Each : make_early_inc_range(I.getDbgRecordRange()))
        if (auto *Own = dyn_cast<DbgVariableRecord>(&Each);
            !Own || !simplifyRecord(*Own))
          Each.eraseFromParent();
      I.setMetadata(LLVMContext::MD_DIAssignID, nullptr);
      if (MDNode *Loop = I.getMetadata(LLVMContext::MD_loop);
          Loop && Loop->getNumOperands() && Loop->getOperand(0) == Loop)
        dropLoopLocations(I);
    }
  }
}
