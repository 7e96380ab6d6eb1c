// Packs a padded type again by Direct3D's rules, and compares.

#include "CBufferWarnings.h"
#include "Resource/BindingCall.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace dxilgen;

namespace {

/// Where the IR has something, and where Direct3D has it.
struct Offsets {
  uint64_t Given = 0, Right = 0;

  Offsets operator+(Offsets Other) const {
    return {Given + Other.Given, Right + Other.Right};
  }
};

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
  SmallVector<Offsets> place(StructType *Ty, bool MayBePlaced) {
    SmallVector<Offsets> Result;
    Offsets End;
    bool IsMeant = false;
    ArrayRef<uint32_t> Given = cantFail(Padded.getMemberOffsets(Ty));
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
    if (std::optional<PeeledArray> Peeled = matchPeeledArray(Ty))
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
      SmallVector<Offsets> Places = place(Struct, false);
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

class Warner {
public:
  Warner(const DataLayout &DL, std::vector<std::string> &Warnings)
      : Types(DL), DL(DL), Warnings(Warnings) {}

  /// False, with a warning, if the \p Ty at \p Start is misplaced in any part.
  bool checkPlace(const Twine &Name, Type *Ty, Offsets Start) {
    std::optional<Offsets> Inner = Types.findMisplaced(Ty);
    if (Start.Given != Start.Right)
      warn(Name, Start);
    else if (Inner)
      warn("a part of " + Name, Start + *Inner);
    return Start.Given == Start.Right && !Inner;
  }

  /// \p Root points at byte \p Skipped of a \p Ty, which lies at \p Start.
  void checkLoads(const Twine &Name, Value &Root, Type *Ty, Offsets Start,
                  uint64_t Skipped = 0) {
    for (SmallVector<Value *> Work{&Root}; !Work.empty();)
      for (User *U : Work.pop_back_val()->users()) {
        if (isa<GEPOperator>(U))
          Work.push_back(U);
        if (!isa<LoadInst>(U))
          continue;
        // A run-time index steps over whole elements, so element 0 serves.
        Offset At = getAddress(U->getOperand(0), DL).Bytes + Skipped;
        if (At.getStep(DL) % CBufferRowSize == 0)
          if (std::optional<Offsets> Wrong =
                  Types.findUnpaddedRead(Ty, At.getFixedPart(), U->getType()))
            return warn("a matrix element of " + Name, Start + *Wrong);
      }
  }

  Comparison Types;

private:
  void warn(const Twine &Name, Offsets At) {
    std::string Text =
        (Name + " is at byte " + Twine(At.Given) +
         " in the IR, but Direct3D's packing puts it at byte " +
         Twine(At.Right) + "; the shader reads where the IR says")
            .str();
    if (Given.insert(Text).second)
      Warnings.push_back(std::move(Text));
  }

  const DataLayout &DL;
  std::vector<std::string> &Warnings;
  StringSet<> Given;
};

} // namespace

/// The contents of a constant buffer, if its type pads them explicitly.
static StructType *getPaddedContents(Comparison &Types, Type *Ty) {
  auto *Handle = dyn_cast<TargetExtType>(Ty);
  if (!Handle || Handle->getName() != "dx.CBuffer" ||
      Handle->getNumTypeParameters() != 1 || Handle->getNumIntParameters())
    return nullptr;
  auto *Contents = dyn_cast<StructType>(Handle->getTypeParameter(0));
  return Contents && Types.isPadded(Contents) ? Contents : nullptr;
}

void dxilgen::warnOfOffsets(Module &M, CBuffers &Buffers,
                            std::vector<std::string> &Warnings) {
  Warner W(M.getDataLayout(), Warnings);
  DenseMap<StructType *, SmallVector<Offsets>> Places;
  for (GlobalVariable *Variable : Buffers.memberVariables()) {
    auto [Number, Field, Layout] = *Buffers.findMember(Variable);
    GlobalVariable *Owner = Buffers.buffers()[Number].Variable;
    StructType *Contents = getPaddedContents(W.Types, Owner->getValueType());
    if (!Contents || Variable->use_empty())
      continue;
    SmallVector<Offsets> &Own = Places[Contents];
    if (Own.empty())
      Own = W.Types.place(Contents, /*MayBePlaced=*/true);
    StringRef Name = Owner->getName();
    Name.consume_back(".cb");
    std::string Member = ("member '" + Variable->getName() +
                          "' of constant buffer '" + Name + "'")
                             .str();
    Type *Ty = Contents->getElementType(Field);
    if (W.checkPlace(Member, Ty, Own[Field]))
      W.checkLoads(Member, *Variable, Ty, Own[Field]);
  }

  // A ConstantBuffer<T> has no variables, and is read from its start.
  for (Function &F : M) {
    StructType *Contents =
        F.getIntrinsicID() == Intrinsic::dx_resource_getpointer
            ? getPaddedContents(W.Types, F.getArg(0)->getType())
            : nullptr;
    if (!Contents)
      continue;
    bool IsFirst = true;
    for (User *U : F.users()) {
      CallInst *Call = asResourcePointer(U);
      if (!Call || Call->getCalledFunction() != &F)
        continue;
      std::string Name = describeHandle(stripCasts(Call->getArgOperand(0)));
      if (std::exchange(IsFirst, false))
        for (auto [I, At] :
             enumerate(W.Types.place(Contents, /*MayBePlaced=*/true)))
          if (!W.checkPlace("field " + Twine(I) + " of " + Name,
                            Contents->getElementType(I), At))
            break;
      if (auto *Start = dyn_cast<ConstantInt>(Call->getArgOperand(1)))
        W.checkLoads(Name, *Call, Contents, {}, Start->getZExtValue());
    }
  }
}
