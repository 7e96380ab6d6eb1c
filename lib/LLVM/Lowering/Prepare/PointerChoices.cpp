// Removes phis and selects of pointers.

#include "Choices.h"
#include "Lowering/Common/Address.h"
#include "Lowering/Memory/CBuffers.h"
#include "Prepare.h"

using namespace llvm;
using namespace dxilgen;

namespace {

/// A root is a variable, or a getpointer function, whose handle and element
/// index are then parts. Pointers of other origin stay a choice, as a part.
class PointerResolver : public ChoiceResolver {
public:
  using ChoiceResolver::ChoiceResolver;

private:
  static bool isFixed(Value *Root) {
    return isa<Constant, Argument>(Root) ||
           (isa<AllocaInst>(Root) && cast<AllocaInst>(Root)->isStaticAlloca());
  }

  bool isStep(Instruction &I) override {
    return isa<GetElementPtrInst, AddrSpaceCastInst, BitCastInst>(I);
  }

  unsigned identify(Value *Leaf) override {
    Value *Root = getRoot(Leaf);
    std::pair<void *, Value *> Key{Root, nullptr};
    if (CallInst *Call = asResourcePointer(Root))
      Key = {Call->getCalledFunction(), getMember(*Call)};
    else if (!isFixed(Root))
      Key.first = Root->getType();
    auto [Entry, IsNew] = Numbers.try_emplace(Key, Examples.size());
    if (IsNew)
      Examples.push_back(Root);
    return Entry->second;
  }

  bool isPossible(Use &U, unsigned Number) override {
    User *Access = U.getUser();
    if (!isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(Access) ||
        U.getOperandNo() != isa<StoreInst>(Access))
      return true;
    Value *Root = Examples[Number];
    return !isa<ConstantData>(Root) &&
           (isa<LoadInst>(Access) || !isReadOnly(Root));
  }

  /// Where offsets are explicit, what follows getpointer depends on the member.
  static Value *getMember(CallInst &Call) {
    return hasExplicitOffsets(Call.getArgOperand(0)->getType())
               ? dyn_cast<Constant>(Call.getArgOperand(1))
               : nullptr;
  }

  Value *getPart(Value *Leaf, Part P) override {
    Address A = getAddress(Leaf, E.DL);
    if (P.first == ByteOffset)
      return A.Bytes.emit(E);
    Value *Result = P.first == Base && !isFixed(A.Root) ? A.Root : nullptr;
    if (CallInst *Call = asResourcePointer(A.Root))
      Result = Call->getArgOperand(P.first == Base ? 0 : 1);
    return Result && Result->getType() == P.second ? Result
                                                   : PoisonValue::get(P.second);
  }

  Value *rebuild(Instruction *Node, unsigned Root) override {
    Value *Pointer = Examples[Root];
    if (CallInst *Call = asResourcePointer(Pointer)) {
      Value *Handle = mirror(Node, {Base, Call->getArgOperand(0)->getType()});
      Value *Element = getMember(*Call);
      if (!Element)
        Element = mirror(Node, {Index, Call->getArgOperand(1)->getType()});
      Pointer = E.CreateCall(Call->getCalledFunction(), {Handle, Element});
    } else if (!isFixed(Pointer)) {
      Pointer = mirror(Node, {Base, Pointer->getType()});
    }
    Pointer =
        E.CreatePtrAdd(Pointer, mirror(Node, {ByteOffset, E.getInt32Ty()}));
    return E.CreateAddrSpaceCast(Pointer, Node->getType());
  }

  DenseMap<std::pair<void *, Value *>, unsigned> Numbers;
  SmallVector<TrackingVH<Value>> Examples;
};

} // namespace

void dxilgen::resolvePointerChoices(Emitter &E, Function &F,
                                    function_ref<bool(Type *)> Wanted) {
  PointerResolver(E).run(F, [&](Type *Ty) {
    return Ty->isPointerTy() && (!Wanted || Wanted(Ty));
  });
}
