// Finds a barrier's operands by their enumerations.

#include "dxilgen/Core/Analysis/Barriers.h"
#include "dxilgen/Core/Support/Ranges.h"
#include "dxilgen/Table/Facts.h"

namespace dxilgen::code {

using spec::valueOf;

/// Zero if the operation has no such operand, or it is not a constant.
template <typename Enum>
static uint32_t getFlags(const Module &M, const OperationView &Op) {
  std::string_view Name = spec::getEnumInfo(Enum()).Name;
  for (auto [I, Info] : enumerate(Op.property().Operands))
    if (std::optional<uint32_t> N = M.findWord(Op.operand(I));
        N && Info.Enum && Info.Enum->Name == Name)
      return *N;
  return 0;
}

BarrierRequirements getBarrierRequirements(const Module &M,
                                           const OperationView &Op) {
  using Memory = spec::MemoryTypeFlag;
  using Semantic = spec::BarrierSemanticFlag;
  BarrierRequirements Required;
  if (Op.property().Code == OpCode::Barrier) {
    Required.Group = getFlags<spec::BarrierMode>(M, Op) !=
                     valueOf(spec::BarrierMode::UAVFenceGlobal);
    Required.HasPlainForm = true;
    return Required;
  }
  uint32_t Types = getFlags<Memory>(M, Op),
           Semantics = getFlags<Semantic>(M, Op);
  // All memory is whatever memory the stage has.
  uint32_t Named = Types == valueOf(Memory::AllMemory) ? 0 : Types;
  Required.Group = Named & valueOf(Memory::GroupFlags) ||
                   Semantics & valueOf(Semantic::GroupFlags);
  Required.Node = Named & valueOf(Memory::NodeFlags) ||
                  Op.property().Code == OpCode::BarrierByNodeRecordHandle;
  Required.Reorder = Semantics & valueOf(Semantic::ReorderScope) &&
                     Op.property().Code != OpCode::BarrierByNodeRecordHandle;
  bool HasEffect = Types & valueOf(Memory::GroupSharedMemory) ||
                   Semantics & valueOf(Semantic::GroupSync) ||
                   (Types & valueOf(Memory::UavMemory) && Semantics);
  Required.HasPlainForm = HasEffect &&
                          !(Named & ~valueOf(Memory::LegacyFlags)) &&
                          !(Semantics & ~valueOf(Semantic::LegacyFlags));
  return Required;
}

} // namespace dxilgen::code
