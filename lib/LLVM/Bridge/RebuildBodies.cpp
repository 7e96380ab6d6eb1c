// Makes the instructions of an LLVM function from the core's.

#include "Correspondence.h"
#include "Rebuilder.h"
#include "dxilgen/Core/Code/OpViews.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace dxilgen::bridge {

using code::InstKind;

namespace {

class BodyRebuilder {
public:
  BodyRebuilder(Rebuilder &R, const code::Function &From, Function &To)
      : R(R), From(From), Code(From.Code), To(To) {}

  void rebuild();

private:
  Value *get(code::Value V);
  BasicBlock *getBlock(size_t Position) {
    return cast<BasicBlock>(Operands[Position]);
  }

  // Each gives null if LLVM 22 has no such instruction.
  Instruction *createTerminator(InstKind Kind);
  Instruction *createAccess(const code::Instruction &I, code::TypeId Pointee);
  Instruction *createCall(code::InstId Id);
  Instruction *create(code::InstId Id);
  void add(code::InstId Id, BasicBlock &Parent);
  void addDebugInfo(code::BlockId B);

  Rebuilder &R;
  const code::Function &From;
  const code::Body &Code;
  Function &To;
  code::Pool<code::BlockId, BasicBlock *> Blocks;
  /// One that is used before it is made has a stand-in until then.
  code::Pool<code::InstId, Instruction *> Results;
  SmallVector<Value *> Operands;
  SmallVector<unsigned> Members;
};

} // namespace

Value *BodyRebuilder::get(code::Value V) {
  if (auto B = V.as<code::BlockId>())
    return Blocks[B];
  if (V.is<code::ArgumentId>())
    return To.getArg(V.index());
  if (auto I = V.as<code::InstId>())
    return Results[I]
               ? Results[I]
               : Results[I] =
                     new FreezeInst(PoisonValue::get(R.type(Code[I].Type)));
  return R.In.isConstant(V) ? R.constant(V) : nullptr;
}

Instruction *BodyRebuilder::createTerminator(InstKind Kind) {
  if (Kind == InstKind::Ret)
    return ReturnInst::Create(R.Context,
                              Operands.empty() ? nullptr : Operands[0]);
  if (Kind == InstKind::Br)
    return Operands.size() == 1
               ? BranchInst::Create(getBlock(0))
               : BranchInst::Create(getBlock(1), getBlock(2), Operands[0]);
  if (Kind == InstKind::Unreachable)
    return new UnreachableInst(R.Context);
  SwitchInst *Switch =
      SwitchInst::Create(Operands[0], getBlock(1), Operands.size() / 2);
  for (size_t I = 2; I != Operands.size(); I += 2)
    Switch->addCase(cast<ConstantInt>(Operands[I]), getBlock(I + 1));
  return Switch;
}

Instruction *BodyRebuilder::createAccess(const code::Instruction &I,
                                         code::TypeId Pointee) {
  SyncScope::ID Scope =
      I.has(code::SingleThread) ? SyncScope::SingleThread : SyncScope::System;
  AtomicOrdering Order = fromOrdering(I.Order);
  if (I.Kind == InstKind::Fence)
    return new FenceInst(R.Context, Order, Scope);
  Type *T = R.type(Pointee);
  Align Alignment(I.Align.bytes() ? I.Align.bytes()
                  : T->isSized()
                      ? R.Out.getDataLayout().getABITypeAlign(T).value()
                      : 1);
  if (I.Kind == InstKind::Alloca)
    return new AllocaInst(T, 0, Operands[0], Alignment);
  if (I.Kind == InstKind::Load)
    return new LoadInst(T, Operands[0], "", I.has(code::Volatile), Alignment,
                        Order, Scope);
  if (I.Kind == InstKind::Store)
    return new StoreInst(Operands[0], Operands[1], I.has(code::Volatile),
                         Alignment, Order, Scope);
  if (I.Kind == InstKind::AtomicRMW) {
    auto *Update =
        new AtomicRMWInst(AtomicRMWInst::BinOp(I.Update), Operands[0],
                          Operands[1], Alignment, Order, Scope);
    Update->setVolatile(I.has(code::Volatile));
    return Update;
  }
  auto *Exchange =
      new AtomicCmpXchgInst(Operands[0], Operands[1], Operands[2], Alignment,
                            Order, fromOrdering(I.FailureOrder), Scope);
  Exchange->setVolatile(I.has(code::Volatile));
  Exchange->setWeak(I.has(code::Weak));
  return Exchange;
}

