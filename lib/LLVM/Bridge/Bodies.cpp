// Bridges the code of functions, and converts each pointer to the type that its
// user needs.

#include "Correspondence.h"
#include "Interface/DXILMetadata.h"
#include "Translator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/TypedPointerType.h"

using namespace llvm;

namespace dxilgen::bridge {

namespace {

using code::InstKind;

/// The kinds of attached metadata that are kept.
constexpr StringRef KeptKinds[] = {
    getMetadataName(DXILMetadataKind::ControlFlowHint),
    getMetadataName(DXILMetadataKind::NonUniform),
    getMetadataName(DXILMetadataKind::Precise), "llvm.loop", "range"};

uint16_t getFlags(const Instruction &I) {
  if (isa<OverflowingBinaryOperator>(I))
    return (I.hasNoUnsignedWrap() ? code::NoUnsignedWrap : 0) |
           (I.hasNoSignedWrap() ? code::NoSignedWrap : 0);
  if (isa<PossiblyExactOperator>(I))
    return I.isExact() ? code::Exact : 0;
  if (!isa<FPMathOperator>(I))
    return 0;
  FastMathFlags Math = I.getFastMathFlags();
  uint16_t Flags = (Math.noNaNs() ? code::NoNaNs : 0) |
                   (Math.noInfs() ? code::NoInfs : 0) |
                   (Math.noSignedZeros() ? code::NoSignedZeros : 0) |
                   (Math.allowReciprocal() ? code::AllowReciprocal : 0);
  // LLVM 3.7's `fast` implies those four.
  return popcount(Flags) == 4 && Math.allowReassoc() ? Flags | code::Fast
                                                     : Flags;
}

class BodyTranslator {
public:
  BodyTranslator(const Module &M, Translator &T)
      : T(T), Int8(Type::getInt8Ty(M.getContext())) {
    SmallVector<StringRef, 64> Names;
    M.getMDKindNames(Names);
    Kinds.resize(Names.size());
    for (StringRef Name :
         T.isFaithful()
             ? ArrayRef<StringRef>(Names).drop_front(LLVMContext::MD_dbg + 1)
             : KeptKinds)
      if (const StringRef *Found = find(Names, Name); Found != Names.end())
        Kinds[Found - Names.begin()] = T.Out.AttachmentKinds.add(Name.str());
  }

  void translate(const Function &F);

private:
  using Edge = std::pair<const Value *, const BasicBlock *>;
  /// It is forgotten after its last use, which keeps the table small.
  struct Local {
    code::Value V;
    uint32_t UsesLeft = UINT32_MAX;
  };

  LLVM_ATTRIBUTE_ALWAYS_INLINE code::Value get(const Value *V) {
    if (V == Previous)
      return PreviousResult;
    if (auto *C = dyn_cast<Constant>(V))
      return T.constant(C);
    auto Found = Locals.find(V);
    if (Found == Locals.end())
      return getUnknown(V);
    code::Value Result = Found->second.V;
    if (!--Found->second.UsesLeft)
      Locals.erase(Found);
    return Result;
  }
  code::Value getUnknown(const Value *V);
  code::Value getBlock(const BasicBlock *BB) const {
    return Blocks[BB->getNumber()];
  }
  /// May add an instruction.
  code::Value getPointer(const Value *V, Type *Pointee);
  /// For a value that memory or an aggregate will hold.
  code::Value getStored(const Value *V) {
    return V->getType()->isPointerTy() ? getPointer(V, Int8) : get(V);
  }
  /// For a value that must have the pointee of \p Model, if that is a pointer.
  code::Value getLike(const Value *V, const Value *Model) {
    return Model->getType()->isPointerTy() ? getPointer(V, T.Pointers.of(Model))
                                           : get(V);
  }
  /// For a value that comes later, or what a phi gets from a block.
  code::Value await(Edge Source) {
    Awaited.push_back(Source);
    return code::PlaceholderId(Awaited.size() - 1);
  }

