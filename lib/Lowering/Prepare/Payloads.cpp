// The optimiser addresses memory by bytes, which the validator and drivers
// refuse in a struct that they must understand.

#include "Payloads.h"
#include "Lowering/Common/Address.h"
#include "Module/Pointees.h"
#include "Module/Sizes.h"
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
    Type *Stated = Parameter.getPointeeInMemoryValueType();
    if (Type *T = Stated ? Stated : findUsedType(Parameter, F.getDataLayout()))
      Parameters[&Parameter] = T;
  }
}

static bool isExternalCall(const Value *V) {
  auto *Call = dyn_cast<CallInst>(V);
  return Call && !Call->getIntrinsicID();
}

Type *Payloads::withoutVectors(Type *T) {
  if (Type *Known = Replaced.lookup(T))
    return Known;
  SmallVector<Type *> Parts;
  for (Type *Part : T->subtypes())
    Parts.push_back(withoutVectors(Part));
  Type *New = T;
  if (T->isVectorTy() || T->isArrayTy())
    New = ArrayType::get(Parts[0], countElements(T));
  else if (auto *Struct = dyn_cast<StructType>(T);
           Struct && !equal(Parts, T->subtypes()))
    New = StructType::create(T->getContext(), Parts,
                             Struct->hasName() ? Struct->getName()
                                               : "struct.anon");
  return Replaced[T] = New;
}

void Payloads::removeVectors(Value &Root, StructType *Old) {
  auto *New = cast<StructType>(withoutVectors(Old));
  if (New == Old)
    return;
  if (auto *Local = dyn_cast<AllocaInst>(&Root))
    Local->setAllocatedType(New);
  else if (auto *Global = dyn_cast<GlobalVariable>(&Root))
    Global->replaceInitializer(UndefValue::get(New));
  // A call that is DXIL already has the struct in its name.
  for (Value *V :
       concat<Value *>(std::array{&Root}, to_vector_of<Value *>(Root.users())))
    if (Function *F = isExternalCall(V) ? cast<CallInst>(V)->getCalledFunction()
                                        : nullptr)
      if (StringRef Name = F->getName();
          isOpFunction(*F) && Name.consume_back(Old->getName()))
        F->setName((Name + New->getName()).str());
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
  else if (any_of(Root->users(), isExternalCall))
    T = getDeclaredType(Root);
  auto *Struct = dyn_cast_if_present<StructType>(T);
  auto *Global = dyn_cast<GlobalVariable>(Root);
  if (Global && Global->getAddressSpace() != GroupSharedSpace && !InLibrary)
    Struct = nullptr;
  if (Struct && Struct->hasName() && !InLibrary)
    removeVectors(*Root, Struct);
  return Known->second = Struct;
}

namespace {

/// One load or store, scalar by scalar.
class TypedAccess {
public:
  /// Offsets are those of \p Whole. \p Kept has the same members.
  TypedAccess(BitEmitter &E, Value *Root, Type *Whole, Type *Kept)
      : E(E), Root(Root), Whole(Whole), Kept(Kept) {}

  void redirect(Instruction &Atomic, const Offset &At) {
    Type *T = Atomic.getOperand(1)->getType();
    auto [Pointer, Member] = findMember(At);
    if (Member == T)
      Atomic.setOperand(0, Pointer);
    else
      refuse(T, At);
  }

  /// With a null \p Stored it loads. Null after an error.
  Value *move(Type *T, const Offset &At, Value *Stored) {
    if (!isCompound(T))
      return moveScalar(T, At, Stored);
    Value *Result = PoisonValue::get(T);
    for (uint64_t I = 0, N = countElements(T);
         I != N && Result && E.grow(3, "a payload's access"); ++I) {
      Value *Part = !Stored           ? nullptr
                    : T->isVectorTy() ? E.CreateExtractElement(Stored, I)
                                      : E.CreateExtractValue(Stored, I);
      Part = move(getElement(T, I), At + getOffset(T, I), Part);
      if (!Part || Stored)
        Result = Part;
      else
        Result = T->isVectorTy() ? E.CreateInsertElement(Result, Part, I)
                                 : E.CreateInsertValue(Result, Part, I);
    }
    return E.failed() ? nullptr : Result;
  }

private:
  uint64_t getSize(Type *T) const { return E.DL.getTypeAllocSize(T); }
  uint64_t getOffset(Type *T, uint64_t I) const {
    auto *Struct = dyn_cast<StructType>(T);
    return Struct ? E.DL.getStructLayout(Struct)->getElementOffset(I)
                  : I * getSize(getElement(T, 0));
  }

  void refuse(Type *T, const Offset &At) {
    E.fail(DiagID::Address, "an access of type " + toText(T) + " at byte " +
                                Twine(At.getFixedPart()) +
                                " does not cover whole members of " +
                                toText(Whole) + ", which must keep its type");
  }

