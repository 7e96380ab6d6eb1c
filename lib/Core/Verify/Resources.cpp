// Rules for the records of !dx.resources.

#include "Verifier.h"

namespace dxilgen::code::verify {

using spec::ComponentType;
using spec::maskOf;
using spec::ResourceClass;
using spec::ResourceKind;

static void checkComponent(Verifier &V, const ResourceRecord &R) {
  using T = ComponentType;
  constexpr uint64_t Legal = maskOf(T::I16) | maskOf(T::U16) | maskOf(T::I32) |
                             maskOf(T::U32) | maskOf(T::I64) | maskOf(T::U64) |
                             maskOf(T::F16) | maskOf(T::F32) | maskOf(T::F64) |
                             maskOf(T::SNormF32) | maskOf(T::UNormF32);
  auto Given = R.Component.value_or(T::Invalid);
  if (!(Legal & maskOf(Given)))
    return V.fail(RuleID::SmInvalidResourceCompType, R,
                  "{0} has the component type {1}, but needs {2}", R.describe(),
                  spell(Given), listCases<T>(Legal));
  TypeId Declared = R.getStruct(V.M);
  if (!getShape(R.Kind).IsTyped || !Declared || !V.Types.countMembers(Declared))
    return;
  if (uint32_t Size = V.Sizes.getSize(V.Types.member(Declared, 0));
      Size > RowBytes)
    V.fail(RuleID::MetaTextureType, R,
           "an element of {0} takes {1} bytes, but a typed resource has at "
           "most {2}",
           R.describe(), Size, RowBytes);
}

static void checkView(Verifier &V, const ResourceRecord &R) {
  const spec::ResourceShape &Shape = getShape(R.Kind);
  if (R.SampleCount && !Shape.HasSamples &&
      (Shape.Coordinates && !Shape.IsFeedback))
    V.fail(RuleID::SmSampleCountOnlyOn2DMS, R,
           "{0} is not multisampled, so its sample count must be 0, not {1}",
           R.describe(), R.SampleCount);
  if (R.Class == ResourceClass::SRV &&
      (R.Feedback || R.Has64BitAtomics || R.ReorderCoherent))
    V.fail(V.getUnknownTagRule(), R,
           "{0} has a tag that is only for UAVs; remove it", R.describe());
  if (Shape.IsFeedback) {
    if (R.Feedback > spec::SamplerFeedbackType::MipRegionUsed)
      V.fail(RuleID::SmInvalidSamplerFeedbackType, R,
             "the feedback type of {0} must be MinMip (0) or MipRegionUsed (1)",
             R.describe());
  } else if (R.Kind == ResourceKind::StructuredBuffer) {
    uint32_t Stride = R.Stride.value_or(0);
    if (Stride % 4 && !V.Info.Target.Native16Bit)
      V.fail(RuleID::MetaStructBufAlignment, R,
             "the elements of {0} take {1} bytes, which must be a multiple of "
             "4 without native 16-bit types",
             R.describe(), Stride);
    if (Stride > spec::kMaxStructBufferStride)
      V.fail(RuleID::MetaStructBufAlignmentOutOfBound, R,
             "the elements of {0} take {1} bytes, but may take at most {2}",
             R.describe(), Stride, spec::kMaxStructBufferStride);
  } else if (R.Kind != ResourceKind::RawBuffer) {
    checkComponent(V, R);
  }
}

static void checkUAV(Verifier &V, const ResourceRecord &R) {
  if (R.Kind == ResourceKind::TextureCube ||
      R.Kind == ResourceKind::TextureCubeArray)
    V.fail(RuleID::SmInvalidTextureKindOnUAV, R,
           "{0} is a cube, which only an SRV can be; use a Texture2DArray",
           R.describe());
  if (R.HasCounter && R.Kind != ResourceKind::StructuredBuffer)
    V.fail(RuleID::SmCounterOnlyOnStructBuf, R,
           "{0} has a counter, which only a structured buffer can",
           R.describe());
  if (R.HasCounter && (R.GloballyCoherent || R.ReorderCoherent))
    V.fail(RuleID::MetaCoherenceNotOnAppendConsume, R,
           "{0} can have a counter or be coherent, but not both", R.describe());
  if (R.ReorderCoherent && !V.Info.hasModel(9))
    V.fail(RuleID::InstrReorderCoherentRequiresSM69, R,
           "{0} is reorder-coherent, which needs shader model 6.9",
           R.describe());
  if (R.RasterizerOrdered && !V.Info.isLibrary() &&
      V.Info.Target.Stage != ShaderStage::Pixel)
    V.fail(RuleID::SmROVOnlyInPS, R,
           "{0} is rasterizer-ordered, which is only for pixel shaders; use a "
           "plain UAV",
           R.describe());
}

static void checkOverlaps(Verifier &V, Span<ResourceRecord> Records) {
  std::vector<const ResourceRecord *> Sorted;
  for (const ResourceRecord &R : Records)
    // A library may leave the choice of registers to a linker.
    if (R.Binding.LowerBound != UINT32_MAX || !V.Info.isLibrary())
      Sorted.push_back(&R);
  sortBy(Sorted, [](const ResourceRecord *R) {
    return std::tuple(R->Binding.Space, R->Binding.LowerBound, R);
  });
  for (size_t I = 1; I < Sorted.size(); ++I) {
    const ResourceRecord &A = *Sorted[I - 1], &B = *Sorted[I];
    if (A.Binding.Space == B.Binding.Space &&
        A.Binding.getUpperBound() >= B.Binding.LowerBound)
      V.fail(RuleID::SmResourceRangeOverlap, B,
             "{0} is within the registers of {1}; give it others", B.describe(),
             A.describe());
  }
}

void checkResources(Verifier &V) {
  for (const ResourceRecord &R : V.Info.Resources.all()) {
    if (!R.Binding.Size)
      V.fail(OwnRuleID::StrictMetadata, R,
             "{0} takes no registers, but needs at least one", R.describe());
    if (R.Class == ResourceClass::SRV || R.Class == ResourceClass::UAV)
      checkView(V, R);
    if (R.Class == ResourceClass::UAV)
      checkUAV(V, R);
    if (R.Sampler >= spec::SamplerKind::Invalid)
      V.fail(
          enforcedIf(R.Sampler == spec::SamplerKind::Invalid,
                     RuleID::MetaValidSamplerMode, OwnRuleID::StrictMetadata),
          R, "the mode of {0} must be Default (0), Comparison (1) or Mono (2)",
          R.describe());
    // The one tag of a constant buffer's own is not kept apart.
    for (auto [Tag, Node] : R.Others)
      if (R.Class != ResourceClass::CBuffer ||
          Tag != spec::valueOf(spec::CBufferTag::IsTBuffer))
        V.fail(V.getUnknownTagRule(), R,
               "{0} has the unknown tag {1}; remove it", R.describe(), Tag);
  }
  checkConstantBuffers(V);
  for (const auto &Records : V.Info.Resources.ByClass)
    checkOverlaps(V, Records);
}

} // namespace dxilgen::code::verify