  void translate(const Instruction &I);
  void addMarkers(const Instruction &Before);
  // Each fills Operands and all but the type of New. It gives false if DXIL has
  // no such instruction.
  bool describe(const Instruction &I, code::Instruction &New);
  bool describeCall(const CallInst &Call, code::Instruction &New);
  bool describeIndirectCall(const CallInst &Call, code::Instruction &New);
  bool describeGEP(const GetElementPtrInst &GEP, code::Instruction &New);
  bool describeAccess(const Instruction &I, code::Instruction &New);
  bool describeTerminator(const Instruction &I, code::Instruction &New);
  bool addMembers(ArrayRef<unsigned> Positions);
  template <typename Holder>
  std::vector<code::Attachment> getAttachments(const Holder &From);
  void replace(const Instruction &I);

  Translator &T;
  Type *Int8;
  /// By LLVM's numbers. Nothing for a kind that is dropped.
  SmallVector<code::AttachmentKindId, 64> Kinds;
  DenseMap<const Function *, FunctionType *> Signatures;

  code::Body *Code = nullptr;
  code::Pool<code::InstId, const Instruction *> *Origins = nullptr;
  code::BlockId Current;
  code::MetadataId Location;
  SmallVector<code::BlockId> Blocks;
  std::vector<code::Value> Operands;
  DenseMap<const Value *, Local> Locals;
  /// Most values are used by the next instruction alone, and stay out of
  /// Locals.
  const Value *Previous = nullptr;
  code::Value PreviousResult;
  std::vector<Edge> Awaited;
  /// A pointer that flows into a phi is converted at the end of its block.
  DenseMap<const BasicBlock *, SmallVector<const Use *, 2>> OutgoingPointers;
  DenseMap<Edge, code::Value> IncomingPointers;
};

} // namespace

code::Value BodyTranslator::getUnknown(const Value *V) {
  const Value *Source = stripPointerBitcasts(V);
  bool IsLongChain = isa<BitCastInst>(Source) && V->getType()->isPointerTy();
  if (IsLongChain || !isa<Instruction, Argument, Constant>(Source)) {
    T.cannotExpress(*V);
    return T.Out.Constants.getUndef(T.type(V->getType()));
  }
  return Source == V ? await({V, nullptr}) : get(Source);
}

code::Value BodyTranslator::getPointer(const Value *V, Type *Pointee) {
  V = stripPointerBitcasts(V);
  if (auto *C = dyn_cast<Constant>(V))
    return T.constant(C, Pointee);
  Type *Own = T.Pointers.of(V);
  if (Own == Pointee)
    return get(V);
  code::Instruction Conversion(InstKind::BitCast, T.pointerType(V, Pointee));
  Conversion.Location = Location;
  std::vector<code::Value> Inputs{get(V)};
  if (std::optional<unsigned> Levels = depthOfFirstElement(Own, Pointee)) {
    Conversion.Kind = InstKind::GetElementPtr;
    Conversion.Flags = code::InBounds;
    Inputs.resize(*Levels + 2, T.zero());
  }
  return Code->append(Current, Conversion, Inputs);
}

bool BodyTranslator::describeIndirectCall(const CallInst &Call,
                                          code::Instruction &New) {
  New.Kind = InstKind::Call;
  for (const Value *Argument : Call.args())
    Operands.push_back(getStored(Argument));
  Operands.push_back(
      getPointer(Call.getCalledOperand(), Call.getFunctionType()));
  return true;
}

bool BodyTranslator::describeCall(const CallInst &Call,
                                  code::Instruction &New) {
  const Function *F = Call.getCalledFunction();
  if (!F && T.isFaithful() && !Call.isInlineAsm())
    return describeIndirectCall(Call, New);
  if (!F || !T.isKept(*F) || Call.hasOperandBundles())
    return false;
  FunctionType *&Signature = Signatures[F];
  if (!Signature)
    Signature = T.Pointers.signatureOf(*F);
  New.Kind = InstKind::Call;
  for (auto [I, Parameter] : enumerate(Signature->params())) {
    const Value *Argument = Call.getOperand(I);
    auto *Pointer = dyn_cast<TypedPointerType>(Parameter);
    Operands.push_back(Pointer ? getPointer(Argument, Pointer->getElementType())
                               : get(Argument));
  }
  for (const Value *Extra : drop_begin(Call.args(), Signature->getNumParams()))
    Operands.push_back(getStored(Extra));
  Operands.push_back(T.constant(F));
  return true;
}

bool BodyTranslator::describeGEP(const GetElementPtrInst &GEP,
                                 code::Instruction &New) {
  if (GEP.getType()->isVectorTy())
    return false;
  auto [Source, Zeros] = T.Pointers.indexingOf(cast<GEPOperator>(GEP));
  New.Kind = InstKind::GetElementPtr;
  New.Flags = GEP.isInBounds() ? code::InBounds : 0;
  Operands.push_back(getPointer(GEP.getPointerOperand(), Source));
  if (Zeros)
    Operands.resize(1 + Zeros, T.zero());
  for (const Value *Index : GEP.indices())
    Operands.push_back(get(Index));
  return true;
}

bool BodyTranslator::describeAccess(const Instruction &I,
                                    code::Instruction &New) {
  New.Flags = I.isVolatile() ? code::Volatile : 0;
  if (getAtomicSyncScopeID(&I) == SyncScope::SingleThread)
    New.Flags |= code::SingleThread;
  if (auto *Fence = dyn_cast<FenceInst>(&I)) {
    New.Kind = InstKind::Fence;
    New.Order = toOrdering(Fence->getOrdering());
    return true;
  }
  if (auto *Load = dyn_cast<LoadInst>(&I)) {
    New.Kind = InstKind::Load;
    New.Order = toOrdering(Load->getOrdering());
    New.Align = T.alignment(Load->getAlign());
    Operands = {getPointer(Load->getPointerOperand(), I.getType())};
    return true;
  }
  if (auto *Store = dyn_cast<StoreInst>(&I)) {
    const Value *V = Store->getValueOperand();
    New.Kind = InstKind::Store;
    New.Order = toOrdering(Store->getOrdering());
    New.Align = T.alignment(Store->getAlign());
    Operands = {getStored(V),
                getPointer(Store->getPointerOperand(), V->getType())};
    return true;
  }

  const Value *V = I.getOperand(1);
  if (!V->getType()->isIntegerTy())
    return false;
  Operands = {getPointer(I.getOperand(0), V->getType()), get(V)};
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I)) {
    static_assert(int(AtomicRMWInst::UMin) == int(code::AtomicOp::UMin));
    New.Kind = InstKind::AtomicRMW;
    New.Order = toOrdering(Update->getOrdering());
    New.Update = code::AtomicOp(Update->getOperation());
    return Update->getOperation() <= AtomicRMWInst::UMin;
  }
  auto &Exchange = cast<AtomicCmpXchgInst>(I);
  New.Kind = InstKind::CmpXchg;
  // LLVM 3.7 wants success ordered at least as strongly as failure.
  New.Order = toOrdering(Exchange.getMergedOrdering());
  New.FailureOrder = toOrdering(Exchange.getFailureOrdering());
  New.Flags |= Exchange.isWeak() ? code::Weak : 0;
  Operands.push_back(get(Exchange.getNewValOperand()));
  return true;
}

