#include "dxilgen/IR/DXILOpBuilder.h"
#include "CalleeCache.h"
#include "dxilgen/IR/ModuleTarget.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace dxilgen {

/// A function that is known to be legal, and may not be in the module yet.
struct DXILOpBuilder::Declaration {
  std::string Name;
  FunctionType *FT;
  Function *Existing;

  Function *insert(Module &M, const OpCodeProperty &Op) const {
    Function *F =
        Existing ? Existing
                 : Function::Create(FT, GlobalValue::ExternalLinkage, Name, M);
    // LLVM drops `convergent` from a call unless the callee has it. Sin shares
    // its function with the derivatives, and stays free to move until one of
    // them is used.
    bool IsConvergent = F->isConvergent() || Op.has(OpFlag::Convergent);
    if (!Existing || errorToBool(checkAttributes(Op, *F)))
      F->setAttributes(getOpAttributes(M.getContext(), Op));
    if (IsConvergent)
      F->setConvergent();
    return F;
  }
};

DXILOpBuilder::DXILOpBuilder(Module &M, IRBuilderBase &B) : M(M), B(B) {}
DXILOpBuilder::DXILOpBuilder(Module &M, IRBuilderBase &B, ShaderTarget Target)
    : M(M), B(B), Target(Target) {}
DXILOpBuilder::DXILOpBuilder(Module &M, IRBuilderBase &B,
                             std::optional<ShaderTarget> Target,
                             OperationTable Table)
    : M(M), B(B), Target(Target), Table(std::move(Table)) {}
DXILOpBuilder::DXILOpBuilder(DXILOpBuilder &&) = default;
DXILOpBuilder::~DXILOpBuilder() = default;

Expected<ShaderTarget> DXILOpBuilder::getTarget() {
  if (!Target)
    if (Error Failure = getModuleTarget(M).moveInto(Target))
      return Failure;
  if (Error Failure = checkTarget(*Target))
    return Failure;
  return *Target;
}

Error DXILOpBuilder::locate(Error Failure) const {
  BasicBlock *Block = B.GetInsertBlock();
  if (!Block || !Block->getParent())
    return Failure;
  return dxilgen::locate(std::move(Failure),
                         {*Block->getParent(), B.getCurrentDebugLocation()});
}

Expected<DXILOpBuilder::Declaration>
DXILOpBuilder::prepare(const OpCodeProperty &Op, ArrayRef<Type *> Overloads) {
  if (Error Failure = getTarget().takeError())
    return Failure;
  if (Error Failure = checkTarget(Op, *Target))
    return Failure;
  if (Error Failure = checkOverloads(Op, Overloads, Target->Model))
    return Failure;
  if (any_of(Overloads,
             [&](Type *Ty) { return &Ty->getContext() != &M.getContext(); }))
    return diagnose(DiagID::Argument, Twine("an overload of ") + Op.getName() +
                                          " belongs to another LLVMContext");
  Expected<FunctionType *> FT =
      getOpFunctionType(M.getContext(), Op, Overloads, Target->Native16Bit);
  if (!FT)
    return FT.takeError();
  std::string Name = getOpFunctionName(Op, Overloads);
  GlobalValue *Existing = M.getNamedValue(Name);
  if (Existing)
    if (Error Failure = checkExisting(Op, *Existing, **FT))
      return Failure;
  return Declaration{std::move(Name), *FT, cast_if_present<Function>(Existing)};
}

Expected<Function *>
DXILOpBuilder::getOrInsertDeclaration(OpCode Code, ArrayRef<Type *> Overloads) {
  Expected<const OpCodeProperty &> Op = Table.lookUp(Code);
  if (!Op)
    return locate(Op.takeError());
  Expected<Declaration> Callee = prepare(*Op, Overloads);
  if (!Callee)
    return locate(Callee.takeError());
  return Callee->insert(M, *Op);
}

