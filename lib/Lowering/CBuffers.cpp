// Reads !hlsl.cbs, and finds the row and column of each access.

#include "CBuffers.h"
#include "Cells.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;
using namespace dxilgen;

static constexpr unsigned RowBytes = 16;

/// \p Ty, if it is dx.Layout or dx.CBuffer with a size and offsets.
static TargetExtType *asExplicit(Type *Ty) {
  auto *Target = dyn_cast<TargetExtType>(Ty);
  if (!Target || Target->getNumTypeParameters() != 1 ||
      !is_contained({"dx.Layout", "dx.CBuffer"}, Target->getName()))
    return nullptr;
  Type *Inner = Target->getTypeParameter(0);
  if (!Target->getNumIntParameters())
    return asExplicit(Inner);
  return Inner->isStructTy() && Inner->isSized() &&
                 Target->getNumIntParameters() == countElements(Inner) + 1
             ? Target
             : nullptr;
}

static StructType *getFields(Type *Ty) {
  TargetExtType *Explicit = asExplicit(Ty);
  return dyn_cast<StructType>(Explicit ? Explicit->getTypeParameter(0) : Ty);
}

bool dxilgen::hasExplicitOffsets(Type *HandleTy) {
  return asExplicit(HandleTy);
}

void CBuffers::findBinding(Buffer &B) {
  CallInst *Found = nullptr;
  for (User *U : B.Variable->users()) {
    auto *Store = dyn_cast<StoreInst>(U);
    if (!Store || isa<UndefValue>(Store->getValueOperand()))
      continue;
    auto *Call = dyn_cast<IntrinsicInst>(Store->getValueOperand());
    if (!Call || Call->getType() != B.Variable->getValueType() ||
        !Call->getCalledFunction()->getName().contains(
            ".resource.handlefrom") ||
        !all_of(Call->args(), IsaPred<Constant>) ||
        (Found && !equal(Found->operand_values(), Call->operand_values())))
      return;
    Found = Call;
  }
  if (Found) {
    B.Create = Found->getCalledFunction();
    B.Arguments.assign(Found->arg_begin(), Found->arg_end());
  }
}

void CBuffers::readRecord(const MDNode &Record) {
  auto GetVariable = [](Metadata *Operand) {
    return mdconst::dyn_extract_or_null<GlobalVariable>(Operand);
  };
  // The optimiser deletes the variables of a buffer that is not used.
  if (Record.getNumOperands() &&
      all_of(Record.operands(), std::logical_not<Metadata *>()))
    return;
  GlobalVariable *Variable =
      Record.getNumOperands() ? GetVariable(Record.getOperand(0)) : nullptr;
  auto *Handle =
      Variable ? dyn_cast<TargetExtType>(Variable->getValueType()) : nullptr;
  if (!Handle || Handle->getNumTypeParameters() != 1 ||
      !is_contained({"dx.CBuffer", "spirv.VulkanBuffer"}, Handle->getName()))
    return E.fail("!hlsl.cbs: a record must start with a global that holds a "
                  "constant buffer's handle");
  std::string Place =
      ("!hlsl.cbs: constant buffer '" + Variable->getName() + "'").str();
  TargetExtType *Explicit = asExplicit(Handle);
  StructType *Fields =
      getFields(Explicit ? Explicit : Handle->getTypeParameter(0));
  if (!Fields || !Fields->isSized() ||
      (!Explicit && Handle->getName() == "dx.CBuffer" &&
       Handle->getNumIntParameters()))
    return E.fail(Place + " must hold a struct, with one offset for each "
                          "member if it lists any");

  SmallVector<uint32_t> Offsets;
  if (Explicit)
    Offsets = getPacking(Explicit).Offsets;
  else if (auto Packed = expectedToOptional(Padded.getMemberOffsets(Fields)))
    Offsets.assign(Packed->begin(), Packed->end());
  else
    append_range(Offsets, E.DL.getStructLayout(Fields)->getMemberOffsets());

  ArrayRef<MDOperand> Named = Record.operands().drop_front();
  size_t Count =
      count_if(Fields->elements(), [](Type *T) { return !getPaddingSize(T); });
  if (Count != Named.size())
    return E.fail(Place + " has " + Twine(Count) +
                  " members, but its record names " + Twine(Named.size()));
  for (auto [Field, At] : zip(Fields->elements(), Offsets)) {
    if (getPaddingSize(Field))
      continue;
    Metadata *Operand = Named.consume_front();
    if (!Operand)
      continue;
    GlobalVariable *Global = GetVariable(Operand);
    if (!Global || Global->getAddressSpace() != (isHandle(Handle) ? 2 : 12))
      return E.fail(Place + " names a member that is neither null nor a "
                            "global in the constant address space");
    if (!Members.insert({Global, {unsigned(Buffers.size()), At, Field}}).second)
      return E.fail(Place + " names '" + Global->getName() + "' a second time");
  }
  findBinding(Buffers.emplace_back(Buffer{Variable}));
}

