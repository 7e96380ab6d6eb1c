// Packs a padded type again by Direct3D's rules, and compares.

#include "Packing.h"
#include "Resource/Interface/BindingCall.h"
#include "llvm/IR/IntrinsicsSPIRV.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace dxilgen;

namespace {

/// The elements of a plain or peeled array.
struct Elements {
  Type *Ty;
  uint64_t Count, Stride;
};

/// Works on types that PaddedTypeInfo has measured.
class Comparison {
public:
  explicit Comparison(const DataLayout &DL) : DL(DL) {}

  bool isPadded(Type *Ty) {
    return expectedToOptional(Padded.getSize(Ty)).has_value();
  }

  /// Where each field of a buffer lies. A packoffset leaves no mark but a gap,
  /// so with \p MayBePlaced, a gap that clang's fault of aligning vectors to
  /// their size does not explain means that all offsets are meant.
  SmallVector<Offsets> place(StructType *Ty, ArrayRef<uint32_t> Given,
                             bool MayBePlaced) {
    SmallVector<Offsets> Result;
    Offsets End;
    bool IsMeant = false;
    for (auto [Field, At] : zip(Ty->elements(), Given)) {
      Offsets &Own = Result.emplace_back(Offsets{At, At});
      if (getPaddingSize(Field))
        continue;
      Own.Right = getNextOffset(Field, End.Right);
      uint64_t Usual = getNextOffset(Field, End.Given);
      IsMeant |= At != Usual && At != alignTo(Usual, DL.getABITypeAlign(Field));
      End = Own + Offsets{getSize(Field), get(Field).Size};
    }
    if (IsMeant && MayBePlaced)
      for (Offsets &Own : Result)
        Own.Right = Own.Given;
    return Result;
  }

  /// The first part of \p Ty that is misplaced within it.
  std::optional<Offsets> findMisplaced(Type *Ty) { return get(Ty).Misplaced; }

  /// If \p Load, at byte \p At of \p Ty, takes a matrix for one without padding
  /// between its vectors, the first scalar that it gets wrong.
  std::optional<Offsets> findUnpaddedRead(Type *Ty, uint64_t At, Type *Load) {
    if (At >= getSize(Ty))
      return std::nullopt;
    uint64_t Start = 0;
    if (std::optional<Elements> Array = getElements(Ty)) {
      uint64_t Size = getSize(Array->Ty);
      if (Array->Ty->isVectorTy() && Size < Array->Stride) {
        bool IsWhole = !At && Load->isVectorTy() &&
                       Load->getScalarType() == Array->Ty->getScalarType() &&
                       DL.getTypeStoreSize(Load) == Array->Count * Size;
        if (IsWhole)
          return Offsets{Size, Array->Stride};
        if (At % Array->Stride >= Size && At < Array->Count * Size)
          return Offsets{At, At / Size * Array->Stride + At % Size};
        return std::nullopt;
      }
      Start = At - At % Array->Stride;
      Ty = Array->Ty;
    } else if (auto *Struct = dyn_cast<StructType>(Ty)) {
      ArrayRef<uint32_t> Given = cantFail(Padded.getMemberOffsets(Struct));
      size_t Field = upper_bound(Given, At) - Given.begin() - 1;
      Start = Given[Field];
      Ty = Struct->getElementType(Field);
    } else {
      return std::nullopt;
    }
    std::optional<Offsets> Inner = findUnpaddedRead(Ty, At - Start, Load);
    return Inner ? *Inner + Offsets{Start, Start} : Inner;
  }

private:
  struct Packing {
    uint64_t Size;
    std::optional<Offsets> Misplaced = std::nullopt;
  };

  uint64_t getSize(Type *Ty) { return cantFail(Padded.getSize(Ty)); }

