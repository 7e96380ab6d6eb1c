#include "DebugRecords.h"
#include "Bridge/Interface/DebugInfo.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfo.h"

using namespace llvm;
using namespace dxilgen;

using Record = DbgVariableRecord;

DIExpression *dxilgen::describeBits(const DILocalVariable &Variable,
                                    uint64_t Offset, uint64_t Size) {
  const uint64_t All = Variable.getSizeInBits().value_or(UINT64_MAX);
  if (Offset >= All || !Size)
    return nullptr;
  const Fragment Part(std::min(Size, All - Offset), Offset);
  return isProperFragment(Variable, Part)
             ? getPieceExpression(Variable, Part)
             : DIExpression::get(Variable.getContext(), {});
}

/// Whether the record's operand is the variable or a piece of it, with nothing
/// to compute.
static bool isDirect(const Record &Own) {
  return !Own.hasArgList() &&
         Own.getExpression()->getNumElements() ==
             (findPiece(*Own.getVariable(), *Own.getExpression()) ? 3 : 0);
}

/// Adds a record like \p Own for \p V, which is some of its bits.
static void addPart(Record &Own, Value *V, uint64_t Offset, uint64_t Size) {
  const Fragment Outer = findPiece(*Own.getVariable(), *Own.getExpression())
                             .value_or(Fragment(UINT64_MAX, 0));
  if (Offset >= Outer.SizeInBits)
    return;
  if (DIExpression *Part =
          describeBits(*Own.getVariable(), Outer.OffsetInBits + Offset,
                       std::min(Size, Outer.SizeInBits - Offset)))
    (new Record(ValueAsMetadata::get(V), Own.getVariable(), Part,
                Own.getDebugLoc(), Own.getType()))
        ->insertBefore(&Own);
}

/// Takes the lanes of \p Ty off the front of \p Lanes.
static void addLanes(TypeFacts &Facts, const DataLayout &DL, Record &Own,
                     Type *Ty, uint64_t Offset, ArrayRef<Value *> &Lanes) {
  if (!isCompound(Ty))
    return addPart(Own, Lanes.consume_front(), Offset,
                   DL.getTypeAllocSizeInBits(Ty));
  auto *Struct = dyn_cast<StructType>(Ty);
  for (uint64_t I = 0, N = Facts.countLanes(Ty) ? countElements(Ty) : 0; I != N;
       ++I) {
    Type *Part = getElement(Ty, I);
    addLanes(Facts, DL, Own, Part,
             Offset +
                 (Struct ? DL.getStructLayout(Struct)->getElementOffsetInBits(I)
                         : I * DL.getTypeAllocSizeInBits(Part)),
             Lanes);
  }
}

void dxilgen::splitRecords(TypeFacts &Facts, Instruction &Whole,
                           ArrayRef<Value *> Lanes) {
  // The records of a chain of insertions grow with the square of this.
  constexpr size_t MaxLanes = 256;
  if (!Whole.isUsedByMetadata() || Lanes.size() > MaxLanes ||
      !Whole.getType()->isSized())
    return;
  SmallVector<Record *> Records;
  findDbgValues(&Whole, Records);
  for (Record *Own : make_filter_range(
           Records, [](const Record *Each) { return isDirect(*Each); })) {
    ArrayRef<Value *> Rest = Lanes;
    addLanes(Facts, Whole.getDataLayout(), *Own, Whole.getType(), 0, Rest);
    Own->eraseFromParent();
  }
}

void dxilgen::declarePiece(Instruction &Address, int64_t Offset,
                           AllocaInst &Piece) {
  for (Record *Own : findDVRDeclares(&Address))
    if (Offset >= 0 && isDirect(*Own))
      addPart(*Own, &Piece, 8 * Offset,
              Piece.getDataLayout().getTypeAllocSizeInBits(
                  Piece.getAllocatedType()));
}

DeclaredVariables::DeclaredVariables(AllocaInst &Local) {
  for (Record *Own : findDVRDeclares(&Local))
    if (isDirect(*Own) || Own->getExpression()->startsWithDeref())
      Declarations.push_back(Own);
}

void DeclaredVariables::assign(Value *V, BasicBlock::iterator Place) const {
  for (const Record *Own : Declarations)
    Place->getParent()->insertDbgRecordBefore(
        new Record(ValueAsMetadata::get(V), Own->getVariable(),
                   Own->getExpression(), Own->getDebugLoc()),
        Place);
}

void DeclaredVariables::assignAfterPhis(PHINode &Phi) const {
  if (!Declarations.empty())
    assign(&Phi, Phi.getParent()->getFirstInsertionPt());
}

void dxilgen::markAsGone(Record &Own) {
  LLVMContext &Context = Own.getVariable()->getContext();
  const std::optional<Fragment> Piece =
      findPiece(*Own.getVariable(), *Own.getExpression());
  Own.setRawLocation(ValueAsMetadata::get(PoisonValue::get(
      Own.isDbgDeclare() ? static_cast<Type *>(PointerType::getUnqual(Context))
                         : Type::getInt32Ty(Context))));
  Own.setExpression(Piece ? getPieceExpression(*Own.getVariable(), *Piece)
                          : DIExpression::get(Context, {}));
}
