#include "Functions.h"
#include "Module/Marks.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/TypedPointerType.h"

using namespace llvm;

namespace dxilgen::bitcode {
namespace {

/// A value that a record can name.
struct Operand {
  /// The word, without its form.
  uint32_t Word = 0;
  /// Set instead for a value that is defined further on.
  const Value *Later = nullptr;
};

/// The kinds of attached metadata that are written, by their numbers there.
constexpr StringRef KeptKinds[] = {
    getMarkName(Mark::ControlFlowHint), getMarkName(Mark::NonUniform),
    getMarkName(Mark::Precise), "llvm.loop", "range"};

class Encoder {
public:
  Encoder(const Module &M, Tables &T, std::map<unsigned, StringRef> &UsedKinds)
      : T(T), Int8(Type::getInt8Ty(M.getContext())), UsedKinds(UsedKinds) {
    M.getMDKindNames(KindNames);
    for (StringRef Name : KindNames)
      KindNumbers.push_back(find(KeptKinds, Name) - KeptKinds);
  }

  EncodedFunction encode(const Function &F);

private:
  static constexpr size_t PageWords = 8191, UsualRecordWords = 32;

  using Edge = std::pair<const Value *, const BasicBlock *>;
  struct Callee {
    FunctionType *Signature;
    unsigned Type;
    Operand Address;
  };
  /// It is forgotten after its last use, which keeps the table small.
  struct Local {
    uint32_t Word = 0, UsesLeft = UINT32_MAX;
  };
  /// An operand that waits for a value, or for what a phi gets from a block.
  struct Fixup {
    size_t PageNumber, Position;
    Edge Source;
  };

  static Operand global(TypedID ID) { return {ID.Value << NumberShift}; }
  LLVM_ATTRIBUTE_ALWAYS_INLINE Operand get(const Value *V) {
    if (V == Previous)
      return {PreviousWord};
    if (auto *C = dyn_cast<Constant>(V))
      return global(T.constant(C));
    auto Found = Locals.find(V);
    if (Found == Locals.end())
      return getUnnumbered(V);
    Operand Result{Found->second.Word};
    if (!--Found->second.UsesLeft)
      Locals.erase(Found);
    return Result;
  }
  Operand getUnnumbered(const Value *V);
  /// May add a record, so it must not be called inside another.
  Operand getPointer(const Value *V, Type *Pointee);
  /// For a value that memory or an aggregate will hold.
  Operand getStored(const Value *V) {
    return V->getType()->isPointerTy() ? getPointer(V, Int8) : get(V);
  }

  void begin() {
    if (Words.size() > PageWords - UsualRecordWords)
      turnPage();
    Start = Words.size();
    Words.push_back(0);
  }
  LLVM_ATTRIBUTE_NOINLINE void turnPage() {
    Out.Pages.push_back(std::exchange(Words, {}));
    Words.reserve(PageWords);
  }
  void literal(uint64_t N) {
    TooLarge |= N >> (32 - NumberShift);
    Words.push_back(N << NumberShift);
  }
  void value(Operand O, OperandForm Form = Relative) {
    if (O.Later)
      await({O.Later, nullptr});
    Words.push_back(O.Word | Form);
  }
  LLVM_ATTRIBUTE_NOINLINE void await(Edge Source) {
    Fixups.push_back({Out.Pages.size(), Words.size(), Source});
  }
  /// A reader needs the type of a value that it has not seen.
  void typedValue(Operand O) {
    value(O);
    if (O.Later)
      literal(T.typeOf(O.Later));
  }
  void block(const BasicBlock *BB) { literal(Blocks[BB->getNumber()]); }
  Operand end(unsigned Code, bool Defines);

