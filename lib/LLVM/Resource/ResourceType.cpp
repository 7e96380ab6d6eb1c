// Checks handle types, which LLVM's ResourceTypeInfo trusts, and describes
// them.

#include "dxilgen/Resource/ResourceType.h"
#include "dxilgen/Core/Module/ModuleInfo.h"
#include "dxilgen/Layout/LayoutTypes.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/IR/DataLayout.h"

using namespace llvm;
using namespace dxilgen;
using spec::ResourceKind;

namespace {

constexpr uint64_t MaxStride = spec::kMaxStructBufferStride;

/// A handle type's parameters. Each letter of Integers is one: a flag, a
/// dimension, a sample count or a sampler type.
struct HandleForm {
  StringLiteral Name;
  bool HasElement;
  StringLiteral Integers;
  StringLiteral Usage;
};

constexpr HandleForm Forms[] = {
    {"dx.RawBuffer", true, "ff", "element, writable, ordered"},
    {"dx.TypedBuffer", true, "fff", "element, writable, ordered, signed"},
    {"dx.Texture", true, "fffd",
     "element, writable, ordered, signed, dimension"},
    {"dx.MSTexture", true, "fcfd",
     "element, writable, samples, signed, dimension"},
    {"dx.FeedbackTexture", false, "fd", "feedback type, dimension"},
    {"dx.Sampler", false, "s", "sampler type"},
    {"dx.CBuffer", true, "", "contents"},
    {"dx.RTAccelerationStructure", false, "", "no parameters"},
};

bool allowsDimension(StringRef Name, unsigned Dimension) {
  const spec::ResourceShape &Shape = getShape(ResourceKind(Dimension));
  return Name == "dx.Texture"     ? Shape.HasMips
         : Name == "dx.MSTexture" ? Shape.HasSamples
                                  : Shape.IsFeedback;
}

Error checkParameters(TargetExtType *Ty) {
  const HandleForm *Form = find_if(
      Forms, [&](const HandleForm &F) { return F.Name == Ty->getName(); });
  if (Form == std::end(Forms))
    return diagnose(DiagID::ResourceType, "no resource has this type");
  // The earlier form of a constant buffer has a size and offsets here.
  bool AnyCount = Form->Name == "dx.CBuffer";
  if (Ty->getNumTypeParameters() != unsigned(Form->HasElement) ||
      (!AnyCount && Ty->getNumIntParameters() != Form->Integers.size()))
    return diagnose(DiagID::ResourceType,
                    "wrong parameters; it takes " + Form->Usage);

  for (auto [Role, Value] : zip(Form->Integers, Ty->int_params())) {
    bool Good = Role == 'f'   ? Value <= 1
                : Role == 's' ? Value <= 2
                : Role == 'c' ? Value <= UINT8_MAX
                              : allowsDimension(Form->Name, Value);
    if (!Good)
      return diagnose(DiagID::ResourceType, "the parameter " + Twine(Value) +
                                                " is out of range; it takes " +
                                                Form->Usage);
  }
  return Error::success();
}

bool isNumber(Type *Ty) {
  return Ty->isHalfTy() || Ty->isFloatTy() || Ty->isDoubleTy() ||
         Ty->isIntegerTy(16) || Ty->isIntegerTy(32) || Ty->isIntegerTy(64);
}

/// Checks the size and offsets of dx.Layout, or of dx.CBuffer's earlier form.
Error checkOffsets(TargetExtType *Ty) {
  auto *Struct = Ty->getNumTypeParameters() == 1
                     ? dyn_cast<StructType>(Ty->getTypeParameter(0))
                     : nullptr;
  if (!Struct || Ty->getNumIntParameters() != Struct->getNumElements() + 1)
    return diagnose(DiagID::ResourceType, Ty->getName() +
                                              " takes a struct, its size and " +
                                              "one offset for each member");
  for (unsigned Offset : Ty->int_params().drop_front())
    if (Offset > Ty->getIntParameter(0))
      return diagnose(DiagID::ResourceType,
                      "the offset " + Twine(Offset) + " lies beyond the size");
  return Error::success();
}

/// Checks that \p Root is plain data; gives the width of its widest scalar.
Expected<unsigned> checkData(Type *Root, bool InCBuffer) {
  unsigned Widest = 8;
  SmallVector<Type *> Worklist{Root};
  SmallPtrSet<Type *, 16> Seen;
  while (!Worklist.empty()) {
    Type *Ty = Worklist.pop_back_val();
    if (!Seen.insert(Ty).second || getPaddingSize(Ty))
      continue;
    auto *Target = dyn_cast<TargetExtType>(Ty);
    if (InCBuffer && Target && Target->getName() == "dx.Layout") {
      if (Error E = checkOffsets(Target))
        return E;
    } else if (isNumber(Ty) || Ty->isIntegerTy(1) || Ty->isIntegerTy(8)) {
      // Bytes are how clang pads a struct.
      Widest =
          std::max(Widest, Ty->isIntegerTy(1) ? 32 : Ty->getScalarSizeInBits());
    } else if (!(Ty->isAggregateType() || isa<FixedVectorType>(Ty)) ||
               !Ty->isSized()) {
      std::string Text;
      raw_string_ostream(Text) << *Ty;
      return diagnose(DiagID::ResourceType, "a buffer cannot hold " + Text);
    }
    append_range(Worklist, Ty->subtypes());
  }
  return Widest;
}

Error describeTyped(ResourceType &Result, dxil::ResourceTypeInfo &Info) {
  Type *Scalar = Result.Element->getScalarType();
  auto *Vector = dyn_cast<FixedVectorType>(Result.Element);
  unsigned Count = Vector ? Vector->getNumElements() : 1;
  if (!isNumber(Scalar) || isa<ScalableVectorType>(Result.Element))
    return diagnose(DiagID::ResourceType,
                    "a typed element must be a scalar or a vector "
                    "of 16-, 32- or 64-bit numbers");
  if (Count > 4 || Count * Scalar->getScalarSizeInBits() > 128)
    return diagnose(DiagID::ResourceType,
                    "a typed element has at most four components and 16 bytes");
  Result.Component = Scalar->getScalarSizeInBits() == 64
                         ? spec::ComponentType::U32
                         : spec::ComponentType(Info.getTyped().ElementTy);
  Result.ComponentCount = Count;
  if (Info.isMultiSample())
    Result.SampleCount = Info.getMultiSampleCount();
  return Error::success();
}

Error describeStructured(ResourceType &Result, const DataLayout &DL) {
  Expected<unsigned> Widest = checkData(Result.Element, false);
  if (!Widest)
    return Widest.takeError();
  uint64_t Stride = DL.getTypeAllocSize(Result.Element);
  if (Stride > MaxStride)
    return diagnose(DiagID::Limit, "the element has " + Twine(Stride) +
                                       " bytes; the limit is " +
                                       Twine(MaxStride));
  Result.Stride = Stride;
  if (Result.Element->isStructTy())
    Result.AlignLog2 = Log2_32(*Widest / 8);
  return Error::success();
}

Error describeCBuffer(ResourceType &Result, const DataLayout &DL) {
  if (Error E = checkData(Result.Element, true).takeError())
    return E;
  auto *Explicit = dyn_cast<TargetExtType>(Result.Element);
  if (Result.Handle->getNumIntParameters()) {
    Explicit = Result.Handle;
    if (Error E = checkOffsets(Explicit))
      return E;
  }
  uint64_t Size =
      Explicit ? Explicit->getIntParameter(0)
               : expectedToOptional(PaddedTypeInfo().getSize(Result.Element))
                     .value_or(0);
  if (!Explicit && !Size)
    Size = DL.getTypeAllocSize(Result.Element);
  if (Size > MaxCBufferSize)
    return diagnose(DiagID::Limit, "the constant buffer has " + Twine(Size) +
                                       " bytes; the limit is " +
                                       Twine(MaxCBufferSize));
  Result.Size = Size;
  return Error::success();
}

Error describe(ResourceType &Result, Type *HandleTy, const DataLayout &DL) {
  auto *Ty = Result.Handle = dyn_cast<TargetExtType>(HandleTy);
  if (!Ty)
    return diagnose(DiagID::ResourceType, "no resource has this type");
  if (Error E = checkParameters(Ty))
    return E;
  if (Ty->getName() == "dx.RTAccelerationStructure") {
    Result.Kind = ResourceKind::RTAccelerationStructure;
    Result.Component = spec::ComponentType::I32;
    return Error::success();
  }

  dxil::ResourceTypeInfo Info(Ty);
  Result.Class = spec::ResourceClass(Info.getResourceClass());
  Result.Kind = spec::ResourceKind(Info.getResourceKind());
  Result.RasterizerOrdered = Info.isUAV() && Info.getUAV().IsROV;
  if (Info.isSampler())
    Result.Sampler = spec::SamplerKind(Info.getSamplerType());
  if (Info.isFeedback())
    Result.Feedback = spec::SamplerFeedbackType(Info.getFeedbackType());
  if (!Ty->getNumTypeParameters() || Result.Kind == ResourceKind::RawBuffer)
    return Error::success();

  Result.Element = Ty->getTypeParameter(0);
  if (Info.isCBuffer())
    return describeCBuffer(Result, DL);
  return Info.isStruct() ? describeStructured(Result, DL)
                         : describeTyped(Result, Info);
}

} // namespace

Expected<const ResourceType &> ResourceTypeMap::get(Type *HandleTy) {
  std::unique_ptr<ResourceType> &Entry = Known[HandleTy];
  if (Entry)
    return *Entry;
  ResourceType Result;
  if (Error E = describe(Result, HandleTy, DL)) {
    std::string Text;
    raw_string_ostream(Text) << "handle type " << *HandleTy << ": ";
    return locate(std::move(E), {}, Text);
  }
  Entry = std::make_unique<ResourceType>(Result);
  return *Entry;
}