static Error checkOperands(const OpCodeProperty &Op, const FunctionType &FT,
                           ArrayRef<Value *> Args) {
  if (Error Failure = toError(code::checkOperandCount(Op, Args.size())))
    return Failure;
  for (auto [I, Arg] : enumerate(Args)) {
    if (!Arg)
      return toError(code::refuseOperand(Op, I, "is null"));
    if (Type *Wanted = FT.getParamType(I + 1); Arg->getType() != Wanted)
      return toError(code::refuseOperand(Op, I,
                                         "is " + describe(Arg->getType()) +
                                             ", but must be " +
                                             describe(Wanted)));
    if (code::OperandFacts Given = describeOperand(Op.Operands[I], *Arg);
        !Given.obeys(Op.Operands[I]))
      return toError(code::refuseOperand(Op, I, Given));
  }
  return Error::success();
}

/// A block that is not in a module yet may still join this one.
static bool canInsert(const BasicBlock *Block, const Module &M) {
  if (!Block)
    return false;
  const Function *F = Block->getParent();
  return !F || F->getParent() == &M || !F->getParent();
}

/// Makes every check in turn, so that it can say which one fails.
LLVM_ATTRIBUTE_NOINLINE Expected<CallInst *>
DXILOpBuilder::createUncached(const OpCodeProperty &Op,
                              ArrayRef<Type *> Overloads,
                              ArrayRef<Value *> Args) {
  for (auto [I, Arg] : enumerate(Args.take_front(Op.Operands.size())))
    if (Arg && &Arg->getContext() != &M.getContext())
      return locate(toError(
          code::refuseOperand(Op, I, "belongs to another LLVMContext")));
  if (is_contained(Overloads, nullptr)) {
    OverloadList Complete(Overloads);
    if (Error Failure = toError(code::checkOverloadCount(Op, Overloads.size())))
      return locate(std::move(Failure));
    if (Error Failure =
            completeOverloads(M.getContext(), Op, nullptr, Args, Complete))
      return locate(std::move(Failure));
    return createDXILOpCall(Op, Complete, Args);
  }
  if (!canInsert(B.GetInsertBlock(), M))
    return diagnose(DiagID::Argument,
                    Twine("cannot call ") + Op.getName() +
                        ": the IRBuilder has no insertion point in the module");
  Expected<Declaration> Callee = prepare(Op, Overloads);
  if (!Callee)
    return locate(Callee.takeError());
  if (Error Failure = checkOperands(Op, *Callee->FT, Args))
    return locate(std::move(Failure));

  Function *F = Callee->insert(M, Op);
  ConstantInt *Code =
      ConstantInt::get(Type::getInt32Ty(M.getContext()), uint32_t(Op.Code));
  if (!Callees)
    Callees = std::make_unique<Cache>();
  Callees->add(Op, Overloads, F, Code);

  SmallVector<Value *, 20> Operands{Code};
  append_range(Operands, Args);
  return B.CreateCall(F, Operands);
}

namespace {

/// The usual case: a known callee and right operands. Anything else, and so
/// every failure, is left to createUncached.
struct CachedCall {
  /// All but the operands' rules.
  LLVM_ATTRIBUTE_ALWAYS_INLINE bool fits(const CachedCallee *Entry, Module &M,
                                         IRBuilderBase &B,
                                         ArrayRef<Value *> Args) {
    if (!Entry)
      return false;
    F = cast_if_present<Function>(static_cast<Value *>(Entry->Callee));
    if (!F || F->getParent() != &M || !canInsert(B.GetInsertBlock(), M) ||
        Args.size() != F->arg_size() - 1)
      return false;
    Type *const *Wanted = F->getFunctionType()->param_begin();
    Operands[0] = Entry->Code;
    for (size_t I = Args.size(); I; --I) {
      Value *Arg = Operands[I] = Args[I - 1];
      if (!Arg || Arg->getType() != Wanted[I])
        return false;
    }
    return true;
  }

  Function *F;
  Value *Operands[CachedCallee::MaxOperands + 1];
};

} // namespace

Expected<CallInst *> DXILOpBuilder::createDXILOpCall(const OpCodeProperty &Op,
                                                     ArrayRef<Type *> Overloads,
                                                     ArrayRef<Value *> Args) {
  const CachedCallee *Entry = Callees ? Callees->find(Op, Overloads) : nullptr;
  auto IsObeyed = [&](const Shortcut &Rule) {
    const Value &Arg = *Args[Rule.Operand];
    const OperandInfo &Info = Op.Operands[Rule.Operand];
    return Rule.accepts(Arg) || describeOperand(Info, Arg).obeys(Info);
  };
  if (CachedCall Call;
      Call.fits(Entry, M, B, Args) && all_of(Entry->Rules, IsObeyed))
    return B.CreateCall(Call.F, ArrayRef(Call.Operands, Args.size() + 1));
  return createUncached(Op, Overloads, Args);
}