  std::optional<Elements> getElements(Type *Ty) {
    // A struct of that shape is such an array, even if it has been given a
    // name.
    auto *Struct = dyn_cast<StructType>(Ty);
    if (std::optional<PeeledArray> Peeled = matchPeeledArray(
            Struct ? StructType::get(Ty->getContext(), Struct->elements(),
                                     Struct->isPacked())
                   : Ty))
      return Elements{Peeled->Element, Peeled->Count,
                      getSize(Peeled->Element) + getSize(Peeled->Padding)};
    if (!Ty->isArrayTy() || !countElements(Ty))
      return std::nullopt;
    return Elements{getElement(Ty, 0), countElements(Ty),
                    getSize(getElement(Ty, 0))};
  }

  uint64_t getNextOffset(Type *Field, uint64_t End) {
    if (Field->isAggregateType())
      return get(Field).Size ? alignTo(End, CBufferRowSize) : End;
    End = alignTo(End, getSize(Field->getScalarType()));
    return End % CBufferRowSize + getSize(Field) > CBufferRowSize
               ? alignTo(End, CBufferRowSize)
               : End;
  }

  Packing get(Type *Ty) {
    if (auto Found = Known.find(Ty); Found != Known.end())
      return Found->second;
    Packing Result{getSize(Ty)};
    if (std::optional<Elements> Array = getElements(Ty)) {
      Result = get(Array->Ty);
      uint64_t Stride = alignTo(Result.Size, CBufferRowSize);
      Result.Size += (Array->Count - 1) * Stride;
      if (!Result.Misplaced && Array->Count > 1 && Array->Stride != Stride)
        Result.Misplaced = {Array->Stride, Stride};
    } else if (auto *Struct = dyn_cast<StructType>(Ty)) {
      SmallVector<Offsets> Places =
          place(Struct, cantFail(Padded.getMemberOffsets(Struct)),
                /*MayBePlaced=*/false);
      Result.Size = 0;
      for (auto [Field, At] : zip(Struct->elements(), Places)) {
        if (getPaddingSize(Field) || !getSize(Field))
          continue;
        Packing Inner = get(Field);
        Result.Size = At.Right + Inner.Size;
        if (!Result.Misplaced && At.Given != At.Right)
          Result.Misplaced = At;
        else if (!Result.Misplaced && Inner.Misplaced)
          Result.Misplaced = At + *Inner.Misplaced;
      }
    }
    return Known[Ty] = Result;
  }

  const DataLayout &DL;
  PaddedTypeInfo Padded;
  DenseMap<Type *, Packing> Known;
};

class Checker {
public:
  Checker(const DataLayout &DL, CBufferOffsets &Placements)
      : Types(DL), DL(DL), Placements(Placements) {}

  /// Refuses the \p Ty at \p Start if it is misplaced in any part.
  Error checkPlace(const Twine &Name, Type *Ty, Offsets Start) {
    if (Start.Given != Start.Right)
      return refuseOffsets(Name, Start);
    std::optional<Offsets> Inner = Types.findMisplaced(Ty);
    return Inner ? refuseOffsets("a part of " + Name, Start + *Inner)
                 : Error::success();
  }

  /// \p Root points at byte \p Skipped of a \p Ty, which lies at \p Start.
  Error checkLoads(const Twine &Name, Value &Root, Type *Ty, Offsets Start,
                   uint64_t Skipped = 0) {
    for (SmallVector<Value *> Worklist{&Root}; !Worklist.empty();)
      for (User *U : Worklist.pop_back_val()->users()) {
        if (isa<GEPOperator>(U))
          Worklist.push_back(U);
        if (!isa<LoadInst>(U))
          continue;
        // A run-time index steps over whole elements, so element 0 serves.
        Offset At = getAddress(U->getOperand(0), DL).Bytes + Skipped;
        if (At.getStep(DL) % CBufferRowSize == 0)
          if (std::optional<Offsets> Wrong =
                  Types.findUnpaddedRead(Ty, At.getFixedPart(), U->getType()))
            return refuseOffsets("a matrix element of " + Name, Start + *Wrong);
      }
    return Error::success();
  }

