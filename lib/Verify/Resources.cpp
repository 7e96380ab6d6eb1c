// Rules for the records of !dx.resources.

#include "Module/Internal.h"
#include "Verifier.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::verify;
using dxil::ResourceClass;
using dxil::ResourceKind;
using spec::ComponentType;
using spec::maskOf;

static constexpr uint32_t RowBytes = 16;

static void checkComponent(Verifier &V, const ResourceRecord &R) {
  using T = ComponentType;
  constexpr uint64_t Legal = maskOf(T::I16) | maskOf(T::U16) | maskOf(T::I32) |
                             maskOf(T::U32) | maskOf(T::I64) | maskOf(T::U64) |
                             maskOf(T::F16) | maskOf(T::F32) | maskOf(T::F64) |
                             maskOf(T::SNormF32) | maskOf(T::UNormF32);
  auto Given = T(R.Component.value_or(dxil::ElementType::Invalid));
  if (!(Legal & maskOf(Given)))
    return V.fail("Sm.InvalidResourceCompType", R,
                  "{0} has the component type {1}, but needs {2}", R.describe(),
                  spell(Given), listCases<T>(Legal));
  StructType *Declared = R.getStruct();
  if (!getShape(R.Kind).IsTyped || !Declared || !Declared->getNumElements())
    return;
  if (uint32_t Size = V.Sizes.getSize(Declared->getElementType(0));
      Size > RowBytes && Declared->getElementType(0)->isVectorTy())
    V.fail("Meta.TextureType", R,
           "an element of {0} takes {1} bytes, but a typed resource has at "
           "most {2}",
           R.describe(), Size, RowBytes);
}

static void checkView(Verifier &V, const ResourceRecord &R) {
  const spec::ResourceShape &Shape = getShape(R.Kind);
  if (R.SampleCount && !Shape.HasSamples &&
      (Shape.Coordinates && !Shape.IsFeedback))
    V.fail("Sm.SampleCountOnlyOn2DMS", R,
           "{0} is not multisampled, so its sample count must be 0, not {1}",
           R.describe(), R.SampleCount);
  if (R.Class == ResourceClass::SRV &&
      (R.Feedback || R.Has64BitAtomics || R.ReorderCoherent))
    V.fail(V.getUnknownTagRule(), R,
           "{0} has a tag that is only for UAVs; remove it", R.describe());
  if (Shape.IsFeedback) {
    if (R.Feedback > dxil::SamplerFeedbackType::MipRegionUsed)
      V.fail("Sm.InvalidSamplerFeedbackType", R,
             "the feedback type of {0} must be MinMip (0) or MipRegionUsed (1)",
             R.describe());
  } else if (R.Kind == ResourceKind::StructuredBuffer) {
    uint32_t Stride = R.Stride.value_or(0);
    if (Stride % 4 && !V.Info.Target.Native16Bit)
      V.fail("Meta.StructBufAlignment", R,
             "the elements of {0} take {1} bytes, which must be a multiple of "
             "4 without native 16-bit types",
             R.describe(), Stride);
    if (Stride > spec::kMaxStructBufferStride)
      V.fail("Meta.StructBufAlignmentOutOfBound", R,
             "the elements of {0} take {1} bytes, but may take at most {2}",
             R.describe(), Stride, spec::kMaxStructBufferStride);
  } else if (R.Kind != ResourceKind::RawBuffer) {
    checkComponent(V, R);
  }
}