  void encode(const Instruction &I);
  unsigned encodeOperands(const Instruction &I);
  unsigned encodeCall(const CallInst &Call);
  unsigned encodeGEP(const GetElementPtrInst &GEP);
  unsigned encodePhi(const PHINode &Phi);
  unsigned encodeMemoryAccess(const Instruction &I);
  unsigned encodeTerminator(const Instruction &I);
  void flags(const Instruction &I);
  void ordering(AtomicOrdering Ordering);
  void orderingAndScope(AtomicOrdering Ordering, SyncScope::ID Scope);
  void attachMetadata(const Instruction &I);

  Tables &T;
  Type *Int8;
  std::map<unsigned, StringRef> &UsedKinds;
  SmallVector<StringRef, 64> KindNames;
  /// For each, its place in KeptKinds, or their number.
  SmallVector<uint8_t, 64> KindNumbers;
  DenseMap<const Function *, Callee> Callees;

  EncodedFunction Out;
  /// The page that is being filled.
  Page Words;
  DenseMap<const Value *, Local> Locals;
  /// Most values are used by the next instruction alone, and stay out of
  /// Locals.
  const Value *Previous = nullptr;
  uint32_t PreviousWord = 0;
  SmallVector<unsigned> Blocks;
  std::vector<Fixup> Fixups;
  /// A pointer that flows into a phi is converted at the end of its block.
  DenseMap<const BasicBlock *, SmallVector<const Use *, 2>> OutgoingPointers;
  DenseMap<Edge, Operand> IncomingPointers;
  size_t Start = 0;
  unsigned NumLocals = 0, NumInstructions = 0;
  bool TooLarge = false;
};

} // namespace

Operand Encoder::getUnnumbered(const Value *V) {
  const Value *Source = stripPointerBitcasts(V);
  bool IsLongChain = isa<BitCastInst>(Source) && V->getType()->isPointerTy();
  if (IsLongChain || !isa<Instruction, Argument, Constant>(Source)) {
    T.cannotExpress(*V);
    return {};
  }
  return Source == V ? Operand{0, V} : get(Source);
}

Operand Encoder::getPointer(const Value *V, Type *Pointee) {
  V = stripPointerBitcasts(V);
  if (auto *C = dyn_cast<Constant>(V))
    return global(T.constant(C, Pointee));
  Type *Own = T.Pointers.of(V);
  if (Own == Pointee)
    return get(V);
  begin();
  if (std::optional<unsigned> Levels = depthOfFirstElement(Own, Pointee)) {
    literal(/*inbounds*/ 1);
    literal(T.type(Own));
    typedValue(get(V));
    for (unsigned I = 0; I <= *Levels; ++I)
      value(global(T.zero()));
    // Readers look the result's type up in the table.
    T.pointerType(V, Pointee);
    return end(bitc::FUNC_CODE_INST_GEP, true);
  }
  typedValue(get(V));
  literal(T.pointerType(V, Pointee));
  literal(bitc::CAST_BITCAST);
  return end(bitc::FUNC_CODE_INST_CAST, true);
}

Operand Encoder::end(unsigned Code, bool Defines) {
  size_t Size = Words.size() - Start - 1;
  TooLarge |= Size >> (32 - SizeShift);
  Words[Start] = Size << SizeShift | (Defines ? DefinesBit : 0) | Code;
  ++NumInstructions;
  return {Defines ? NumLocals++ << NumberShift | LocalBit : 0};
}

void Encoder::flags(const Instruction &I) {
  unsigned Flags = 0;
  if (isa<FPMathOperator>(I)) {
    FastMathFlags Math = I.getFastMathFlags();
    Flags = (Math.noNaNs() ? bitc::NoNaNs : 0) |
            (Math.noInfs() ? bitc::NoInfs : 0) |
            (Math.noSignedZeros() ? bitc::NoSignedZeros : 0) |
            (Math.allowReciprocal() ? bitc::AllowReciprocal : 0);
    // LLVM 3.7's `fast` implies those four.
    if (popcount(Flags) == 4 && Math.allowReassoc())
      Flags |= bitc::UnsafeAlgebra;
  } else if (isa<OverflowingBinaryOperator>(I)) {
    Flags = I.hasNoUnsignedWrap() << bitc::OBO_NO_UNSIGNED_WRAP |
            I.hasNoSignedWrap() << bitc::OBO_NO_SIGNED_WRAP;
  } else if (isa<PossiblyExactOperator>(I)) {
    Flags = I.isExact() << bitc::PEO_EXACT;
  }
  if (Flags)
    literal(Flags);
}

void Encoder::ordering(AtomicOrdering Ordering) {
  // The format has no code for `consume`, which lies in the middle.
  literal(unsigned(Ordering) - isStrongerThanMonotonic(Ordering));
}

void Encoder::orderingAndScope(AtomicOrdering Ordering, SyncScope::ID Scope) {
  ordering(Ordering);
  literal(Scope != SyncScope::SingleThread);
}

unsigned Encoder::encodeCall(const CallInst &Call) {
  const Function *F = Call.getCalledFunction();
  if (!F || F->isIntrinsic() || Call.hasOperandBundles())
    return 0;
  auto [Entry, IsNew] = Callees.try_emplace(F);
  Callee &Target = Entry->second;
  if (IsNew) {
    FunctionType *Signature = T.Pointers.signatureOf(*F);
    Target = {Signature, T.type(Signature), get(F)};
  }
  SmallVector<Operand, 4> Pointers;
  if (Target.Signature != F->getFunctionType())
    for (auto [Argument, Type] : zip(Call.args(), Target.Signature->params()))
      if (auto *Pointer = dyn_cast<TypedPointerType>(Type))
        Pointers.push_back(getPointer(Argument, Pointer->getElementType()));
  begin();
  literal(Target.Type);
  value(Target.Address);
  const Operand *NextPointer = Pointers.begin();
  for (const Value *Argument : Call.args())
    value(NextPointer != Pointers.end() && Argument->getType()->isPointerTy()
              ? *NextPointer++
              : get(Argument));
  return bitc::FUNC_CODE_INST_CALL;
}

unsigned Encoder::encodeGEP(const GetElementPtrInst &GEP) {
  if (GEP.getType()->isVectorTy())
    return 0;
  auto [Source, Zeros] = T.Pointers.indexingOf(cast<GEPOperator>(GEP));
  Operand Base = getPointer(GEP.getPointerOperand(), Source);
  begin();
  literal(GEP.isInBounds());
  literal(T.type(Source));
  typedValue(Base);
  for (unsigned I = 0; I != Zeros; ++I)
    value(global(T.zero()));
  for (const Value *Index : GEP.indices())
    typedValue(get(Index));
  return bitc::FUNC_CODE_INST_GEP;
}

unsigned Encoder::encodePhi(const PHINode &Phi) {
  begin();
  literal(T.typeOf(&Phi));
  for (auto [V, From] : zip(Phi.incoming_values(), Phi.blocks())) {
    bool IsPointer = Phi.getType()->isPointerTy();
    if (IsPointer)
      await({&Phi, From});
    value(IsPointer ? Operand() : get(V), SignedRelative);
    block(From);
  }
  return bitc::FUNC_CODE_INST_PHI;
}

static std::optional<unsigned> atomicCode(AtomicRMWInst::BinOp Operation) {
  static_assert(int(AtomicRMWInst::Xchg) == bitc::RMW_XCHG &&
                int(AtomicRMWInst::UMin) == bitc::RMW_UMIN);
  if (Operation > AtomicRMWInst::UMin)
    return std::nullopt;
  return Operation;
}

unsigned Encoder::encodeMemoryAccess(const Instruction &I) {
  if (auto *Load = dyn_cast<LoadInst>(&I)) {
    Operand Address = getPointer(Load->getPointerOperand(), I.getType());
    begin();
    typedValue(Address);
    literal(T.type(I.getType()));
    literal(T.alignment(Load->getAlign()));
    literal(Load->isVolatile());
    if (!Load->isAtomic())
      return bitc::FUNC_CODE_INST_LOAD;
    orderingAndScope(Load->getOrdering(), Load->getSyncScopeID());
    return bitc::FUNC_CODE_INST_LOADATOMIC;
  }
  if (auto *Store = dyn_cast<StoreInst>(&I)) {
    const Value *V = Store->getValueOperand();
    Operand Address = getPointer(Store->getPointerOperand(), V->getType());
    Operand Stored = getStored(V);
    begin();
    typedValue(Address);
    typedValue(Stored);
    literal(T.alignment(Store->getAlign()));
    literal(Store->isVolatile());
    if (!Store->isAtomic())
      return bitc::FUNC_CODE_INST_STORE;
    orderingAndScope(Store->getOrdering(), Store->getSyncScopeID());
    return bitc::FUNC_CODE_INST_STOREATOMIC;
  }

  const Value *V = I.getOperand(1);
  if (!V->getType()->isIntegerTy())
    return 0;
  Operand Address = getPointer(I.getOperand(0), V->getType());
  begin();
  typedValue(Address);
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I)) {
    std::optional<unsigned> Operation = atomicCode(Update->getOperation());
    if (!Operation)
      return 0;
    value(get(V));
    literal(*Operation);
    literal(Update->isVolatile());
    orderingAndScope(Update->getOrdering(), Update->getSyncScopeID());
    return bitc::FUNC_CODE_INST_ATOMICRMW_OLD;
  }
  auto &Exchange = cast<AtomicCmpXchgInst>(I);
  typedValue(get(V));
  value(get(Exchange.getNewValOperand()));
  literal(Exchange.isVolatile());
  // LLVM 3.7 wants success ordered at least as strongly as failure.
  orderingAndScope(Exchange.getMergedOrdering(), Exchange.getSyncScopeID());
  ordering(Exchange.getFailureOrdering());
  literal(Exchange.isWeak());
  return bitc::FUNC_CODE_INST_CMPXCHG;
}

