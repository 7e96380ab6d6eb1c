// Describes an entry point: its signatures, and the properties of its stage.

#include "Reflection.h"
#include "dxilgen/Core/Module/Signatures.h"

namespace dxilgen::code {

static void setExtent(uint32_t (&Own)[3], std::optional<Extent3D> Given) {
  if (Given)
    std::copy(Given->begin(), Given->end(), Own);
}

static void describeSignature(Arena &Memory,
                              const dxilgen_element *const *&First,
                              size_t &Count, const Signature &Elements) {
  Memory.fill(First, Count, Elements, [&](const SignatureElement &E) {
    auto *Own = Memory.keep(dxilgen_element{
        .semantic = Memory.text(E.Semantic),
        .system_value = valueOf(E.Kind),
        .type = valueOf(E.Type),
        .interpolation = valueOf(E.Interpolation),
        .rows = E.Rows,
        .columns = E.Columns,
        .first_register = E.hasRegister() ? uint32_t(E.StartRow) : DXILGEN_NONE,
        .first_column = E.hasRegister() ? uint8_t(E.StartColumn) : DXILGEN_NONE,
        .stream = E.Stream,
        .used_mask = E.UsageMask});
    Memory.copy<uint32_t>(Own->indices, Own->num_indices, E.SemanticIndices);
    return Own;
  });
}

static const dxilgen_node_id *describe(Arena &Memory,
                                       const std::optional<NodeID> &ID) {
  return ID ? Memory.keep(dxilgen_node_id{Memory.text(ID->Name), ID->Index})
            : nullptr;
}

static const dxilgen_node *describe(Arena &Memory, const NodeState &Node) {
  auto *Own =
      Memory.keep(dxilgen_node{describe(Memory, Node.ID), valueOf(Node.Launch),
                               Node.IsProgramEntry, Node.MaxRecursionDepth});
  setExtent(Own->dispatch_grid, Node.DispatchGrid);
  setExtent(Own->max_dispatch_grid, Node.MaxDispatchGrid);
  auto Describe = [&](const NodePort &Port) {
    return Memory.keep(dxilgen_node_port{
        Port.Flags, Port.Record ? Port.Record->Size : DXILGEN_NONE,
        Port.MaxRecords.value_or(DXILGEN_NONE), Port.ArraySize,
        describe(Memory, Port.Target)});
  };
  Memory.fill(Own->inputs, Own->num_inputs, Node.Inputs, Describe);
  Memory.fill(Own->outputs, Own->num_outputs, Node.Outputs, Describe);
  return Own;
}

static void addStage(Arena &Memory, const Module &M, const EntryPoint &Entry,
                     dxilgen_entry_point &Own) {
  if (const auto &S = Entry.Geometry)
    Own.geometry = Memory.keep(
        dxilgen_geometry{valueOf(S->Input), valueOf(S->Output), S->MaxVertices,
                         S->StreamMask, S->Instances});
  if (const auto &S = Entry.Hull)
    Own.hull = Memory.keep(dxilgen_hull{
        Memory.text(M.Functions[S->PatchConstantFunction].Name),
        S->InputControlPoints, S->OutputControlPoints, valueOf(S->Domain),
        valueOf(S->Partitioning), valueOf(S->Output), S->MaxFactor});
  if (const auto &S = Entry.Domain)
    Own.domain =
        Memory.keep(dxilgen_domain{valueOf(S->Domain), S->InputControlPoints});
  if (const auto &S = Entry.Mesh)
    Own.mesh = Memory.keep(
        dxilgen_mesh{S->MaxVertices, S->MaxPrimitives, valueOf(S->Output)});
  if (Entry.Stage == ShaderStage::Node)
    Own.node = describe(Memory, Entry.Node);
}

dxilgen_entry_point *reflectEntry(Arena &Memory, const Module &M,
                                  const ModuleInfo &Info,
                                  const EntryPoint &Entry) {
  WaveSize Wave = Entry.Wave.value_or(WaveSize());
  bool IsPixel = Entry.Stage == ShaderStage::Pixel;
  uint64_t Flags = Info.isLibrary() ? Entry.Flags : Info.Flags;
  auto *Own = Memory.keep(dxilgen_entry_point{
      .name = Memory.text(Entry.Name),
      .stage = uint32_t(Entry.Stage),
      .least_wave_size = Wave.Least,
      .greatest_wave_size = std::max(Wave.Least, Wave.Greatest),
      .preferred_wave_size = Wave.Preferred,
      .payload_size = Entry.Amplification ? Entry.Amplification->PayloadSize
                      : Entry.Mesh ? Entry.Mesh->PayloadSize
                                   : Entry.PayloadSize.value_or(DXILGEN_NONE),
      .attribute_size = Entry.AttributeSize.value_or(DXILGEN_NONE),
      .has_early_depth_stencil =
          IsPixel &&
          Flags & maskOf(spec::ShaderFlagBit::ForceEarlyDepthStencil),
      .is_per_sample = IsPixel && anyOf(Entry.Inputs, isPerSample)});
  setExtent(Own->group_size, Entry.getGroupSize());
  describeSignature(Memory, Own->inputs, Own->num_inputs, Entry.Inputs);
  describeSignature(Memory, Own->outputs, Own->num_outputs, Entry.Outputs);
  describeSignature(Memory, Own->patch_constants, Own->num_patch_constants,
                    Entry.PatchConstants);
  addStage(Memory, M, Entry, *Own);
  return Own;
}

} // namespace dxilgen::code
