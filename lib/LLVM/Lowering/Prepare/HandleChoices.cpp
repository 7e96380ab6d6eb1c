// Removes phis and selects of handles.

#include "Choices.h"
#include "Lowering/Common/Address.h"
#include "Lowering/Common/Callees.h"
#include "Prepare.h"
#include "Resource/Interface/BindingCall.h"
#include "dxilgen/IR/OpViews.h"
#include <map>

using namespace llvm;
using namespace dxilgen;

namespace {

bool calls(const CallInst &Call, OpCode Code) {
  return getOpCode(Call) == Code ||
         getOperationName(*Call.getCalledFunction()) == getOpCodeName(Code);
}

/// A call of a dx.op function has its opcode before its operands.
unsigned getFirstOperand(const Instruction &I) {
  return getOpCode(I).has_value();
}

/// The calls that make a handle: the creation, then annotations and casts, each
/// of which takes the one before as its first operand.
struct Recipe {
  SmallVector<CallInst *, 2> Calls;
  /// The operand of the creation that indexes an array or the heap. If that is
  /// an operation, its last says whether the index is non-uniform.
  unsigned IndexOperand = 0;

  explicit Recipe(Value *Handle) {
    while (auto *Call = dyn_cast<CallInst>(Handle)) {
      Calls.insert(Calls.begin(), Call);
      const unsigned First = getFirstOperand(*Call);
      IndexOperand = isa<BindingCall>(Call)         ? BindingCall::IndexOperand
                     : CreateHandleOp::match(*Call) ? First + 2
                                                    : First;
      if (isa<BindingCall, HeapCall>(Call) || CreateHandleOp::match(*Call) ||
          (calls(*Call, OpCode::CreateHandleFromHeap) &&
           Call->arg_size() == First + 3))
        return;
      if (Call->arg_size() == First ||
          !(isHandleCast(Call) || calls(*Call, OpCode::AnnotateHandle)))
        break;
      Handle = Call->getArgOperand(First);
    }
    Calls.clear();
  }

  bool isSingleResource() const {
    auto *Binding = dyn_cast<BindingCall>(Calls[0]);
    auto *Size =
        Binding ? dyn_cast<ConstantInt>(Binding->getRangeSize()) : nullptr;
    return Size && Size->isOne() && isa<Constant>(Binding->getIndex());
  }
};

/// A root is a recipe, and the one part is its index. The pointers made from a
/// handle are steps, so that branches go round the access itself.
class HandleResolver : public ChoiceResolver {
public:
  using ChoiceResolver::ChoiceResolver;

private:
  bool isStep(Instruction &I) override {
    return isHandleCast(&I) || asResourcePointer(&I) ||
           isa<GetElementPtrInst, AddrSpaceCastInst, BitCastInst>(I);
  }

  unsigned identify(Value *Leaf) override {
    Recipe R(Leaf);
    if (R.Calls.empty()) {
      E.fail(DiagID::Handle,
             "a phi or select takes a handle that comes from no binding call "
             "and not from the descriptor heap");
      return 0;
    }
    std::vector<Value *> Key;
    for (CallInst *Call : R.Calls)
      for (Use &U : Call->operands()) {
        bool IsFirst = Call == R.Calls[0];
        if (U.getOperandNo() ==
                (IsFirst ? R.IndexOperand : getFirstOperand(*Call)) &&
            !(IsFirst && R.isSingleResource()))
          continue;
        if (!isa<Constant>(U))
          E.fail(DiagID::Handle,
                 "a phi or select takes a handle whose binding is not "
                 "constant; only its index may vary");
        Key.push_back(U);
      }
    auto [Entry, IsNew] = Numbers.try_emplace(std::move(Key), Recipes.size());
    if (IsNew)
      Recipes.push_back(std::move(R));
    return Entry->second;
  }

  Value *getPart(Value *Leaf, Part P) override {
    Recipe R(Leaf);
    Value *Result = R.Calls[0]->getArgOperand(R.IndexOperand);
    return R.isSingleResource() || Result->getType() != P.second
               ? PoisonValue::get(P.second)
               : Result;
  }

  Value *rebuildHandle(Instruction *Node, const Recipe &R) {
    auto *Handle = cast<CallInst>(R.Calls[0]->clone());
    if (!R.isSingleResource()) {
      Value *Which = mirror(Node, {Index, E.getInt32Ty()});
      // Nothing says that all threads of a wave took the same way here.
      if (isMerged(Which) && isa<BindingCall, HeapCall>(Handle))
        Which =
            E.CreateIntrinsic(Intrinsic::dx_resource_nonuniformindex, Which);
      else if (isMerged(Which))
        Handle->setArgOperand(Handle->arg_size() - 1, E.getTrue());
      Handle->setArgOperand(R.IndexOperand, Which);
    }
    Value *Result = follow(E.Insert(Handle), drop_begin(R.Calls));
    if (Result->getType() == Node->getType())
      return Result;
    return E.CreateIntrinsic(Node->getType(), Intrinsic::dx_resource_casthandle,
                             Result);
  }

  Value *rebuild(Instruction *Node, unsigned Root) override {
    SmallVector<Instruction *> Steps;
    for (; !isa<PHINode, SelectInst>(Node);
         Node = cast<Instruction>(Node->getOperand(0)))
      Steps.push_back(Node);
    return follow(rebuildHandle(Node, Recipes[Root]), reverse(Steps));
  }

  /// Repeats \p Steps, starting from \p V.
  template <typename Range> Value *follow(Value *V, Range &&Steps) {
    for (Instruction *Step : Steps) {
      Instruction *Copy = E.Insert(Step->clone());
      Copy->setOperand(getFirstOperand(*Copy), V);
      V = Copy;
    }
    return V;
  }

  std::map<std::vector<Value *>, unsigned> Numbers;
  SmallVector<Recipe, 0> Recipes;
};

} // namespace

void dxilgen::resolveHandleChoices(Emitter &E, Function &F) {
  HandleResolver(E).run(F, isHandle);
}