unsigned Encoder::encodeTerminator(const Instruction &I) {
  if (auto Found = OutgoingPointers.find(I.getParent());
      Found != OutgoingPointers.end())
    for (const Use *U : Found->second)
      IncomingPointers[{U->getUser(), I.getParent()}] =
          getPointer(*U, T.Pointers.of(U->getUser()));

  if (isa<ReturnInst>(I) && I.getNumOperands()) {
    const Value *V = I.getOperand(0);
    Operand Result = V->getType()->isPointerTy()
                         ? getPointer(V, T.Pointers.ofResult(*I.getFunction()))
                         : get(V);
    begin();
    typedValue(Result);
    return bitc::FUNC_CODE_INST_RET;
  }
  begin();
  if (auto *Branch = dyn_cast<BranchInst>(&I)) {
    block(Branch->getSuccessor(0));
    if (Branch->isConditional()) {
      block(Branch->getSuccessor(1));
      value(get(Branch->getCondition()));
    }
    return bitc::FUNC_CODE_INST_BR;
  }
  if (auto *Switch = dyn_cast<SwitchInst>(&I)) {
    literal(T.typeOf(Switch->getCondition()));
    value(get(Switch->getCondition()));
    block(Switch->getDefaultDest());
    for (const auto &Case : Switch->cases()) {
      value(get(Case.getCaseValue()), Absolute);
      block(Case.getCaseSuccessor());
    }
    return bitc::FUNC_CODE_INST_SWITCH;
  }
  return isa<ReturnInst>(I)        ? bitc::FUNC_CODE_INST_RET
         : isa<UnreachableInst>(I) ? bitc::FUNC_CODE_INST_UNREACHABLE
                                   : 0;
}

