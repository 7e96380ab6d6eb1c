// Fills and searches the builder's cache.

#include "CalleeCache.h"

using namespace llvm;
using namespace dxilgen;

Shortcut::Shortcut(const OpCodeProperty &Op, unsigned Operand, Type *Ty)
    : Operand(Operand),
      Annotate(ConstantInt::get(Type::getInt32Ty(Ty->getContext()),
                                uint32_t(OpCode::AnnotateHandle))) {
  const OperandInfo &Info = Op.Operands[Operand];
  if (Ty->isIntegerTy() && Ty->getIntegerBitWidth() <= 32 &&
      !Info.IsEnumClosed) {
    // Such a value is the same with or without a sign.
    int64_t Most = maxIntN(Ty->getIntegerBitWidth());
    int64_t Low = Info.HasRange ? std::max<int64_t>(Info.Min, 0) : 0;
    int64_t High = Info.HasRange ? std::min(Info.Max, Most) : Most;
    Least = Low;
    Count = High < Low ? 0 : High - Low + 1;
  }
  if (Info.Access != ResourceAccess::None && !Info.IsConstant) {
    uint64_t UAV = spec::maskOf(spec::ResourceClass::UAV);
    Kinds[0] = Info.ResourceClasses & ~UAV ? Info.ResourceKinds : 0;
    Kinds[1] = Info.ResourceClasses & UAV ? Info.ResourceKinds : 0;
  }
}

void DXILOpBuilder::Cache::add(const OpCodeProperty &Op,
                               ArrayRef<Type *> Overloads, Function *Callee,
                               ConstantInt *Code) {
  if (Op.Operands.size() > CachedCallee::MaxOperands)
    return;
  auto &New = Entries[{&Op, Overloads.empty() ? nullptr : Overloads[0]}];
  if (!New)
    New = std::make_unique<CachedCallee>();
  *New = {Callee, Code};
  copy(Overloads, New->Overloads);
  for (auto [I, Info] : enumerate(Op.Operands))
    if (Info.hasRules())
      New->Rules.emplace_back(Op, I, Callee->getArg(I + 1)->getType());
}

const CachedCallee *DXILOpBuilder::Cache::find(const OpCodeProperty &Op,
                                               ArrayRef<Type *> Overloads) {
  auto Found = Entries.find({&Op, Overloads.empty() ? nullptr : Overloads[0]});
  if (Found == Entries.end() || Overloads.size() != Op.NumOverloads)
    return nullptr;
  const CachedCallee *Result = Found->second.get();
  if (Overloads.size() == 1 && getOpCodeProperty(Op.Code) == &Op)
    Recents[uint8_t(Op.Code)] = {Op.Code, Overloads[0], Result};
  return std::equal(Overloads.begin(), Overloads.end(), Result->Overloads)
             ? Result
             : nullptr;
}
