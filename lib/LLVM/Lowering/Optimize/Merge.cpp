// Joins the loads, and the stores, of one element of a structured buffer.
//
// An element is in bounds or out of them as a whole. Of a byte-address buffer
// that is not so, and a driver may drop all of an access that is partly out.

#include "Optimize.h"
#include "Resource/Interface/BindingCall.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace dxilgen;

namespace {

constexpr unsigned MaxLanes = 4;

/// The components that a load or a store moves.
struct Span {
  CallInst *Call;
  Value *Handle, *Index, *Alignment;
  /// In bytes from the element's start.
  uint64_t Begin, End;
  unsigned LaneSize;

  unsigned getLane(uint64_t Byte) const { return (Byte - Begin) / LaneSize; }

  /// Grows to cover \p Other, unless one access could not.
  bool cover(const Span &Other) {
    uint64_t First = std::min(Begin, Other.Begin),
             Last = std::max(End, Other.End);
    if (Last - First > MaxLanes * LaneSize ||
        Begin % LaneSize != Other.Begin % LaneSize)
      return false;
    if (Other.Begin < Begin)
      Alignment = Other.Alignment;
    Begin = First, End = Last;
    return true;
  }

  /// Both operations have the offset third, and end with mask and alignment.
  void update() const {
    IRBuilder<> B(Call->getContext());
    Call->setArgOperand(3, B.getInt32(Begin));
    Call->setArgOperand(Call->arg_size() - 2,
                        B.getInt8(maskTrailingOnes<uint8_t>(getLane(End))));
    Call->setArgOperand(Call->arg_size() - 1, Alignment);
  }

  /// Equal for the accesses of one type to one element.
  auto getKey() const {
    return std::tuple(Call->getCalledOperand(), Handle, Index);
  }
};

template <typename View> std::optional<Span> getSpan(View Op, Type *Lane) {
  auto *Offset = dyn_cast<ConstantInt>(Op.getElementOffset());
  auto *Mask = dyn_cast<ConstantInt>(Op.getMask());
  if (!Offset || !Mask || !Mask->getValue().isMask())
    return std::nullopt;
  unsigned Size = Lane->getScalarSizeInBits() / 8;
  uint64_t Begin = Offset->getZExtValue();
  return Span{
      Op.call(),     Op.operand(0),
      Op.getIndex(), Op.getAlignment(),
      Begin,         Begin + uint64_t(Size) * Mask->getValue().popcount(),
      Size};
}

/// Whether it is plain that no load like \p Call has this \p Index.
bool isOnlyLoad(CallInst &Call, Value *Index) {
  constexpr unsigned Many = 8;
  // Constants do not list their users, and a field may gain some by merging.
  return !isa<Constant, ExtractValueInst>(Index) &&
         !Index->hasNUsesOrMore(Many) && none_of(Index->users(), [&](User *U) {
           auto *Other = dyn_cast<CallInst>(U);
           return Other && Other != &Call &&
                  Other->getCalledOperand() == Call.getCalledOperand();
         });
}

std::optional<Span> getLoad(CallInst &Call) {
  auto Op = RawBufferLoadOp::match(Call);
  if (!Op || isOnlyLoad(Call, Op->getIndex()))
    return std::nullopt;
  auto Load = getSpan(*Op, Call.getType()->getContainedType(0));
  // Not if its status is asked for.
  return Load && all_of(Call.users(),
                        [&](User *U) {
                          auto *Field = dyn_cast<ExtractValueInst>(U);
                          return Field && Field->getIndices()[0] <
                                              Load->getLane(Load->End);
                        })
             ? Load
             : std::nullopt;
}

std::optional<Span> getStore(CallInst &Call) {
  auto Op = RawBufferStoreOp::match(Call);
  return Op ? getSpan(*Op, Op->getValue0()->getType()) : std::nullopt;
}

/// Makes \p Earlier load what \p Later does too.
bool mergeLoads(Span &Earlier, const Span &Later) {
  const Span Old = Earlier;
  if (!Earlier.cover(Later))
    return false;
  Earlier.update();
  SmallVector<std::pair<ExtractValueInst *, unsigned>> Fields;
  for (const Span &Load : {Old, Later})
    for (User *U : Load.Call->users()) {
      auto *Field = cast<ExtractValueInst>(U);
      Fields.emplace_back(Field,
                          Earlier.getLane(Load.Begin) + Field->getIndices()[0]);
    }
  // A lane keeps its value if it can, so that a long run of loads is linear.
  Value *Lanes[MaxLanes] = {};
  IRBuilder<> B(Old.Call->getContext());
  for (auto [Field, Lane] : Fields) {
    if (!Lanes[Lane] && Field->getAggregateOperand() == Old.Call &&
        Field->getIndices()[0] == Lane) {
      Lanes[Lane] = Field;
      Field->moveAfter(Old.Call);
      continue;
    }
    if (!Lanes[Lane]) {
      B.SetInsertPoint(Old.Call->getNextNode());
      B.SetCurrentDebugLocation(Field->getDebugLoc());
      Lanes[Lane] = B.CreateExtractValue(Old.Call, Lane);
    }
    Field->replaceAllUsesWith(Lanes[Lane]);
    Field->eraseFromParent();
  }
  Later.Call->eraseFromParent();
  return true;
}

/// Makes \p Later store what \p Earlier does too.
bool mergeStores(const Span &Earlier, Span &Later) {
  constexpr unsigned FirstValue = 4;
  const Span Old = Later;
  if (Earlier.getKey() != Later.getKey() ||
      (Earlier.End != Later.Begin && Later.End != Earlier.Begin) ||
      !Later.cover(Earlier))
    return false;
  Value *Lanes[MaxLanes];
  for (const Span &Store : {Earlier, Old})
    for (unsigned I = 0; I != Store.getLane(Store.End); ++I)
      Lanes[Later.getLane(Store.Begin) + I] =
          Store.Call->getArgOperand(FirstValue + I);
  for (unsigned I = 0; I != Later.getLane(Later.End); ++I)
    Later.Call->setArgOperand(FirstValue + I, Lanes[I]);
  Later.update();
  Earlier.Call->eraseFromParent();
  return true;
}

class Merger {
public:
  Merger(Effects &Known, bool Native16Bit)
      : Known(Known), Native16Bit(Native16Bit) {}