void CBuffers::read() {
  E.ClearInsertionPoint();
  if (NamedMDNode *Records = E.M.getNamedMetadata("hlsl.cbs"))
    for (const MDNode *Record : Records->operands())
      readRecord(*Record);
  if (!E.failed() &&
      any_of(E.M, [](Function &F) { return asExplicit(F.getReturnType()); }))
    unwrapIndexedTypes();
}

Type *CBuffers::unwrap(Type *Ty) {
  if (Type *Known = Unwrapped.lookup(Ty))
    return Known;
  Type *Result = Ty;
  if (Ty->isArrayTy()) {
    Result = ArrayType::get(unwrap(getElement(Ty, 0)), countElements(Ty));
  } else if (StructType *Fields = isHandle(Ty) ? nullptr : getFields(Ty)) {
    auto Parts =
        map_to_vector(Fields->elements(), [&](Type *T) { return unwrap(T); });
    Result = equal(Parts, Fields->elements())
                 ? Fields
                 : StructType::get(E.getContext(), Parts, Fields->isPacked());
  }
  return Unwrapped[Ty] = Result;
}

/// LLVM gives dx.Layout the size of a pointer, so GEPs across one would alias.
void CBuffers::unwrapIndexedTypes() {
  convertUsersOfConstantsToInstructions(
      to_vector_of<Constant *>(memberVariables()));
  for (Function &F : E.M)
    for (Instruction &I : instructions(F))
      if (auto *GEP = dyn_cast<GetElementPtrInst>(&I)) {
        GEP->setSourceElementType(unwrap(GEP->getSourceElementType()));
        GEP->setResultElementType(unwrap(GEP->getResultElementType()));
      }
}

const CBuffers::Member *CBuffers::findMember(Value *Root) const {
  auto Found = Members.find(dyn_cast<GlobalVariable>(Root));
  return Found == Members.end() ? nullptr : &Found->second;
}

const CBuffers::Buffer *CBuffers::getBoundBuffer(const Member &M) {
  const Buffer &B = Buffers[M.BufferNumber];
  if (B.Create)
    return &B;
  E.fail("constant buffer '" + B.Variable->getName() +
         "' is used, but its variable " +
         "is not set from one binding call with constant arguments");
  return nullptr;
}

/// Where a type does not list its offsets, HLSL's rules give them.
const CBuffers::Packing &CBuffers::getPacking(Type *Ty) {
  if (auto Known = Packings.find(Ty); Known != Packings.end())
    return *Known->second;
  auto Result = std::make_unique<Packing>();
  uint64_t &Size = Result->Size;
  if (TargetExtType *Explicit = asExplicit(Ty)) {
    Size = Explicit->getIntParameter(0);
    append_range(Result->Offsets, Explicit->int_params().drop_front());
  } else if (Ty->isStructTy()) {
    for (Type *Field : Ty->subtypes()) {
      uint64_t Bytes = getPacking(Field).Size;
      bool IsNumeric = Field->isIntOrIntVectorTy() || Field->isFPOrFPVectorTy();
      if (IsNumeric)
        Size = alignTo(Size, E.DL.getTypeAllocSize(Field->getScalarType()));
      if (!getPaddingSize(Field) &&
          (!IsNumeric || Size % RowBytes + Bytes > RowBytes))
        Size = alignTo(Size, RowBytes);
      Result->Offsets.push_back(Size);
      Size += Bytes;
    }
  } else if (Ty->isArrayTy() && countElements(Ty)) {
    uint64_t Last = getPacking(getElement(Ty, 0)).Size;
    Size = (countElements(Ty) - 1) * alignTo(Last, RowBytes) + Last;
  } else {
    Size = Ty->isVectorTy() ? E.DL.getTypeStoreSize(Ty)
                            : E.DL.getTypeAllocSize(Ty);
  }
  return *(Packings[Ty] = std::move(Result));
}

Offset CBuffers::translate(Type *Ty, const Offset &Bytes) {
  if (Ty->isArrayTy()) {
    Type *Element = getElement(Ty, 0);
    uint64_t Unpadded = E.DL.getTypeAllocSize(unwrap(Element));
    if (!Unpadded)
      return Bytes;
    Offset Result = translate(Element, Bytes.remainder(E, Unpadded));
    Result.add(Bytes.quotient(E, Unpadded),
               alignTo(getPacking(Element).Size, RowBytes));
    return Result;
  }
  StructType *Fields = getFields(Ty);
  if (!Fields || !Fields->getNumElements() || !isa<StructType>(unwrap(Ty)))
    return Bytes;
  const StructLayout *Unpadded =
      E.DL.getStructLayout(cast<StructType>(unwrap(Ty)));
  auto InField = [&](unsigned I) {
    return translate(Fields->getElementType(I),
                     Bytes + -int64_t(Unpadded->getElementOffset(I))) +
           getPacking(Ty).Offsets[I];
  };
  if (Bytes.isConstant())
    return InField(Unpadded->getElementContainingOffset(
        std::max<int64_t>(Bytes.getFixedPart(), 0)));
  if (!E.grow(8 * Fields->getNumElements(), "indexing a constant buffer"))
    return Bytes;
  Value *Result = InField(0).emit(E);
  for (unsigned I = 1; I != Fields->getNumElements(); ++I) {
    Value *Reached = E.CreateICmpUGE(Bytes.emit(E),
                                     E.getInt32(Unpadded->getElementOffset(I)));
    Result = E.CreateSelect(Reached, InField(I).emit(E), Result);
  }
  return Offset(Result);
}

