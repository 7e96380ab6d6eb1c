// Describes a root signature, in LLVM's names for its values.

#include "Module/RootSignature.h"
#include "Reflection.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace llvm;
using namespace dxilgen;
using json::Array;
using json::Object;
using Json = json::Value;

template <typename Enum>
static Json name(Enum Value, ArrayRef<EnumEntry<Enum>> Names) {
  StringRef Name = enumToStringRef(Value, Names);
  return Name.empty() ? std::to_string(uint32_t(Value)) : Name.str();
}

template <typename Enum>
static Array nameFlags(uint32_t Flags, ArrayRef<EnumEntry<Enum>> Names) {
  Array All;
  for (; Flags; Flags &= Flags - 1)
    All.push_back(name(Enum(Flags & -Flags), Names));
  return All;
}

static Json bounded(uint32_t Number) {
  return Number == RootSignature::Range::Open ? nullptr : Json(Number);
}

static Json finite(float Number) {
  return std::isfinite(Number) ? Json(Number) : nullptr;
}

static Json describe(const RootSignature::Parameter &P) {
  Object O{{"type", name(P.Type, dxbc::getRootParameterTypes())},
           {"visibility", name(P.Visibility, dxbc::getShaderVisibility())}};
  if (P.isTable()) {
    Array Ranges;
    for (const RootSignature::Range &R : P.Ranges)
      Ranges.push_back(Object{
          {"class", dxil::getResourceClassName(R.Class)},
          {"register", R.Register},
          {"space", R.Space},
          {"count", bounded(R.Count)},
          {"offset", bounded(R.Offset)},
          {"flags", nameFlags(R.Flags, dxbc::getDescriptorRangeFlags())}});
    O["ranges"] = std::move(Ranges);
    return O;
  }
  O["register"] = P.Ranges[0].Register;
  O["space"] = P.Ranges[0].Space;
  if (P.Type == dxbc::RootParameterType::Constants32Bit)
    O["constants"] = P.NumConstants;
  else
    O["flags"] = nameFlags(P.Ranges[0].Flags, dxbc::getRootDescriptorFlags());
  return O;
}

static Json describe(const mcdxbc::StaticSampler &S) {
  auto Modes = dxbc::getTextureAddressModes();
  return Object{
      {"register", S.ShaderRegister},
      {"space", S.RegisterSpace},
      {"visibility", name(S.ShaderVisibility, dxbc::getShaderVisibility())},
      {"filter", name(S.Filter, dxbc::getSamplerFilters())},
      {"address", Array{name(S.AddressU, Modes), name(S.AddressV, Modes),
                        name(S.AddressW, Modes)}},
      {"lod_bias", finite(S.MipLODBias)},
      {"max_anisotropy", S.MaxAnisotropy},
      {"comparison", name(S.ComparisonFunc, dxbc::getComparisonFuncs())},
      {"border_color", name(S.BorderColor, dxbc::getStaticBorderColors())},
      {"min_lod", finite(S.MinLOD)},
      {"max_lod", finite(S.MaxLOD)},
      {"flags", nameFlags(S.Flags, dxbc::getStaticSamplerFlags())}};
}

Expected<Json> dxilgen::describeRootSignature(ArrayRef<uint8_t> Bytes) {
  Expected<RootSignature> Root = parseRootSignature(Bytes);
  if (!Root)
    return Root.takeError();
  Array Parameters, Samplers;
  for (const RootSignature::Parameter &P : Root->Parameters)
    Parameters.push_back(describe(P));
  for (const mcdxbc::StaticSampler &S : Root->Samplers)
    Samplers.push_back(describe(S));
  return Object{{"version", "1." + std::to_string(Root->Version - 1)},
                {"flags", nameFlags(Root->Flags, dxbc::getRootFlags())},
                {"parameters", std::move(Parameters)},
                {"static_samplers", std::move(Samplers)}};
}