/// Begins a record and gives its code, or zero if there is none for \p I.
unsigned Encoder::encodeOperands(const Instruction &I) {
  auto Get = [&](unsigned N) { return get(I.getOperand(N)); };
  // Two operands that must have the pointee of Model, if that is a pointer.
  auto BeginWithPair = [&](unsigned First, const Value *Model) {
    auto GetLikeModel = [&](unsigned N) {
      return Model->getType()->isPointerTy()
                 ? getPointer(I.getOperand(N), T.Pointers.of(Model))
                 : Get(N);
    };
    Operand Left = GetLikeModel(First), Right = GetLikeModel(First + 1);
    begin();
    typedValue(Left);
    value(Right);
  };

  switch (I.getOpcode()) {
  case Instruction::Call:
    return encodeCall(cast<CallInst>(I));
  case Instruction::GetElementPtr:
    return encodeGEP(cast<GetElementPtrInst>(I));
  case Instruction::PHI:
    return encodePhi(cast<PHINode>(I));
  case Instruction::Load:
  case Instruction::Store:
  case Instruction::AtomicRMW:
  case Instruction::AtomicCmpXchg:
    return encodeMemoryAccess(I);
  case Instruction::ExtractValue:
    begin();
    typedValue(Get(0));
    for (unsigned Index : cast<ExtractValueInst>(I).indices())
      literal(Index);
    return bitc::FUNC_CODE_INST_EXTRACTVAL;
  case Instruction::InsertValue: {
    Operand Element = getStored(I.getOperand(1));
    begin();
    typedValue(Get(0));
    typedValue(Element);
    for (unsigned Index : cast<InsertValueInst>(I).indices())
      literal(Index);
    return bitc::FUNC_CODE_INST_INSERTVAL;
  }
  case Instruction::ICmp:
  case Instruction::FCmp:
    BeginWithPair(0, I.getOperand(0));
    literal(cast<CmpInst>(I).getPredicate());
    flags(I);
    return bitc::FUNC_CODE_INST_CMP2;
  case Instruction::Select:
    BeginWithPair(1, &I);
    typedValue(Get(0));
    return bitc::FUNC_CODE_INST_VSELECT;
  case Instruction::ExtractElement:
    begin();
    typedValue(Get(0));
    typedValue(Get(1));
    return bitc::FUNC_CODE_INST_EXTRACTELT;
  case Instruction::InsertElement:
    BeginWithPair(0, &I);
    typedValue(Get(2));
    return bitc::FUNC_CODE_INST_INSERTELT;
  case Instruction::ShuffleVector:
    BeginWithPair(0, &I);
    value(get(cast<ShuffleVectorInst>(I).getShuffleMaskForBitcode()));
    return bitc::FUNC_CODE_INST_SHUFFLEVEC;
  case Instruction::Alloca: {
    auto &Alloca = cast<AllocaInst>(I);
    if (Alloca.getAddressSpace() != 0)
      return 0;
    constexpr unsigned ExplicitType = 1 << 6;
    begin();
    literal(T.type(Alloca.getAllocatedType()));
    literal(T.typeOf(Alloca.getArraySize()));
    value(Get(0), Absolute);
    literal(T.alignment(Alloca.getAlign()) | ExplicitType);
    return bitc::FUNC_CODE_INST_ALLOCA;
  }
  case Instruction::Fence:
    begin();
    orderingAndScope(cast<FenceInst>(I).getOrdering(),
                     cast<FenceInst>(I).getSyncScopeID());
    return bitc::FUNC_CODE_INST_FENCE;
  default:
    break;
  }
  if (I.isBinaryOp()) {
    BeginWithPair(0, &I);
    literal(Tables::binaryCode(I.getOpcode()));
    flags(I);
    return bitc::FUNC_CODE_INST_BINOP;
  }
  if (I.isCast()) {
    begin();
    typedValue(Get(0));
    literal(T.typeOf(&I));
    literal(T.castCode(I.getOpcode()));
    return bitc::FUNC_CODE_INST_CAST;
  }
  return I.isTerminator() ? encodeTerminator(I) : 0;
}

