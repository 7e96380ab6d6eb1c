// The optimiser addresses memory by bytes, which the validator and drivers
// refuse in a struct that they must understand.

#include "Payloads.h"
#include "Bridge/Interface/Pointees.h"
#include "Lowering/Common/Callees.h"
#include "TypedMemory.h"
#include "dxilgen/Core/Module/Sizes.h"
#include "dxilgen/IR/OpTypes.h"
#include "dxilgen/IR/OpViews.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/TypedPointerType.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace dxilgen;

/// The largest aggregate that the code indexes or moves at \p Pointer; or else
/// the one type that it moves there, if it goes nowhere else.
static Type *findUsedType(Value &Pointer, const DataLayout &DL) {
  Type *Best = nullptr;
  bool IsStepped = false;
  for (Use &U : Pointer.uses()) {
    Type *T = nullptr;
    auto *Call = dyn_cast<CallInst>(U.getUser());
    if (auto *GEP = dyn_cast<GetElementPtrInst>(U.getUser()))
      T = GEP->getSourceElementType();
    else if (getLoadStorePointerOperand(U.getUser()) == &Pointer)
      T = getLoadStoreType(U.getUser());
    else if (Call && Call->isArgOperand(&U))
      T = Call->getParamByRefType(U.getOperandNo());
    if (!T || !T->isSized())
      continue;
    IsStepped |= isa<GetElementPtrInst>(U.getUser()) && !T->isAggregateType();
    auto Rank = [&](Type *Each) {
      return std::pair(Each->isAggregateType(),
                       DL.getTypeAllocSize(Each).getFixedValue());
    };
    if (!Best || Rank(T) > Rank(Best))
      Best = T;
  }
  return Best && IsStepped && !Best->isAggregateType() ? nullptr : Best;
}

void Payloads::findTypes(Function &F) {
  for (Argument &Parameter : F.args()) {
    if (!Parameter.getType()->isPointerTy())
      continue;
    Type *FrontEnd = Parameter.getPointeeInMemoryValueType();
    if (Type *T =
            FrontEnd ? FrontEnd : findUsedType(Parameter, F.getDataLayout()))
      Parameters[&Parameter] = T;
  }
}

static bool isExternalCall(const Value *V) {
  auto *Call = dyn_cast<CallInst>(V);
  return Call && !Call->getIntrinsicID();
}

/// The users of \p Root and of the addresses that are computed from it.
static SmallVector<User *> findUsers(Value *Root) {
  SmallVector<User *> All(Root->users());
  for (size_t I = 0; I != All.size(); ++I)
    if (isa<GEPOperator, AddrSpaceCastOperator, BitCastOperator>(All[I]))
      append_range(All, All[I]->users());
  return All;
}

/// The optimiser leaves no trace of a struct but the offsets of its members. If
/// \p Used does not hold all of those, an array of scalars stands in for it.
static Type *coverAccesses(BitEmitter &E, Argument &Parameter, Type *Used) {
  SmallVector<Type *> Scalars;
  uint64_t End = 0;
  bool IsIndexed = false;
  for (User *U : findUsers(&Parameter)) {
    if (!isAccess(*U))
      continue;
    auto &Access = cast<Instruction>(*U);
    Offset At = getAddress(getAccessedPointer(Access), E.DL).Bytes;
    E.moveTo(&Access);
    E.Facts.appendLaneTypes(getAccessedType(Access), Scalars);
    IsIndexed |= !At.isConstant();
    End = std::max(
        End,
        uint32_t(At.getFixedPart()) +
            E.DL.getTypeStoreSize(getAccessedType(Access)).getFixedValue());
  }
  uint64_t Size = Parameter.getDereferenceableBytes(),
           Held = Used ? E.DL.getTypeAllocSize(Used).getFixedValue() : 0;
  if (Scalars.empty() || (End <= Held && !(IsIndexed && Size > Held)))
    return Used;
  if (IsIndexed && !Size) {
    E.fail(DiagID::Address, "parameter " + Twine(Parameter.getArgNo() + 1) +
                                " is indexed at run time, but nothing shows "
                                "what it points to; make it a ptr byref(%T)");
    return nullptr;
  }
  Type *Word =
      all_equal(Scalars) ? Scalars[0]
      : any_of(Scalars, [](Type *T) { return T->getScalarSizeInBits() == 16; })
          ? E.getInt16Ty()
          : E.getInt32Ty();
  uint64_t Stride = E.DL.getTypeAllocSize(Word);
  // A wider scalar may be a copy of narrower members, between other members.
  if (Stride > 4 && (Size | End) % Stride) {
    Word = E.getInt32Ty();
    Stride = 4;
  }
  return ArrayType::get(Word, divideCeil(std::max(Size, End), Stride));
}