  /// The pointer to the member that starts there, if one does.
  std::pair<Value *, Type *> findMember(Offset At) {
    SmallVector<Value *> Path{E.getInt32(0)};
    Type *T = Whole;
    while (isCompound(T) && countElements(T) &&
           uint64_t(At.getFixedPart()) < getSize(T)) {
      if (auto *Struct = dyn_cast<StructType>(T)) {
        unsigned Field =
            E.DL.getStructLayout(Struct)->getElementContainingOffset(
                At.getFixedPart());
        Path.push_back(E.getInt32(Field));
        At = At + -int64_t(getOffset(T, Field));
        T = getElement(T, Field);
      } else {
        T = getElement(T, 0);
        Path.push_back(
            At.takeMultiples(std::max<uint64_t>(getSize(T), 1)).emit(E));
      }
    }
    if (isCompound(T) || !At.isConstant() || At.getFixedPart())
      return {};
    return {Path.size() == 1
                ? Root
                : E.Insert(GetElementPtrInst::CreateInBounds(Kept, Root, Path)),
            T};
  }

  /// The optimiser may have merged several members into one wider value.
  Value *moveScalar(Type *T, const Offset &At, Value *Stored) {
    Values Pointers;
    SmallVector<Type *> Types;
    uint64_t Covered = 0;
    while (Covered < getSize(T)) {
      auto [Pointer, Member] = findMember(At + Covered);
      if (!Pointer || !getSize(Member))
        break;
      Pointers.push_back(Pointer);
      Types.push_back(Member);
      Covered += getSize(Member);
    }
    bool IsWhole = Types.size() == 1 && Types[0] == T;
    auto IsNumber = [](Type *Each) {
      return Each->getScalarSizeInBits() >= 16;
    };
    if (Covered != getSize(T) ||
        (!IsWhole && !(IsNumber(T) && all_of(Types, IsNumber))))
      return refuse(T, At), nullptr;
    if (Stored) {
      for (auto [V, Pointer] :
           zip(IsWhole ? Values{Stored} : E.recast(Stored, Types), Pointers))
        E.CreateStore(V, Pointer);
      return Stored;
    }
    Values Loaded;
    for (auto [Member, Pointer] : zip(Types, Pointers))
      Loaded.push_back(E.CreateLoad(Member, Pointer));
    return IsWhole ? Loaded[0] : E.recast(Loaded, T)[0];
  }

  BitEmitter &E;
  Value *Root;
  Type *Whole, *Kept;
};

} // namespace

void Payloads::typeAccesses(BitEmitter &E, Function &F, bool InLibrary) {
  SmallVector<WeakTrackingVH> Old;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (isExternalCall(&I))
      for (Value *Operand : I.operand_values())
        if (isa<AllocaInst, GlobalVariable>(Operand))
          findType(Operand, InLibrary);
    bool IsAtomic = isa<AtomicRMWInst, AtomicCmpXchgInst>(I);
    Value *Pointer =
        IsAtomic ? I.getOperand(0) : getLoadStorePointerOperand(&I);
    Type *Whole = Pointer && !E.failed() ? findType(getRoot(Pointer), InLibrary)
                                         : nullptr;
    if (!Whole || (!Whole->isAggregateType() && Pointer == getRoot(Pointer) &&
                   (IsAtomic || Whole == getLoadStoreType(&I))))
      continue;
    E.moveTo(&I);
    Old.emplace_back(Pointer);
    Address A = getAddress(Pointer, E.DL);
    TypedAccess Access(E, A.Root, Whole, Replaced.lookup_or(Whole, Whole));
    if (IsAtomic) {
      Access.redirect(I, A.Bytes);
    } else if (Value *Result =
                   Access.move(getLoadStoreType(&I), A.Bytes,
                               isa<StoreInst>(I) ? I.getOperand(0) : nullptr)) {
      if (isa<LoadInst>(I))
        I.replaceAllUsesWith(Result);
      I.eraseFromParent();
    }
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Old);
}

/// What the operation \p Code points to, where \p Entry calls it.
static Type *findOperationPayload(const EntryPoint &Entry, OpCode Code,
                                  const OperationTable &Table) {
  for (const Instruction &I : instructions(*Entry.Function))
    if (getOpCode(I) == Code)
      if (auto Overloads = expectedToOptional(getOverloads(
              *Table.find(Code), *cast<CallInst>(I).getCalledFunction())))
        return cast<TypedPointerType>(Overloads->front())->getElementType();
  return nullptr;
}

std::string Payloads::measure(ModuleInfo &Info,
                              const OperationTable &Table) const {
  TypeSizes Sizes(Info.Target.Native16Bit);
  std::string Unknown;
  for (EntryPoint &Entry : Info.Entries) {
    if (Type *T = Entry.Mesh ? findOperationPayload(
                                   Entry, OpCode::GetMeshPayload, Table)
                             : nullptr)
      Entry.Mesh->PayloadSize = Sizes.getSize(T);
    if (Type *T = Entry.Amplification
                      ? findOperationPayload(Entry, OpCode::DispatchMesh, Table)
                      : nullptr)
      Entry.Amplification->PayloadSize = Sizes.getSize(T);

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
      Type *T = I < Entry.Function->arg_size()
                    ? Parameters.lookup(Entry.Function->getArg(I))
                    : nullptr;
      if (T && T->isStructTy())
        *Size = Sizes.getSize(T);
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