void Encoder::attachMetadata(const Instruction &I) {
  SmallVector<std::pair<unsigned, MDNode *>, 4> Attached;
  I.getAllMetadataOtherThanDebugLoc(Attached);
  // The numbers of kinds depend on what else the context has seen.
  llvm::sort(Attached, [&](auto A, auto B) {
    return KindNames[A.first] < KindNames[B.first];
  });
  SmallVector<uint32_t, 8> Record{0, NumInstructions - 1};
  for (auto [Kind, Node] : Attached) {
    unsigned Number = KindNumbers[Kind];
    if (Number == std::size(KeptKinds))
      continue;
    UsedKinds[Number] = KeptKinds[Number];
    Record.append({Number, T.metadata(Node)});
  }
  if ((Record[0] = Record.size() - 1) > 1)
    Out.Attachments.append(Record);
}

void Encoder::encode(const Instruction &I) {
  Type *Result = I.getType();
  if (Result->isPointerTy() && isa<BitCastInst>(I))
    return;
  unsigned Code = encodeOperands(I);
  if (!Code) {
    if (!I.isLifetimeStartOrEnd())
      T.cannotExpress(I);
    return;
  }
  Operand Defined = end(Code, !Result->isVoidTy());
  if (!Result->isVoidTy()) {
    Previous = &I;
    PreviousWord = Defined.Word;
    // A pointer may be used through a bitcast, which has no record.
    if (Result->isPointerTy())
      Locals[&I] = {Defined.Word};
    else if (uint32_t Uses = count_if(I.users(), [&](const User *U) {
               return U != I.getNextNode();
             }))
      Locals[&I] = {Defined.Word, Uses};
    // These make a type that no operand names; readers want it in the table.
    if (isa<GetElementPtrInst, AllocaInst, CmpInst, ShuffleVectorInst,
            AtomicCmpXchgInst>(I))
      T.typeOf(&I);
    if (isa<AtomicCmpXchgInst>(I))
      T.type(Type::getInt1Ty(I.getContext()));
  }
  if (I.hasMetadataOtherThanDebugLoc())
    attachMetadata(I);
}