bool BodyTranslator::describeTerminator(const Instruction &I,
                                        code::Instruction &New) {
  if (auto Found = OutgoingPointers.find(I.getParent());
      Found != OutgoingPointers.end())
    for (const Use *U : Found->second)
      IncomingPointers[{U->getUser(), I.getParent()}] =
          getLike(*U, U->getUser());

  if (auto *Branch = dyn_cast<BranchInst>(&I)) {
    New.Kind = InstKind::Br;
    if (Branch->isConditional())
      Operands.push_back(get(Branch->getCondition()));
    for (unsigned N = 0; N != Branch->getNumSuccessors(); ++N)
      Operands.push_back(getBlock(Branch->getSuccessor(N)));
  } else if (auto *Switch = dyn_cast<SwitchInst>(&I)) {
    New.Kind = InstKind::Switch;
    Operands = {get(Switch->getCondition()),
                getBlock(Switch->getDefaultDest())};
    for (const auto &Case : Switch->cases())
      Operands.insert(Operands.end(), {get(Case.getCaseValue()),
                                       getBlock(Case.getCaseSuccessor())});
  } else if (auto *Return = dyn_cast<ReturnInst>(&I)) {
    New.Kind = InstKind::Ret;
    if (const Value *V = Return->getReturnValue())
      Operands = {V->getType()->isPointerTy()
                      ? getPointer(V, T.Pointers.ofResult(*I.getFunction()))
                      : get(V)};
  } else {
    New.Kind = InstKind::Unreachable;
    return isa<UnreachableInst>(I);
  }
  return true;
}