Expected<CallInst *> DXILOpBuilder::createDXILOpCall(const OpCodeProperty &Op,
                                                     ArrayRef<Value *> Args) {
  Type *Storage[MaxOverloadDimensions] = {};
  MutableArrayRef<Type *> Overloads(Storage, Op.NumOverloads);
  if (!Overloads.empty())
    if (Error Failure =
            completeOverloads(M.getContext(), Op, nullptr, Args, Overloads))
      return locate(std::move(Failure));
  return createDXILOpCall(Op, Overloads, Args);
}

LLVM_ATTRIBUTE_NOINLINE Expected<CallInst *>
DXILOpBuilder::createDXILOpCall(OpCode Code, ArrayRef<Type *> Overloads,
                                ArrayRef<Value *> Args) {
  if (const OpCodeProperty *Op = Table.find(Code))
    return createDXILOpCall(*Op, Overloads, Args);
  return locate(lookUpOperation(Code).takeError());
}

/// The commonest form, so IRBuilder's code is inlined too.
[[gnu::flatten]] Expected<CallInst *>
DXILOpBuilder::createDXILOpCall(OpCode Code, Type *OverloadTy,
                                ArrayRef<Value *> Args) {
  const CachedCallee *Entry =
      Callees ? Callees->findRecent(Code, OverloadTy) : nullptr;
  if (CachedCall Call;
      Call.fits(Entry, M, B, Args) && Entry->plainlyAccepts(Args))
    return B.CreateCall(Call.F->getFunctionType(), Call.F,
                        ArrayRef(Call.Operands, Args.size() + 1));
  bool HasOverload = OverloadTy && !OverloadTy->isVoidTy();
  return createDXILOpCall(Code, ArrayRef(&OverloadTy, size_t(HasOverload)),
                          Args);
}

Expected<CallInst *> DXILOpBuilder::createDXILOpCall(OpCode Code,
                                                     ArrayRef<Value *> Args) {
  if (const OpCodeProperty *Op = Table.find(Code))
    return createDXILOpCall(*Op, Args);
  return locate(lookUpOperation(Code).takeError());
}

Expected<OverloadList> DXILOpBuilder::inferOverloads(OpCode Code,
                                                     Type *ResultTy,
                                                     ArrayRef<Value *> Args) {
  Expected<const OpCodeProperty &> Op = Table.lookUp(Code);
  if (!Op)
    return locate(Op.takeError());
  Expected<OverloadList> Overloads =
      dxilgen::inferOverloads(M.getContext(), *Op, ResultTy, Args);
  if (!Overloads)
    return locate(Overloads.takeError());
  return Overloads;
}

Type *DXILOpBuilder::getOverloadTy(OpCode Code, FunctionType *FT) {
  const OpCodeProperty *Op = getOpCodeProperty(Code);
  if (!Op || !FT)
    return nullptr;
  if (!Op->NumOverloads)
    return Type::getVoidTy(FT->getContext());
  if (Type *Visible = getVisibleOverloads(*Op, *FT)[0])
    return Visible;
  return getOnlyOverload(FT->getContext(), *Op, 0);
}

/// The struct that the table gives as a parameter of \p Op.
static Expected<StructType *> getStructOf(LLVMContext &Context, OpCode Op,
                                          size_t Parameter) {
  Expected<Type *> Ty =
      resolveType(Context, getOpCodeProperty(Op)->getParameterType(Parameter),
                  {}, false, PointerStyle::Opaque);
  if (!Ty)
    return Ty.takeError();
  return cast<StructType>(*Ty);
}

Expected<StructType *> DXILOpBuilder::getHandleType() {
  return getStructOf(M.getContext(), OpCode::CreateHandle, 0);
}

Expected<StructType *> DXILOpBuilder::getResBindType() {
  return getStructOf(M.getContext(), OpCode::CreateHandleFromBinding, 1);
}

Expected<StructType *> DXILOpBuilder::getResourcePropertiesType() {
  return getStructOf(M.getContext(), OpCode::AnnotateHandle, 2);
}

} // namespace dxilgen