static void checkUAV(Verifier &V, const ResourceRecord &R) {
  if (R.Kind == ResourceKind::TextureCube ||
      R.Kind == ResourceKind::TextureCubeArray)
    V.fail("Sm.InvalidTextureKindOnUAV", R,
           "{0} is a cube, which only an SRV can be; use a Texture2DArray",
           R.describe());
  if (R.HasCounter && R.Kind != ResourceKind::StructuredBuffer)
    V.fail("Sm.CounterOnlyOnStructBuf", R,
           "{0} has a counter, which only a structured buffer can",
           R.describe());
  if (R.HasCounter && (R.GloballyCoherent || R.ReorderCoherent))
    V.fail("Meta.CoherenceNotOnAppendConsume", R,
           "{0} can have a counter or be coherent, but not both", R.describe());
  if (R.ReorderCoherent && !V.Info.hasModel(9))
    V.fail("Instr.ReorderCoherentRequiresSM69", R,
           "{0} is reorder-coherent, which needs shader model 6.9",
           R.describe());
  if (R.RasterizerOrdered && !V.Info.isLibrary() &&
      V.Info.Target.Stage != ShaderStage::Pixel)
    V.fail("Sm.ROVOnlyInPS", R,
           "{0} is rasterizer-ordered, which is only for pixel shaders; use a "
           "plain UAV",
           R.describe());
}

using LayoutMap = DenseMap<const Type *, const StructAnnotation *>;

/// In a constant buffer, each element of an array and each vector of a matrix
/// starts a row.
static uint64_t measureMember(Verifier &V, Type *T, const LayoutMap &Layouts) {
  uint64_t Count = 1;
  for (; T->isArrayTy(); T = T->getArrayElementType())
    Count = std::min<uint64_t>(
        SaturatingMultiply(Count, T->getArrayNumElements()), UINT16_MAX);
  // A matrix is arrays of vectors here, or else a struct with no annotation.
  const StructAnnotation *Inner = Layouts.lookup(T);
  uint64_t Size = Inner             ? Inner->Size
                  : T->isStructTy() ? 0
                                    : V.Sizes.getSize(T);
  return Count && Size ? (Count - 1) * alignTo(Size, RowBytes) + Size : 0;
}

static void checkMembers(Verifier &V, const ResourceRecord &R,
                         const StructAnnotation &Layout,
                         const LayoutMap &Layouts) {
  struct Member {
    uint64_t First, End;
    StringRef Name;
  };
  SmallVector<Member> Members;
  for (auto [Field, T] : zip(Layout.Fields, Layout.Type->elements())) {
    uint32_t Offset = Field.Offset.value_or(0);
    uint64_t Bytes = measureMember(V, T, Layouts);
    if (!Bytes)
      continue;
    if (T->isArrayTy() && Offset % RowBytes &&
        (!Field.Matrix || Bytes > RowBytes))
      V.fail(
          "Sm.CBufferArrayOffsetAlignment", R,
          "the array '{0}' of {1} is at byte {2}, but must start a row of {3}",
          Field.Name, R.describe(), Offset, RowBytes);
    Members.push_back({Offset, Offset + Bytes, Field.Name});
  }
  llvm::sort(Members, [](auto &A, auto &B) {
    return std::pair(A.First, A.Name) < std::pair(B.First, B.Name);
  });
  for (auto [I, Each] : enumerate(Members)) {
    if (I && Each.First < Members[I - 1].End)
      V.fail("Sm.CBufferOffsetOverlap", R,
             "'{0}' starts at byte {1} of {2}, but '{3}' goes on to byte {4}",
             Each.Name, Each.First, R.describe(), Members[I - 1].Name,
             Members[I - 1].End);
    if (Each.End > R.Size)
      V.fail("Sm.CBufferElementOverflow", R,
             "'{0}' needs {1} to have {2} bytes, but it has {3}", Each.Name,
             R.describe(), Each.End, R.Size);
  }
}

static void checkConstantBuffers(Verifier &V) {
  LayoutMap Layouts;
  // Other containers keep these where the validator does not look.
  if (V.Info.isLibrary() || !V.Info.hasValidator(5))
    for (const StructAnnotation &A : V.Info.Annotations.Structs)
      Layouts[A.Type] = &A;
  constexpr uint32_t MaxSize = spec::kMaxCBufferSize * RowBytes;
  for (const ResourceRecord &R : V.Info.Resources[ResourceClass::CBuffer]) {
    if (R.Declared && !R.getStruct())
      V.fail("Sm.CBufferTemplateTypeMustBeStruct", R,
             "the symbol of {0} must be a struct, or an array of them",
             R.describe());
    else if (R.Declared && R.Binding.Size != 1 && !R.Declared->isArrayTy())
      V.fail("Sm.CBufferTemplateTypeMustBeStruct", R,
             "{0} does not take one register, so its symbol must be an array",
             R.describe());
    if (R.Size > MaxSize)
      V.fail("Sm.CBufferSize", R,
             "{0} takes {1} bytes, but may take at most {2}", R.describe(),
             R.Size, MaxSize);
    if (const StructAnnotation *Layout = Layouts.lookup(R.getStruct()))
      checkMembers(V, R, *Layout, Layouts);
  }
}