  bool run(BasicBlock &Block) {
    // Merging erases the fields of a load, but no later call.
    auto Calls = make_filter_range(
        Block, [](Instruction &I) { return isa<CallInst>(I) || I.isAtomic(); });
    for (Instruction &I : make_early_inc_range(Calls))
      visit(dyn_cast<CallInst>(&I));
    return Changed;
  }

private:
  /// Null stands for an atomic instruction, which may order the accesses.
  void visit(CallInst *Call) {
    MemoryEffects Memory =
        Call ? Call->getMemoryEffects() : MemoryEffects::unknown();
    if (Memory.doesNotAccessMemory() || (Call && isHandleCast(Call)))
      return;
    if (!Memory.onlyReadsMemory()) {
      Changing.clear();
      std::optional<Span> Store = Call ? getStore(*Call) : std::nullopt;
      if (isPacked(Store) && LastStore)
        Changed |= mergeStores(*LastStore, *Store);
      LastStore = Store;
      return;
    }
    bool IsPure = Known.isPure(*Call);
    if (!IsPure)
      LastStore.reset();
    if (std::optional<Span> Load = getLoad(*Call); isPacked(Load))
      addLoad(IsPure ? Fixed : Changing, *Load);
  }

  /// Minimum precision takes four bytes for each component.
  bool isPacked(const std::optional<Span> &Access) const {
    return Access && (Native16Bit || Access->LaneSize > 2);
  }

  using Loads = SmallDenseMap<decltype(Span().getKey()), SmallVector<Span, 1>>;

  void addLoad(Loads &Open, const Span &Load) {
    // Enough for the rows of a matrix, and keeps a large element linear.
    constexpr unsigned Candidates = 8;
    auto &Earlier = Open[Load.getKey()];
    if (any_of(MutableArrayRef(Earlier).take_back(Candidates),
               [&](Span &Each) { return mergeLoads(Each, Load); }))
      Changed = true;
    else
      Earlier.push_back(Load);
  }

  Effects &Known;
  bool Native16Bit, Changed = false;
  /// The loads of what cannot change, and the others since the last write.
  Loads Fixed, Changing;
  /// If nothing since could see or overwrite it.
  std::optional<Span> LastStore;
};

} // namespace

bool dxilgen::mergeAccesses(Function &F, Effects &Known, bool Native16Bit) {
  bool Changed = false;
  for (BasicBlock &Block : F)
    Changed |= Merger(Known, Native16Bit).run(Block);
  return Changed;
}
