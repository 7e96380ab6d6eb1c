// Adds debug information to a module, in the forms that DXC writes.

#ifndef DXILGEN_CORE_CODE_DEBUGWRITER_H
#define DXILGEN_CORE_CODE_DEBUGWRITER_H

#include "dxilgen/Core/Code/DebugInfo.h"

namespace dxilgen::code {

/// Sets the fields of a debug node by their names in LLVM 3.7's text.
class DebugNode {
public:
  DebugNode(MetadataTable &All, MetadataId Id) : All(All), Id(Id) {}

  DebugNode &set(std::string_view Field, uint64_t Number);
  DebugNode &set(std::string_view Field, MetadataId Other) {
    return set(Field, MetadataTable::toField(Other));
  }
  /// An empty text is none.
  DebugNode &setText(std::string_view Field, std::string_view Text);

  operator MetadataId() const { return Id; }

private:
  MetadataTable &All;
  MetadataId Id;
};

/// Its fields are zero.
DebugNode addDebugNode(Module &M, MetadataKind Kind, bool IsDistinct = false);

MetadataId addBasicType(Module &M, std::string_view Name, uint64_t Bits,
                        DwarfNumber Encoding);
/// Makes \p Node, a composite type, the class by which debuggers know HLSL's
/// vectors. Its size is left to the caller.
void describeVector(Module &M, MetadataId Node, MetadataId Element,
                    std::string_view ElementName, uint64_t ElementBits,
                    uint32_t Length);

/// Declares llvm.dbg.declare or llvm.dbg.value, unless it is there. That moves
/// the module's functions in memory.
FunctionId declareMarker(Module &M, bool IsDeclare);
/// The marker's function must be \p Callee. The call goes before \p Before,
/// or else at the end of \p Block.
void addMarker(Module &M, Body &Code, BlockId Block, InstId Before,
               FunctionId Callee, const DebugMarker &Marker);

/// States the version of the debug information, without which LLVM drops it.
void addDebugVersion(Module &M);

} // namespace dxilgen::code

#endif
