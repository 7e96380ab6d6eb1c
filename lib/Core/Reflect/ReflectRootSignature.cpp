// Describes a root signature.

#include "Reflection.h"
#include "dxilgen/Core/Module/RootSignature.h"

namespace dxilgen::code {

template <typename Enum> static Json nameFlags(uint32_t Flags) {
  Json All = Json::array();
  for (; Flags; Flags &= Flags - 1)
    All.add(spell(Enum(Flags & -Flags)));
  return All;
}

static Json bounded(uint32_t Number) {
  return Number == RootRange::Open ? nullptr : Json(Number);
}

static Json describe(const RootSignature::Parameter &P) {
  Json O = Json::object(
      {{"type", spell(P.Type)}, {"visibility", spell(P.Visibility)}});
  if (P.isTable()) {
    Json Ranges = Json::array();
    for (const RootRange &R : P.Ranges)
      Ranges.add(Json::object(
          {{"class", getDescriptorName(R.Class)},
           {"register", R.Register},
           {"space", R.Space},
           {"count", bounded(R.Count)},
           {"offset", bounded(R.Offset)},
           {"flags", nameFlags<spec::DescriptorRangeFlags>(R.Flags)}}));
    O.set("ranges", std::move(Ranges));
    return O;
  }
  O.set("register", P.Ranges[0].Register);
  O.set("space", P.Ranges[0].Space);
  if (P.Type == spec::RootParameterType::Constants32Bit)
    O.set("constants", P.NumConstants);
  else
    O.set("flags", nameFlags<spec::RootDescriptorFlags>(P.Ranges[0].Flags));
  return O;
}

static Json describe(const RootSignature::Sampler &S) {
  return Json::object(
      {{"register", S.Register},
       {"space", S.Space},
       {"visibility", spell(S.Visibility)},
       {"filter", spell(S.Filter)},
       {"address", Json::array(std::array{spell(S.AddressU), spell(S.AddressV),
                                          spell(S.AddressW)})},
       {"lod_bias", S.MipLODBias},
       {"max_anisotropy", S.MaxAnisotropy},
       {"comparison", spell(S.Comparison)},
       {"border_color", spell(S.BorderColor)},
       {"min_lod", S.MinLOD},
       {"max_lod", S.MaxLOD},
       {"flags", nameFlags<spec::StaticSamplerFlags>(S.Flags)}});
}

Fault addRootSignature(Json &Owner, Span<uint8_t> Bytes) {
  if (Bytes.empty())
    return {};
  Result<RootSignature> Root = parseRootSignature(Bytes);
  if (!Root)
    return Root.takeFault();
  auto Describe = [](const auto &Item) { return describe(Item); };
  Owner.set("root_signature",
            Json::object(
                {{"version", format("1.{0}", Root->Version - 1)},
                 {"flags", nameFlags<spec::RootFlags>(Root->Flags)},
                 {"parameters", Json::array(Root->Parameters, Describe)},
                 {"static_samplers", Json::array(Root->Samplers, Describe)}}));
  return {};
}

} // namespace dxilgen::code