  /// The contents of a constant buffer, if its type pads them explicitly.
  StructType *getPaddedContents(Type *Ty) {
    auto *Handle = dyn_cast<TargetExtType>(Ty);
    if (!isUniformBuffer(Ty) &&
        (!Handle || Handle->getName() != "dx.CBuffer" ||
         Handle->getNumTypeParameters() != 1 || Handle->getNumIntParameters()))
      return nullptr;
    auto *Contents = dyn_cast<StructType>(Handle->getTypeParameter(0));
    return Contents && Types.isPadded(Contents) ? Contents : nullptr;
  }

  Error checkMember(GlobalVariable &Variable, unsigned Field,
                    GlobalVariable &Owner) {
    StructType *Contents = getPaddedContents(Owner.getValueType());
    if (!Contents || Variable.use_empty())
      return Error::success();
    ArrayRef<Offsets> Own = place(Owner.getValueType());
    StringRef Name = Owner.getName();
    Name.consume_back(".cb");
    std::string Member = ("member '" + Variable.getName() +
                          "' of constant buffer '" + Name + "'")
                             .str();
    Type *Ty = Contents->getElementType(Field);
    if (Error E = checkPlace(Member, Ty, Own[Field]))
      return E;
    return checkLoads(Member, Variable, Ty, Own[Field]);
  }

  /// A ConstantBuffer<T> has no variables, and is read from its start.
  Error checkPointers(Function &GetPointer) {
    StructType *Contents = getPaddedContents(GetPointer.getArg(0)->getType());
    if (!Contents)
      return Error::success();
    ArrayRef<Offsets> Fields = place(GetPointer.getArg(0)->getType());
    bool IsFirst = true;
    for (User *U : GetPointer.users()) {
      CallInst *Call = asResourcePointer(U);
      if (!Call || Call->getCalledFunction() != &GetPointer)
        continue;
      std::string Name = describeHandle(stripCasts(Call->getArgOperand(0)));
      if (std::exchange(IsFirst, false))
        for (auto [I, At] : enumerate(Fields))
          if (Error E = checkPlace("field " + Twine(I) + " of " + Name,
                                   Contents->getElementType(I), At))
            return E;
      auto *Start = dyn_cast<ConstantInt>(Call->getArgOperand(1));
      // For SPIR-V, the operand is a field's number.
      bool IsField = isUniformBuffer(Call->getArgOperand(0)->getType());
      if (Start && (!IsField || Start->getValue().ult(Fields.size())))
        if (Error E = checkLoads(Name, *Call, Contents, {},
                                 IsField ? Fields[Start->getZExtValue()].Given
                                         : Start->getZExtValue()))
          return E;
    }
    return Error::success();
  }

private:
  /// For a handle type with padded contents.
  ArrayRef<Offsets> place(Type *Handle) {
    auto [Own, IsNew] = Places.try_emplace(Handle);
    if (const auto *Read =
            IsNew ? Placements.place(cast<TargetExtType>(Handle)) : nullptr)
      Own->second =
          Types.place(Read->Fields, Read->Offsets, /*MayBePlaced=*/true);
    return Own->second;
  }

  Comparison Types;
  const DataLayout &DL;
  CBufferOffsets &Placements;
  DenseMap<Type *, SmallVector<Offsets>> Places;
};

} // namespace

Error dxilgen::checkCBufferPacking(Module &M, CBuffers &Buffers) {
  Checker Check(M.getDataLayout(), Buffers.Offsets);
  Error All = Error::success();
  // One misplaced member moves those after it.
  DenseSet<unsigned> Refused;
  for (GlobalVariable *Variable : Buffers.memberVariables()) {
    auto [Number, Field, Layout] = *Buffers.findMember(Variable);
    if (Refused.contains(Number))
      continue;
    if (Error E = Check.checkMember(*Variable, Field,
                                    *Buffers.buffers()[Number].Variable)) {
      Refused.insert(Number);
      All = joinErrors(std::move(All), std::move(E));
    }
  }
  for (Function &F : M)
    if (F.getIntrinsicID() == Intrinsic::dx_resource_getpointer ||
        F.getIntrinsicID() == Intrinsic::spv_resource_getpointer)
      All = joinErrors(std::move(All), Check.checkPointers(F));
  return All;
}