bool BodyTranslator::addMembers(ArrayRef<unsigned> Positions) {
  for (unsigned Position : Positions)
    Operands.emplace_back(code::MemberId(Position));
  return *max_element(Positions) <= code::Value::MaxIndex;
}

bool BodyTranslator::describe(const Instruction &I, code::Instruction &New) {
  auto Get = [&](unsigned N) { return get(I.getOperand(N)); };
  auto Is = [&](InstKind Kind, std::initializer_list<code::Value> Given) {
    New.Kind = Kind;
    Operands = Given;
    return true;
  };
  switch (I.getOpcode()) {
  case Instruction::Call:
    return describeCall(cast<CallInst>(I), New);
  case Instruction::GetElementPtr:
    return describeGEP(cast<GetElementPtrInst>(I), New);
  case Instruction::PHI: {
    auto &Phi = cast<PHINode>(I);
    New.Kind = InstKind::Phi;
    for (auto [V, From] : zip(Phi.incoming_values(), Phi.blocks()))
      Operands.insert(Operands.end(),
                      {I.getType()->isPointerTy() ? await({&I, From}) : get(V),
                       getBlock(From)});
    return true;
  }
  case Instruction::Load:
  case Instruction::Store:
  case Instruction::AtomicRMW:
  case Instruction::AtomicCmpXchg:
  case Instruction::Fence:
    return describeAccess(I, New);
  case Instruction::ExtractValue:
    return Is(InstKind::ExtractValue, {Get(0)}) &&
           addMembers(cast<ExtractValueInst>(I).getIndices());
  case Instruction::InsertValue:
    return Is(InstKind::InsertValue, {Get(0), getStored(I.getOperand(1))}) &&
           addMembers(cast<InsertValueInst>(I).getIndices());
  case Instruction::ICmp:
  case Instruction::FCmp:
    New.Test = code::Predicate(cast<CmpInst>(I).getPredicate());
    New.Flags = getFlags(I);
    return Is(isa<ICmpInst>(I) ? InstKind::ICmp : InstKind::FCmp,
              {Get(0), getLike(I.getOperand(1), I.getOperand(0))});
  case Instruction::Select:
    return Is(InstKind::Select, {Get(0), getLike(I.getOperand(1), &I),
                                 getLike(I.getOperand(2), &I)});
  case Instruction::ExtractElement:
    return Is(InstKind::ExtractElement, {Get(0), Get(1)});
  case Instruction::InsertElement:
    return Is(InstKind::InsertElement, {Get(0), Get(1), Get(2)});
  case Instruction::ShuffleVector:
    return Is(InstKind::ShuffleVector,
              {Get(0), Get(1),
               get(cast<ShuffleVectorInst>(I).getShuffleMaskForBitcode())});
  case Instruction::Alloca:
    New.Align = T.alignment(cast<AllocaInst>(I).getAlign());
    return Is(InstKind::Alloca, {Get(0)}) &&
           !cast<AllocaInst>(I).getAddressSpace();
  default:
    break;
  }
  if (I.isBinaryOp()) {
    New.Flags = getFlags(I);
    return Is(T.kindOf(I.getOpcode()), {Get(0), Get(1)});
  }
  if (I.isCast())
    return Is(T.kindOf(I.getOpcode()), {Get(0)});
  return I.isTerminator() && describeTerminator(I, New);
}

template <typename Holder>
std::vector<code::Attachment>
BodyTranslator::getAttachments(const Holder &From) {
  SmallVector<std::pair<unsigned, MDNode *>, 4> Attached;
  From.getAllMetadata(Attached);
  // LLVM's order depends on what else the context has seen.
  llvm::sort(Attached,
             [&](auto A, auto B) { return Kinds[A.first] < Kinds[B.first]; });
  std::vector<code::Attachment> Kept;
  for (auto [Kind, Node] : Attached)
    if (Kinds[Kind])
      Kept.push_back({Kinds[Kind], T.metadata(Node)});
  return Kept;
}

void BodyTranslator::replace(const Instruction &I) {
  T.cannotExpress(I);
  if (I.isTerminator())
    Code->append(Current, {InstKind::Unreachable, code::TypeTable::Void}, {});
  if (!I.getType()->isVoidTy())
    Locals[&I] = {T.Out.Constants.getUndef(T.typeOf(&I))};
}

