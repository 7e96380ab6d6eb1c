// Describes a root signature.

#include "Reflection.h"
#include "dxilgen/Core/Module/RootSignature.h"

namespace dxilgen::code {

static_assert(RootRange::Open == DXILGEN_NONE);

static const dxilgen_root_parameter *
describe(Arena &Memory, const RootSignature::Parameter &P) {
  auto *Own = Memory.keep(
      dxilgen_root_parameter{valueOf(P.Type), valueOf(P.Visibility)});
  Memory.fill(
      Own->ranges, Own->num_ranges, P.isTable() ? P.Ranges : Span<RootRange>(),
      [&](const RootRange &R) {
        return Memory.keep(dxilgen_descriptor_range{
            valueOf(R.Class), R.Register, R.Space, R.Count, R.Offset, R.Flags});
      });
  if (!P.isTable()) {
    Own->first_register = P.Ranges[0].Register;
    Own->space = P.Ranges[0].Space;
    Own->num_constants = P.NumConstants;
    Own->flags = P.Ranges[0].Flags;
  }
  return Own;
}

static const dxilgen_static_sampler *describe(Arena &Memory,
                                              const RootSignature::Sampler &S) {
  return Memory.keep(dxilgen_static_sampler{
      .first_register = S.Register,
      .space = S.Space,
      .visibility = valueOf(S.Visibility),
      .filter = valueOf(S.Filter),
      .address = {valueOf(S.AddressU), valueOf(S.AddressV),
                  valueOf(S.AddressW)},
      .lod_bias = S.MipLODBias,
      .max_anisotropy = S.MaxAnisotropy,
      .comparison = valueOf(S.Comparison),
      .border_color = valueOf(S.BorderColor),
      .min_lod = S.MinLOD,
      .max_lod = S.MaxLOD,
      .flags = S.Flags});
}

Result<const dxilgen_root_signature *>
reflectRootSignature(Arena &Memory, Span<uint8_t> Bytes) {
  if (Bytes.empty())
    return static_cast<const dxilgen_root_signature *>(nullptr);
  Result<RootSignature> Root = parseRootSignature(Bytes);
  if (!Root)
    return Root.takeFault();
  auto *Own =
      Memory.keep(dxilgen_root_signature{{1, Root->Version - 1}, Root->Flags});
  auto Describe = [&](const auto &Item) { return describe(Memory, Item); };
  Memory.fill(Own->parameters, Own->num_parameters, Root->Parameters, Describe);
  Memory.fill(Own->static_samplers, Own->num_static_samplers, Root->Samplers,
              Describe);
  return Own;
}

} // namespace dxilgen::code