/// A call has the types of its own arguments, which some of DXC's do not share
/// with their callees.
Instruction *BodyRebuilder::createCall(code::InstId Id) {
  const code::Instruction &I = Code[Id];
  Value *Callee = Operands.pop_back_val();
  code::TypeId Declared =
      R.In.Types.pointee(R.In.typeOf(From, Code.operands(Id).back()));
  auto *Signature = cast<FunctionType>(R.type(Declared));
  SmallVector<Type *> Types(
      map_range(ArrayRef(Operands).take_front(Signature->getNumParams()),
                [](Value *V) { return V->getType(); }));
  CallInst *Call =
      CallInst::Create(FunctionType::get(Signature->getReturnType(), Types,
                                         Signature->isVarArg()),
                       Callee, Operands);
  Call->setAttributes(
      R.attributes(I.Attributes, R.In.Types.elements(Declared)));
  Call->setCallingConv(I.CallingConvention);
  Call->setTailCallKind(I.has(code::MustTail) ? CallInst::TCK_MustTail
                        : I.has(code::Tail)   ? CallInst::TCK_Tail
                                              : CallInst::TCK_None);
  return Call;
}

Instruction *BodyRebuilder::create(code::InstId Id) {
  const code::Instruction &I = Code[Id];
  auto PointeeOf = [&](size_t Position) {
    return R.In.Types.pointee(R.In.typeOf(From, Code.operands(Id)[Position]));
  };
  if (code::isTerminator(I.Kind))
    return createTerminator(I.Kind);
  if (code::isBinary(I.Kind))
    return BinaryOperator::Create(Instruction::BinaryOps(getOpcode(I.Kind)),
                                  Operands[0], Operands[1]);
  if (code::isCast(I.Kind)) {
    auto Kind = Instruction::CastOps(getOpcode(I.Kind));
    return CastInst::castIsValid(Kind, Operands[0], R.type(I.Type))
               ? CastInst::Create(Kind, Operands[0], R.type(I.Type))
               : nullptr;
  }
  switch (I.Kind) {
  case InstKind::ICmp:
  case InstKind::FCmp:
    return CmpInst::Create(
        I.Kind == InstKind::ICmp ? Instruction::ICmp : Instruction::FCmp,
        CmpInst::Predicate(I.Test), Operands[0], Operands[1]);
  case InstKind::Select:
    return SelectInst::Create(Operands[0], Operands[1], Operands[2]);
  case InstKind::Phi: {
    PHINode *Phi = PHINode::Create(R.type(I.Type), Operands.size() / 2);
    for (size_t N = 0; N != Operands.size(); N += 2)
      Phi->addIncoming(Operands[N], getBlock(N + 1));
    return Phi;
  }
  case InstKind::Call:
    return createCall(Id);
  case InstKind::GetElementPtr: {
    MutableArrayRef<Value *> Indices = MutableArrayRef(Operands).drop_front();
    R.narrowIndices(PointeeOf(0), Indices);
    return GetElementPtrInst::Create(R.type(PointeeOf(0)), Operands[0], Indices,
                                     I.has(code::InBounds)
                                         ? GEPNoWrapFlags::inBounds()
                                         : GEPNoWrapFlags::none());
  }
  case InstKind::ExtractElement:
    return ExtractElementInst::Create(Operands[0], Operands[1]);
  case InstKind::InsertElement:
    return InsertElementInst::Create(Operands[0], Operands[1], Operands[2]);
  case InstKind::ShuffleVector:
    // LLVM would spell out a mask of any length.
    if (R.In.Types[I.Type].Number > MaxVectorLength ||
        !ShuffleVectorInst::isValidOperands(Operands[0], Operands[1],
                                            Operands[2]))
      return nullptr;
    return new ShuffleVectorInst(Operands[0], Operands[1], Operands[2]);
  case InstKind::ExtractValue:
    return ExtractValueInst::Create(Operands[0], Members);
  case InstKind::InsertValue:
    return InsertValueInst::Create(Operands[0], Operands[1], Members);
  default:
    return createAccess(I, I.Kind == InstKind::Fence ? I.Type
                           : I.Kind == InstKind::Alloca
                               ? R.In.Types.pointee(I.Type)
                               : PointeeOf(I.Kind == InstKind::Store));
  }
}