EncodedFunction Encoder::encode(const Function &F) {
  Out = {};
  Locals.clear();
  Fixups.clear();
  OutgoingPointers.clear();
  IncomingPointers.clear();
  NumLocals = 0;
  for (const Argument &Parameter : F.args())
    Locals[&Parameter] = {NumLocals++ << NumberShift | LocalBit};
  Out.NumArguments = NumLocals;

  Blocks.resize(F.getMaxBlockNumber());
  unsigned NumBlocks = 0;
  for (const BasicBlock &BB : F) {
    Blocks[BB.getNumber()] = NumBlocks++;
    for (const PHINode &Phi : BB.phis())
      if (Phi.getType()->isPointerTy())
        for (const Use &U : Phi.incoming_values())
          OutgoingPointers[Phi.getIncomingBlock(U)].push_back(&U);
  }
  begin();
  literal(NumBlocks);
  end(bitc::FUNC_CODE_DECLAREBLOCKS, false);
  NumInstructions = 0;

  for (const BasicBlock &BB : F)
    for (const Instruction &I : BB)
      if (T.Failure.empty())
        encode(I);
  Out.Pages.push_back(std::exchange(Words, {}));
  for (auto [Number, Position, Source] : Fixups) {
    Operand O = Source.second ? IncomingPointers.lookup(Source)
                              : Operand{0, Source.first};
    Out.Pages[Number][Position] |=
        O.Later ? Locals.lookup(O.Later).Word : O.Word;
  }
  if (TooLarge || (NumLocals | T.NumValues) >> (32 - NumberShift))
    T.fail("too many values or operands to write");
  return std::move(Out);
}

std::vector<EncodedFunction>
encodeFunctions(const Module &M, Tables &T,
                std::map<unsigned, StringRef> &UsedKinds) {
  Encoder E(M, T, UsedKinds);
  std::vector<EncodedFunction> Bodies;
  for (const Function &F : M) {
    if (F.isDeclaration() || !T.Failure.empty())
      continue;
    Bodies.push_back(E.encode(F));
    if (!T.Failure.empty())
      T.FailureSite = F;
  }
  return Bodies;
}

} // namespace dxilgen::bitcode
