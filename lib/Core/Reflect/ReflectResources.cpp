// Describes the bindings and the types of resources.

#include "Reflection.h"
#include "dxilgen/Core/Module/Sizes.h"

namespace dxilgen::code {

static_assert(ResourceBinding::Unbounded == DXILGEN_NONE);

std::string_view getSourceName(const TypeTable &Types, TypeId Struct) {
  std::string_view Name = Types.name(Struct);
  for (const char *Prefix : {spec::kHostLayoutTypePrefix, "struct.", "class."})
    consumeFront(Name, Prefix);
  return Name;
}

static uint32_t getTraits(const ResourceRecord &R) {
  return R.HasCounter * DXILGEN_TRAIT_COUNTER |
         R.GloballyCoherent * DXILGEN_TRAIT_GLOBALLY_COHERENT |
         R.ReorderCoherent * DXILGEN_TRAIT_REORDER_COHERENT |
         R.RasterizerOrdered * DXILGEN_TRAIT_RASTERIZER_ORDERED |
         R.Has64BitAtomics * DXILGEN_TRAIT_ATOMICS_64 |
         (R.Sampler == spec::SamplerKind::Comparison) *
             DXILGEN_TRAIT_COMPARISON;
}

std::vector<dxilgen_resource *> reflectResources(Arena &Memory, const Module &M,
                                                 const ModuleInfo &Info) {
  // Any number of resources may share a type with a name of any length.
  constexpr size_t MaxTypeName = 1024;
  std::vector<dxilgen_resource *> All;
  for (const ResourceRecord &R : Info.Resources.all()) {
    TypeId Struct = R.getStruct(M);
    All.push_back(Memory.keep(dxilgen_resource{
        .name = Memory.text(R.Name),
        .type = Struct
                    ? Memory.text(
                          getSourceName(M.Types, Struct).substr(0, MaxTypeName))
                    : "",
        .resource_class = valueOf(R.Class),
        .kind = valueOf(R.Kind),
        .id = R.Binding.ID,
        .space = R.Binding.Space,
        .first_register = R.Binding.LowerBound,
        .count = R.Binding.Size,
        .traits = getTraits(R),
        .format = R.Component ? valueOf(*R.Component) : DXILGEN_NONE,
        .components = R.countComponents(M),
        .samples = R.SampleCount,
        .feedback = R.Feedback ? valueOf(*R.Feedback) : DXILGEN_NONE,
        .stride = R.Stride.value_or(DXILGEN_NONE),
        .size = R.Size,
        .padded_size = clampToWord(alignTo(R.Size, RowBytes))}));
  }
  return All;
}

} // namespace dxilgen::code