static void setFlags(Instruction &New, const code::Instruction &I) {
  if (isa<OverflowingBinaryOperator>(New)) {
    New.setHasNoUnsignedWrap(I.has(code::NoUnsignedWrap));
    New.setHasNoSignedWrap(I.has(code::NoSignedWrap));
  } else if (isa<PossiblyExactOperator>(New)) {
    New.setIsExact(I.has(code::Exact));
  } else if (isa<FPMathOperator>(New)) {
    FastMathFlags Math;
    Math.setNoNaNs(I.has(code::NoNaNs));
    Math.setNoInfs(I.has(code::NoInfs));
    Math.setNoSignedZeros(I.has(code::NoSignedZeros));
    Math.setAllowReciprocal(I.has(code::AllowReciprocal));
    New.setFastMathFlags(I.has(code::Fast) ? FastMathFlags::getFast() : Math);
  }
}

void BodyRebuilder::add(code::InstId Id, BasicBlock &Parent) {
  const code::Instruction &I = Code[Id];
  if (code::FunctionId Callee = code::findCallee(Code, Id);
      Callee && code::isMarker(R.In.Functions[Callee]) &&
      I.Type == code::TypeTable::Void)
    return;
  Operands.clear();
  Members.clear();
  for (code::Value V : Code.operands(Id))
    if (V.is<code::MemberId>())
      Members.push_back(V.index());
    else
      Operands.push_back(get(V));
  Instruction *New = is_contained(Operands, nullptr) ? nullptr : create(Id);
  if (!New)
    return R.cannotExpress(code::format("a '{0}' instruction of '{1}'",
                                        code::getName(I.Kind), From.Name));
  New->insertInto(&Parent, Parent.end());
  setFlags(*New, I);
  if (I.Type != code::TypeTable::Void)
    New->setName(code::takeUntil(Code.name(Id), '\0'));
  for (auto [Kind, MD] : Code.attachments(Id))
    if (unsigned Own = R.Context.getMDKindID(R.In.AttachmentKinds[Kind]);
        Own != LLVMContext::MD_dbg && Own != LLVMContext::MD_DIAssignID)
      New->setMetadata(Own, dyn_cast_if_present<MDNode>(R.metadata(MD)));
  if (Instruction *StandIn = std::exchange(Results[Id], New)) {
    StandIn->replaceAllUsesWith(New);
    StandIn->deleteValue();
  }
}

void BodyRebuilder::addDebugInfo(code::BlockId B) {
  SmallVector<code::DebugMarker> Waiting;
  for (code::InstId I : Code.instructions(B)) {
    if (auto Marker = code::readMarker(R.In, Code, I))
      Waiting.push_back(*Marker);
    Instruction *Own = Results[I];
    if (!Own)
      continue;
    Own->setDebugLoc(R.Debug->location(Code[I].Location));
    if (isa<PHINode>(Own))
      continue;
    for (const code::DebugMarker &Marker : std::exchange(Waiting, {})) {
      const auto Source = Marker.Subject.as<code::InstId>();
      Value *Subject = Source           ? Results[Source]
                       : Marker.Subject ? get(Marker.Subject)
                                        : nullptr;
      R.Debug->addRecord(Marker, Subject, *Own);
    }
  }
}

void BodyRebuilder::rebuild() {
  Blocks.resize(Code.countBlockIds());
  Results.resize(Code.countInstIds());
  for (Argument &Parameter : To.args())
    Parameter.setName(code::takeUntil(
        Code.name(code::ArgumentId(Parameter.getArgNo())), '\0'));
  for (code::BlockId B : Code.blocks())
    Blocks[B] =
        BasicBlock::Create(R.Context, code::takeUntil(Code.name(B), '\0'), &To);
  Code.forEachInstruction(
      [&](code::InstId I) { add(I, *Blocks[Code.parent(I)]); });
  for (Instruction *&StandIn : Results)
    if (StandIn && !StandIn->getParent()) {
      StandIn->replaceAllUsesWith(PoisonValue::get(StandIn->getType()));
      std::exchange(StandIn, nullptr)->deleteValue();
    }
  if (R.Debug)
    for (code::BlockId B : Code.blocks())
      addDebugInfo(B);
}

void rebuildBody(Rebuilder &R, const code::Function &From, Function &To) {
  BodyRebuilder(R, From, To).rebuild();
}

} // namespace dxilgen::bridge