/// GEPs follow the data layout, and the buffer has its parts end to end.
bool CBuffers::agreesWithDataLayout(Type *Ty) {
  if (!Ty->isAggregateType())
    return true;
  if (auto Known = Agreement.find(Ty); Known != Agreement.end())
    return Known->second;
  bool Agrees =
      all_of(Ty->subtypes(), [&](Type *T) { return agreesWithDataLayout(T); });
  if (auto *Struct = dyn_cast<StructType>(Ty)) {
    if (auto Packed = expectedToOptional(Padded.getMemberOffsets(Struct)))
      for (auto [Field, Ours, Theirs] :
           zip(Struct->elements(), *Packed,
               E.DL.getStructLayout(Struct)->getMemberOffsets()))
        Agrees &= getPaddingSize(Field) || Ours == Theirs;
  } else if (auto Size =
                 expectedToOptional(Padded.getSize(getElement(Ty, 0)))) {
    Agrees &= countElements(Ty) < 2 ||
              *Size == E.DL.getTypeAllocSize(getElement(Ty, 0));
  }
  return Agreement[Ty] = Agrees;
}

CBuffers::Mapping CBuffers::getMapping(Value *Root) {
  if (const Member *M = findMember(Root)) {
    if (asExplicit(Buffers[M->BufferNumber].Variable->getValueType()))
      return {M->Offset, M->Ty};
    if (!agreesWithDataLayout(M->Ty))
      E.fail(
          "the layout of constant-buffer member '" + Root->getName() +
          "' is impossible: the module's data layout pads its three-component "
          "vectors, which moves what follows them (an array of float3 gets a "
          "stride of 20 bytes, not 16); use four-component vectors");
    return {M->Offset};
  }

  CallInst *Call = asResourcePointer(Root);
  Offset Start(Call->getArgOperand(1));
  TargetExtType *Explicit = asExplicit(Call->getArgOperand(0)->getType());
  if (!Explicit)
    return {Start};
  ArrayRef<uint32_t> Offsets = getPacking(Explicit).Offsets;
  const uint32_t *Found = find(Offsets, Start.getFixedPart());
  if (Start.isConstant() && Found != Offsets.end())
    return {Start,
            getFields(Explicit)->getElementType(Found - Offsets.begin())};
  E.fail("on a constant buffer whose type lists offsets, getpointer must take "
         "one of them");
  return {};
}

Offset CBuffers::apply(const Mapping &M, const Offset &Bytes) {
  Offset Result = M.Translated ? translate(M.Translated, Bytes) : Bytes;
  Result.add(M.Start);
  return Result;
}

ArrayRef<Value *> RowReader::getRow(Value *Handle, Value *Row, Type *Wanted) {
  if (std::exchange(Block, E.GetInsertBlock()) != E.GetInsertBlock())
    Rows.clear();
  Values &Known = Rows[{Handle, Row}];
  if (Known.empty())
    Known = fetchRow(Handle, Row, Wanted);
  return Known;
}

Values RowReader::load(LoadInst &Load, const Address &From, Value *Handle,
                       uint32_t Size, function_ref<std::string()> Describe) {
  CBuffers::Mapping Map = Buffers.getMapping(From.Root);
  if (E.failed())
    return {};
  unsigned Alignment =
      getAlignment(Buffers.apply(Map, From.Bytes), Load.getAlign(), E.DL);
  // A wide integer may be a copy of several members, which need not be
  // adjacent.
  if (Map.Translated)
    Alignment =
        std::min(Alignment, E.Facts.holds16Bit(Map.Translated) ? 2u : 4u);

  MemoryShape Shape(E, Load.getType(), Alignment);
  Values Contents;
  for (const Cell &C : Shape.cells()) {
    Offset At = Buffers.apply(Map, From.Bytes + C.Offset);
    if (At.isConstant() &&
        uint64_t(At.getFixedPart()) >= alignTo(Size, RowBytes)) {
      E.fail(Describe() + ": byte " + Twine(At.getFixedPart()) +
             " is outside the constant buffer, which has " + Twine(Size));
      return {};
    }
    Value *Row = At.quotient(E, RowBytes).emit(E);
    Contents.push_back(ComponentMemory(E, getRow(Handle, Row, C.Ty))
                           .load(At.remainder(E, RowBytes), C.Ty));
  }
  return Shape.toLanes(Contents);
}
