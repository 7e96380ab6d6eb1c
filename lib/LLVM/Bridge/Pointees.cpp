// A record is the global, and then a poison value of each type.

#include "Interface/Pointees.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace dxilgen;

static bool canBePointee(const Type *T) {
  return T && (T->isAggregateType() || T->isSingleValueType()) &&
         !T->isTargetExtTy();
}

void dxilgen::declarePointees(GlobalObject &Global, ArrayRef<Type *> Pointees) {
  if (none_of(Pointees, canBePointee))
    return;
  SmallVector<Metadata *> Fields{ConstantAsMetadata::get(&Global)};
  for (Type *T : Pointees)
    Fields.push_back(canBePointee(T)
                         ? ConstantAsMetadata::get(PoisonValue::get(T))
                         : nullptr);
  Global.getParent()
      ->getOrInsertNamedMetadata(PointeesName)
      ->addOperand(MDNode::get(Global.getContext(), Fields));
}

DeclaredPointees::DeclaredPointees(const Module &M) {
  const NamedMDNode *Named = M.getNamedMetadata(PointeesName);
  if (!Named)
    return;
  for (const MDNode *Record : Named->operands()) {
    auto *Global =
        Record->getNumOperands()
            ? mdconst::dyn_extract_or_null<GlobalObject>(Record->getOperand(0))
            : nullptr;
    auto *F = dyn_cast_if_present<Function>(Global);
    if (Global && Record->getNumOperands() == 2 + (F ? F->arg_size() : 0))
      Records[Global] = Record;
  }
}

Type *DeclaredPointees::get(const GlobalObject &Global,
                            unsigned Position) const {
  const MDNode *Record = Records.lookup(&Global);
  auto *Example = Record ? mdconst::dyn_extract_or_null<Constant>(
                               Record->getOperand(1 + Position))
                         : nullptr;
  return Example && canBePointee(Example->getType()) ? Example->getType()
                                                     : nullptr;
}