void BodyTranslator::addMarkers(const Instruction &Before) {
  for (DbgVariableRecord &Record : filterDbgVars(Before.getDbgRecordRange())) {
    const Value *Subject = nullptr;
    code::DebugMarker Marker = T.Debug->describe(Record, Subject);
    if (Subject)
      Marker.Subject = get(Subject);
    code::addMarker(T.Out, *Code, Current, {},
                    T.Debug->getMarkerFunction(Marker.IsDeclare), Marker);
  }
}

void BodyTranslator::translate(const Instruction &I) {
  if (T.Debug)
    addMarkers(I);
  Type *Result = I.getType();
  if (Result->isPointerTy() && isa<BitCastInst>(I))
    return;
  code::Instruction New(InstKind::Unreachable, {});
  Operands.clear();
  if (T.Debug)
    Location = T.Debug->get(I.getDebugLoc().get());
  if (!describe(I, New)) {
    if (!I.isLifetimeStartOrEnd())
      replace(I);
    return;
  }
  New.Type = T.typeOf(&I);
  New.Location = Location;
  code::InstId Own = Code->append(Current, New, Operands);
  if (!Result->isVoidTy()) {
    Previous = &I;
    PreviousResult = Own;
    // A pointer may be used through a bitcast, which is left out.
    if (Result->isPointerTy() || I.isUsedByMetadata())
      Locals[&I] = {Own};
    else if (uint32_t Uses = count_if(I.users(), [&](const User *U) {
               return U != I.getNextNode();
             }))
      Locals[&I] = {Own, Uses};
  }
  if (I.hasMetadataOtherThanDebugLoc())
    Code->setAttachments(Own, getAttachments(I));
  if (T.isFaithful() || I.getDebugLoc()) {
    Origins->resize(Own.Index);
    Origins->add(&I);
  }
}

void BodyTranslator::translate(const Function &F) {
  auto Id = T.constant(&F).as<code::FunctionId>();
  Code = &T.Out.Functions[Id].Code;
  Origins = &T.Whole.Origins[Id];
  if (T.isFaithful())
    T.Out.Functions[Id].Attachments = getAttachments(F);
  Locals.clear();
  Awaited.clear();
  OutgoingPointers.clear();
  IncomingPointers.clear();
  for (const Argument &Parameter : F.args())
    Locals[&Parameter] = {code::ArgumentId(Parameter.getArgNo())};

  // Growing would need twice the memory. The rest is for conversions.
  size_t NumInstructions = 0, NumOperands = 0;
  for (const Instruction &I : instructions(F)) {
    ++NumInstructions;
    NumOperands += I.getNumOperands() * (1 + isa<PHINode, ExtractValueInst>(I));
  }
  Code->reserve(NumInstructions + NumInstructions / 8,
                NumOperands + NumOperands / 8);

  Blocks.resize(F.getMaxBlockNumber());
  for (const BasicBlock &BB : F) {
    Blocks[BB.getNumber()] = Code->addBlock();
    for (const PHINode &Phi : BB.phis())
      if (Phi.getType()->isPointerTy())
        for (const Use &U : Phi.incoming_values())
          OutgoingPointers[Phi.getIncomingBlock(U)].push_back(&U);
  }
  for (const BasicBlock &BB : F) {
    Current = Blocks[BB.getNumber()];
    for (const Instruction &I : BB)
      translate(I);
  }
  if (!Awaited.empty())
    Code->mapOperands([&](code::Value V) {
      while (V.is<code::PlaceholderId>()) {
        Edge Source = Awaited[V.index()];
        V = Source.second ? IncomingPointers.lookup(Source)
                          : Locals.lookup(Source.first).V;
        // Only in a module that LLVM's verifier would refuse.
        if (!V)
          V = T.Out.Constants.getUndef(T.typeOf(Source.first));
      }
      return V;
    });
}

void translateBodies(const Module &M, Translator &T) {
  BodyTranslator Bodies(M, T);
  T.Whole.Origins.resize(T.Out.Functions.size());
  for (const Function &F : M) {
    bool WasWhole = !T.Whole.Loss;
    if (!F.isDeclaration() && T.isKept(F))
      Bodies.translate(F);
    if (WasWhole && T.Whole.Loss)
      T.Whole.Loss->Where = Site(F);
  }
}

} // namespace dxilgen::bridge
