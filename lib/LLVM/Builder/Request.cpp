// Keeps a wrong call from harming the caller, and checks its values.

#include "Request.h"
#include "IR/Interface/Types.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::builder;

/// Why no code can go where \p B points; null if it can.
static const char *findPlaceFault(const CodeBuilder &B, const Shader &S) {
  BasicBlock *Block = B.GetInsertBlock();
  if (S.IsFinished)
    return "finish() was called already";
  if (!Block)
    return "the builder has no insertion point; call SetInsertPoint()";
  if (Block->getParent() && Block->getModule() != &S.M)
    return "the builder's insertion point is not in this shader's module";
  if (B.GetInsertPoint() == Block->end() && Block->getTerminator())
    return "the builder's block has ended already, with a branch or a return";
  return nullptr;
}

Request::Request(CodeBuilder &B, StringRef Name)
    : B(B), S(B.Owner), Name(Name), Given(B.saveIP()) {
  if (const char *Fault = findPlaceFault(B, S)) {
    fail(Fault, B.getInt32Ty());
    Scratch = Function::Create(FunctionType::get(B.getVoidTy(), false),
                               GlobalValue::InternalLinkage, "", S.M);
    B.SetInsertPoint(BasicBlock::Create(B.getContext(), "", Scratch));
  } else if (!Given.getBlock()->getParent()) {
    // It may be filled first and inserted later, but IRBuilder needs a module.
    Borrowed = Given.getBlock();
    Borrowed->insertInto(&B.F);
  }
}

Request::~Request() {
  if (Borrowed)
    Borrowed->removeFromParent();
  if (!Scratch)
    return;
  B.restoreIP(Given);
  Scratch->eraseFromParent();
}

Site Request::getSite() const {
  // Lowering may have erased the function.
  if (S.IsFinished)
    return {};
  BasicBlock *Block = Given.getBlock();
  return {Block && Block->getParent() ? *Block->getParent() : B.F,
          B.getCurrentDebugLocation().get()};
}

Value *Request::fail(const Twine &Cause, Type *Result) {
  fail(diagnose(DiagID::Argument, Cause));
  return standIn(Result);
}

Value *Request::standIn(Type *T) {
  S.HasGuessedType |= !T;
  return PoisonValue::get(T ? T : B.getInt32Ty());
}

void Request::fail(Error Cause) {
  // What else goes wrong in one call mostly follows from its first mistake.
  if (std::exchange(Failed, true))
    consumeError(std::move(Cause));
  else
    S.fail(Name, std::move(Cause), getSite());
}

Value *Request::give(Value *V) const {
  if (!Failed)
    return V;
  return PoisonValue::get(V->getType()->isVoidTy() ? B.getInt32Ty()
                                                   : V->getType());
}

bool Request::isGuess(const Value *V) const {
  return S.HasGuessedType && V == PoisonValue::get(B.getInt32Ty());
}

Value *Request::get(IndexValue I) {
  if (!I.Known)
    return I.Computed;
  if (!isUInt<32>(*I.Known))
    return fail("the index " + Twine(*I.Known) + " is out of range",
                B.getInt32Ty());
  return B.getInt32(*I.Known);
}

Value *Request::expect(const Twine &What, Value *V, Type *T) {
  if (V && V->getType() == T)
    return V;
  if (isGuess(V))
    inheritFailure();
  return fail(What + " must be " + dxilgen::describe(T) + ", not " +
                  (V ? dxilgen::describe(V->getType()) : "null"),
              T);
}

void Request::addLanes(const Twine &What, Value *V, Type *Scalar,
                       unsigned Count, unsigned Slots, Values &Out) {
  if (Count)
    V = expect(What, V,
               Count > 1 ? FixedVectorType::get(Scalar, Count) : Scalar);
  for (unsigned I = 0; I != Slots; ++I)
    Out.push_back(I >= Count   ? nullptr
                  : Count == 1 ? V
                               : B.CreateExtractElement(V, I));
}

Value *Request::join(ArrayRef<Value *> Lanes) {
  if (Lanes.size() == 1)
    return Lanes[0];
  Value *Result =
      PoisonValue::get(FixedVectorType::get(Lanes[0]->getType(), Lanes.size()));
  for (auto [I, Lane] : enumerate(Lanes))
    Result = B.CreateInsertElement(Result, Lane, I);
  return Result;
}

/// Takes each overload from the caller or the operands, as far as the result
/// can be made of it, and otherwise takes the operation's first.
Type *Request::guessResult(OpCode Code, ArrayRef<Value *> Operands,
                           Type *Overload) {
  const OpCodeProperty *Op = S.Operations.find(Code);
  if (!Op)
    return nullptr;
  OverloadList Overloads(Op->NumOverloads);
  if (!Overloads.empty())
    Overloads[0] = Overload;
  Values Known(Operands);
  Known.resize(Op->Operands.size());
  llvm::replace(Known, static_cast<Value *>(nullptr),
                static_cast<Value *>(PoisonValue::get(B.getFloatTy())));
  consumeError(
      completeOverloads(B.getContext(), *Op, nullptr, Known, Overloads));
  uint32_t Usable = detail::getUsableOverloads(Op->getResultType());
  for (auto [Dimension, T] : enumerate(Overloads)) {
    std::optional<OverloadKind> Kind = T ? getOverloadKind(T) : std::nullopt;
    if (Kind && Usable >> unsigned(*Kind) & 1)
      continue;
    auto First = OverloadKind(countr_zero(Op->Overloads[Dimension]));
    T = First == OverloadKind::UserStruct ? B.getPtrTy()
        : isScalar(First)                 ? getScalarType(B.getContext(), First)
                                          : B.getInt32Ty();
  }
  Type *Result = expectedToOptional(
                     resolveType(B.getContext(), Op->getResultType(), Overloads,
                                 S.Target.Native16Bit, PointerStyle::Opaque))
                     .value_or(nullptr);
  return Result && Result->isVoidTy() ? B.getInt32Ty() : Result;
}

Value *Request::call(OpCode Op, ArrayRef<Value *> Operands, Type *Overload) {
  const OpCodeProperty *Property = S.Operations.find(Op);
  Values All(Operands);
  for (auto [I, V] : enumerate(All)) {
    if (V || !Property || I >= Property->Operands.size())
      continue;
    const TypeInfo &Wanted = Property->getOperandType(I);
    Type *T = Wanted.Kind == TypeKind::Scalar
                  ? getScalarType(B.getContext(), Wanted.Scalar)
                  : Overload;
    if (T && T->isSized())
      V = UndefValue::get(T);
  }
  Expected<CallInst *> Result = Overload
                                    ? B.Ops.createDXILOpCall(Op, Overload, All)
                                    : B.Ops.createDXILOpCall(Op, All);
  if (Result)
    return *Result;
  if (any_of(All, [&](Value *V) { return isGuess(V); }))
    inheritFailure();
  fail(Result.takeError());
  return standIn(guessResult(Op, Operands, Overload));
}