/// What the call or its callee says that operand \p U points to, if anything.
static Type *findStatedType(const Use &U, const OperationTable &Table) {
  auto &Call = cast<CallInst>(*U.getUser());
  if (Type *T = Call.getParamByRefType(U.getOperandNo()))
    return T;
  std::optional<OpCode> Code = getOpCode(Call);
  if (const OpCodeProperty *Op = Code ? Table.find(*Code) : nullptr)
    if (auto Overloads =
            expectedToOptional(getOverloads(*Op, *Call.getCalledFunction())))
      for (Type *Overload : *Overloads)
        if (auto *Pointer = dyn_cast<TypedPointerType>(Overload))
          return Pointer->getElementType();
  return nullptr;
}

/// The member of \p Memory that operand \p U points to. Several may start at
/// one address, so a stated type decides, and else the GEP's, or it is the
/// outermost.
static TypedMemory::Member findPassedMember(BitEmitter &E, TypedMemory &Memory,
                                            const Use &U) {
  Type *Wanted = findStatedType(U, E.Table);
  if (auto *GEP = dyn_cast<GEPOperator>(U.get());
      !Wanted && GEP && GEP->getSourceElementType()->isAggregateType() &&
      !GEP->getResultElementType()->isIntegerTy(8) && GEP->getNumIndices() > 1)
    Wanted = GEP->getResultElementType();
  return Memory.findMember(getAddress(U, E.DL).Bytes,
                           [&](Type *T) { return !Wanted || T == Wanted; });
}

void Payloads::copyMembers(BitEmitter &E) {
  SmallVector<Use *> Operands;
  for (Function &Callee : E.M)
    if (any_of(Callee.getFunctionType()->params(),
               [&](Type *T) { return T == E.getPtrTy(); }) &&
        !Callee.isIntrinsic())
      for (User *U : Callee.users())
        if (auto *Call = dyn_cast<CallInst>(U);
            Call && findCalledOperation(*Call, E.Table))
          for (Use &Operand : Call->args())
            if (Operand->getType() == E.getPtrTy())
              Operands.push_back(&Operand);

  for (Use *U : Operands) {
    auto *Call = cast<CallInst>(U->getUser());
    Value *Pointer = *U, *Root = getRoot(Pointer);
    Type *Whole = isa<Argument>(Root) ? Parameters.lookup(Root)
                  : isa<AllocaInst, GlobalVariable>(Root)
                      ? getDeclaredType(Root)
                      : nullptr;
    if (!Whole)
      continue;
    E.moveTo(Call);
    TypedMemory Memory(E, Root, Whole, Whole);
    Type *T = findStatedType(*U, E.Table);
    if (!T)
      T = findPassedMember(E, Memory, *U).Ty;
    if (!T || !T->isStructTy() || (T == Whole && Pointer == Root))
      continue;
    Value *Copy =
        new AllocaInst(T, 0, "", Call->getFunction()->front().begin());
    E.CreateStore(E.CreateLoad(T, Pointer), Copy);
    U->set(Copy);
    if (isReadOnly(Root) || Call->doesNotReturn())
      continue;
    E.moveTo(Call->getNextNode());
    E.CreateStore(E.CreateLoad(T, Copy), Pointer);
  }
}

void Payloads::renameOverload(CallInst &Call, Type *Old) {
  Function *F = Call.getCalledFunction();
  Type *New = Arrays.lookup(Old);
  if (StringRef Name = F->getName(); New != Old && New->isStructTy() &&
                                     isOpFunction(*F) &&
                                     !cast<StructType>(Old)->isLiteral() &&
                                     Name.consume_back(Old->getStructName()))
    F->setName((Name + New->getStructName()).str());
}

void Payloads::removeVectors(Value &Root, Type *Old) {
  Type *New = Arrays.get(Old);
  if (New == Old)
    return;
  if (auto *Local = dyn_cast<AllocaInst>(&Root))
    Local->setAllocatedType(New);
  else if (auto *Global = dyn_cast<GlobalVariable>(&Root))
    Global->replaceInitializer(UndefValue::get(New));
  else
    renameOverload(cast<CallInst>(Root), Old);
}

Type *Payloads::findType(Value *Root, bool InLibrary) {
  if (isa<Argument>(Root))
    return Parameters.lookup(Root);
  if (isa<ConstantData>(Root))
    return nullptr;
  auto [Known, IsNew] = Others.try_emplace(Root);
  if (!IsNew)
    return Known->second;
  Type *T = nullptr;
  if (isExternalCall(Root))
    T = findUsedType(*Root, cast<CallInst>(Root)->getDataLayout());
  else if (isa<AllocaInst, GlobalVariable>(Root) &&
           any_of(findUsers(Root), isExternalCall))
    T = getDeclaredType(Root);
  // Outside a library, only a payload is passed on, and that is a struct.
  Type *Element = T;
  while (Element && Element->isArrayTy() && !isExternalCall(Root))
    Element = getElement(Element, 0);
  auto *Struct = dyn_cast_if_present<StructType>(Element);
  auto *Global = dyn_cast<GlobalVariable>(Root);
  if (InLibrary ? !Struct && isExternalCall(Root)
                : !Struct ||
                      (Global && Global->getAddressSpace() != GroupSharedSpace))
    return nullptr;
  if (!InLibrary && Struct->hasName())
    removeVectors(*Root, T);
  return Known->second = T;
}