static void checkOverlaps(Verifier &V, ArrayRef<ResourceRecord> Records) {
  SmallVector<const ResourceRecord *> Sorted;
  for (const ResourceRecord &R : Records)
    // A library may leave the choice of registers to a linker.
    if (R.Binding.LowerBound != UINT32_MAX || !V.Info.isLibrary())
      Sorted.push_back(&R);
  llvm::sort(Sorted, [](const ResourceRecord *A, const ResourceRecord *B) {
    return std::tuple(A->Binding.Space, A->Binding.LowerBound, A) <
           std::tuple(B->Binding.Space, B->Binding.LowerBound, B);
  });
  for (size_t I = 1; I < Sorted.size(); ++I) {
    const ResourceRecord &A = *Sorted[I - 1], &B = *Sorted[I];
    if (A.Binding.Space == B.Binding.Space &&
        A.Binding.getUpperBound() >= B.Binding.LowerBound)
      V.fail("Sm.ResourceRangeOverlap", B,
             "{0} is within the registers of {1}; give it others", B.describe(),
             A.describe());
  }
}

/// A library's code may only load a resource's symbol, to make a handle.
static void checkSymbolUsers(Verifier &V, const ResourceRecord &R) {
  SmallVector<const Value *> Pending{R.Symbol};
  SmallPtrSet<const Value *, 8> Seen;
  while (!Pending.empty())
    for (const User *U : Pending.pop_back_val()->users())
      if (isa<GEPOperator, BitCastOperator>(U)) {
        if (Seen.insert(U).second)
          Pending.push_back(U);
      } else if (auto *I = dyn_cast<Instruction>(U);
                 I && !isa<LoadInst, CallInst>(I)) {
        V.fail("Instr.ResourceUser", *I,
               "the symbol of {0} can only be indexed and loaded",
               R.describe());
      }
}

void verify::checkResources(Verifier &V) {
  for (const ResourceRecord &R : V.Info.Resources.all()) {
    V.ByBinding[{uint64_t(R.Class), R.Binding.Space, R.Binding.LowerBound}] =
        &R;
    if (isa_and_present<GlobalVariable>(R.Symbol) &&
        V.BySymbol.try_emplace(R.Symbol, &R).second && V.Info.isLibrary() &&
        !V.isOffline())
      checkSymbolUsers(V, R);
    if (!R.Binding.Size)
      V.warn(R, "{0} takes no registers, but needs at least one", R.describe());
    if (R.Class == ResourceClass::SRV || R.Class == ResourceClass::UAV)
      checkView(V, R);
    if (R.Class == ResourceClass::UAV)
      checkUAV(V, R);
    if (uint32_t(R.Sampler) >= spec::valueOf(spec::SamplerKind::Invalid))
      V.fail(uint32_t(R.Sampler) == spec::valueOf(spec::SamplerKind::Invalid)
                 ? "Meta.ValidSamplerMode"
                 : "",
             R,
             "the mode of {0} must be Default (0), Comparison (1) or Mono (2)",
             R.describe());
    // The one tag of a constant buffer's own is not kept apart.
    for (auto [Tag, Value] : R.Others)
      if (R.Class != ResourceClass::CBuffer ||
          Tag != spec::valueOf(spec::CBufferTag::IsTBuffer))
        V.fail(V.getUnknownTagRule(), R,
               "{0} has the unknown tag {1}; remove it", R.describe(), Tag);
  }
  checkConstantBuffers(V);
  for (const auto &Records : V.Info.Resources.ByClass)
    checkOverlaps(V, Records);
}
