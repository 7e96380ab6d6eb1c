#include "dxilgen/IR/DXILOpBuilder.h"
#include "Internal.h"
#include "dxilgen/IR/ModuleTarget.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueHandle.h"

using namespace llvm;

namespace dxilgen {

/// The callees that have passed every check that does not depend on operands.
/// Operations that share a function have an entry each, since what is legal
/// differs between them.
struct DXILOpBuilder::Cache {
  /// An operation with more is never cached.
  static constexpr size_t MaxOperands = 32;

  struct Entry {
    /// Becomes null when the function is erased.
    WeakVH Callee;
    ConstantInt *Code = nullptr;
    /// A bit for each.
    uint32_t OperandsWithRules = 0;
    /// The key holds only the first.
    Type *Overloads[MaxOverloadDimensions] = {};
  };

  using Key = std::pair<const OpCodeProperty *, Type *>;
  static Key getKey(const OpCodeProperty &Op, ArrayRef<Type *> Overloads) {
    return {&Op, Overloads.empty() ? nullptr : Overloads[0]};
  }

  /// One multiplication, which is cheaper than the hash of a pair.
  struct KeyInfo : DenseMapInfo<Key> {
    static unsigned getHashValue(Key K) {
      return (uintptr_t(K.first) + uintptr_t(K.second)) *
                 0x9E3779B97F4A7C15ULL >>
             40;
    }
  };

  void add(const OpCodeProperty &Op, ArrayRef<Type *> Overloads,
           Function *Callee, ConstantInt *Code) {
    if (Op.Operands.size() > MaxOperands)
      return;
    Entry &New = Entries[getKey(Op, Overloads)];
    New.Callee = Callee;
    New.Code = Code;
    copy(Overloads, New.Overloads);
    for (auto [I, Info] : enumerate(Op.Operands))
      New.OperandsWithRules |= uint32_t(Info.hasRules()) << I;
  }

  DenseMap<Key, Entry, KeyInfo> Entries;
};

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
  if (Error Failure = checkOperandCount(Op, Args.size()))
    return Failure;
  for (auto [I, Arg] : enumerate(Args)) {
    if (!Arg)
      return operandError(Op, I, "is null");
    if (Type *Wanted = FT.getParamType(I + 1); Arg->getType() != Wanted)
      return operandError(Op, I,
                          "is " + describe(Arg->getType()) + ", but must be " +
                              describe(Wanted));
    if (!obeysRules(Op.Operands[I], *Arg))
      return ruleError(Op, I, *Arg);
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
      return locate(operandError(Op, I, "belongs to another LLVMContext"));
  if (is_contained(Overloads, nullptr)) {
    OverloadList Complete(Overloads);
    if (Error Failure = checkOverloadCount(Op, Overloads.size()))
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

/// The usual case: a known callee and right operands. Anything else, and so
/// every failure, gives null and is left to createUncached.
LLVM_ATTRIBUTE_ALWAYS_INLINE CallInst *
DXILOpBuilder::createCached(const OpCodeProperty &Op,
                            ArrayRef<Type *> Overloads,
                            ArrayRef<Value *> Args) {
  if (!Callees || Overloads.size() != Op.NumOverloads ||
      Args.size() != Op.Operands.size())
    return nullptr;
  auto Found = Callees->Entries.find(Cache::getKey(Op, Overloads));
  if (Found == Callees->Entries.end())
    return nullptr;
  const Cache::Entry &Entry = Found->second;
  auto *F = cast_if_present<Function>(static_cast<Value *>(Entry.Callee));
  if (!F || F->getParent() != &M || !canInsert(B.GetInsertBlock(), M) ||
      (Overloads.size() > 1 &&
       !std::equal(Overloads.begin(), Overloads.end(), Entry.Overloads)))
    return nullptr;

  FunctionType *FT = F->getFunctionType();
  Type *const *Wanted = FT->param_begin() + 1;
  Value *Operands[Cache::MaxOperands + 1];
  Operands[0] = Entry.Code;
  for (size_t I = 0; I != Args.size(); ++I) {
    Value *Arg = Operands[I + 1] = Args[I];
    if (!Arg || Arg->getType() != Wanted[I])
      return nullptr;
  }
  for (uint32_t Rest = Entry.OperandsWithRules; Rest; Rest &= Rest - 1)
    if (unsigned I = countr_zero(Rest); !obeysRules(Op.Operands[I], *Args[I]))
      return nullptr;
  return B.CreateCall(FT, F, ArrayRef(Operands, Args.size() + 1));
}

Expected<CallInst *> DXILOpBuilder::createDXILOpCall(const OpCodeProperty &Op,
                                                     ArrayRef<Type *> Overloads,
                                                     ArrayRef<Value *> Args) {
  if (CallInst *Call = createCached(Op, Overloads, Args))
    return Call;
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

Expected<CallInst *> DXILOpBuilder::createDXILOpCall(OpCode Code,
                                                     ArrayRef<Type *> Overloads,
                                                     ArrayRef<Value *> Args) {
  if (const OpCodeProperty *Op = Table.find(Code))
    return createDXILOpCall(*Op, Overloads, Args);
  return locate(lookUpOperation(Code).takeError());
}

Expected<CallInst *> DXILOpBuilder::createDXILOpCall(OpCode Code,
                                                     Type *OverloadTy,
                                                     ArrayRef<Value *> Args) {
  bool HasOverload = OverloadTy && !OverloadTy->isVoidTy();
  // The commonest form has its own copy of createCached, for one dimension.
  if (const OpCodeProperty *Op =
          HasOverload ? getOpCodeProperty(Code) : nullptr)
    if (CallInst *Call = createCached(*Op, OverloadTy, Args))
      return Call;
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