void Payloads::typeOperand(BitEmitter &E, Use &U, Type *Whole) {
  Value *Root = getRoot(U);
  TypedMemory Memory(E, Root, Whole, Arrays.lookup(Whole));
  TypedMemory::Member Passed = findPassedMember(E, Memory, U);
  auto &Call = cast<CallInst>(*U.getUser());
  if (!Passed.Ty)
    return E.fail(DiagID::Address, "operand " + Twine(U.getOperandNo() + 1) +
                                       " of '" +
                                       Call.getCalledFunction()->getName() +
                                       "' does not point to one member of " +
                                       toText(Whole) + " that has its type");
  U.set(E.CreateAddrSpaceCast(Memory.getPointer(Passed), U->getType()));
  renameOverload(Call, Passed.Ty);
}

void Payloads::typeAccesses(BitEmitter &E, Function &F, bool InLibrary) {
  // A shader's payload needs its real struct.
  bool IsExported = !F.hasFnAttribute("hlsl.shader");
  for (Argument &Parameter : F.args())
    if (IsExported && Parameter.getType()->isPointerTy() &&
        !Parameter.getPointeeInMemoryValueType())
      if (Type *T = coverAccesses(E, Parameter, Parameters.lookup(&Parameter)))
        Parameters[&Parameter] = T;

  SmallVector<std::pair<Use *, Type *>> Uses;
  for (Instruction &I : instructions(F))
    if (isAccess(I) || isExternalCall(&I))
      for (Use &U : I.operands())
        if (isAccess(I) ? U.getOperandNo() == isa<StoreInst>(I)
                        : U->getType()->isPointerTy() && !isa<Function>(U))
          if (Type *Whole = findType(getRoot(U), InLibrary))
            Uses.emplace_back(&U, Whole);

  SmallVector<WeakTrackingVH> Old;
  // Last first, so that splitting a block moves each instruction once.
  for (auto [U, Whole] : reverse(Uses)) {
    if (E.failed())
      return;
    auto &I = cast<Instruction>(*U->getUser());
    Address A = getAddress(*U, E.DL);
    E.moveTo(&I);
    Old.emplace_back(*U);
    if (!isAccess(I))
      typeOperand(E, *U, Whole);
    else if (Whole->isAggregateType() || *U != A.Root ||
             Whole != getAccessedType(I))
      TypedMemory(E, A.Root, Whole, Arrays.lookup(Whole))
          .replaceAccess(I, A.Bytes);
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Old);
}

/// What the operation \p Code points to, where \p Entry calls it.
static Type *findOperationPayload(const Function &Entry, OpCode Code,
                                  const OperationTable &Table) {
  for (const Instruction &I : instructions(Entry))
    if (getOpCode(I) == Code)
      if (auto Overloads = expectedToOptional(getOverloads(
              *Table.find(Code), *cast<CallInst>(I).getCalledFunction())))
        return cast<TypedPointerType>(Overloads->front())->getElementType();
  return nullptr;
}

std::string Payloads::measure(ModuleInfo &Info,
                              const OperationTable &Table) const {
  code::TypeSizes Sizes(Info.outline().Types, Info.Target.Native16Bit);
  std::string Unknown;
  for (EntryPoint &Entry : Info.Entries) {
    const Function &F = *Info.get(Entry.Function);
    if (Type *T = Entry.Mesh
                      ? findOperationPayload(F, OpCode::GetMeshPayload, Table)
                      : nullptr)
      Entry.Mesh->PayloadSize = Sizes.getSize(Info.refer(T));
    if (Type *T = Entry.Amplification
                      ? findOperationPayload(F, OpCode::DispatchMesh, Table)
                      : nullptr)
      Entry.Amplification->PayloadSize = Sizes.getSize(Info.refer(T));

    uint64_t Needed = spec::findStageRule(Entry.Stage)->RequiredTags;
    const std::tuple<spec::EntryTag, std::optional<uint32_t> *, const char *>
        Wanted[] = {
            {spec::EntryTag::RayPayloadSize, &Entry.PayloadSize, "payload"},
            {spec::EntryTag::RayAttribSize, &Entry.AttributeSize,
             "attributes"}};
    for (auto [I, Each] : enumerate(Wanted)) {
      auto [Tag, Size, Name] = Each;
      if (!(Needed & spec::maskOf(Tag)))
        continue;
      Type *T = I < F.arg_size() ? Parameters.lookup(F.getArg(I)) : nullptr;
      if (T && T->isStructTy())
        *Size = Sizes.getSize(Info.refer(T));
      else
        Unknown = (Twine(getStageName(Entry.Stage)) + " shader '" + Entry.Name +
                   "' does not show the struct of its " + Name +
                   "; make parameter " + Twine(I + 1) + " a ptr byref(%T)")
                      .str();
    }
  }
  return Unknown;
}

void Payloads::declare(Module &M) const {
  for (Function &F : M) {
    SmallVector<Type *> Pointees{nullptr};
    for (const Argument &Parameter : F.args())
      Pointees.push_back(F.isDeclaration() ? nullptr
                                           : Parameters.lookup(&Parameter));
    declarePointees(F, Pointees);
  }
}
