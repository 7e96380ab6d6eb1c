// The debug information of a shader that is being built.

#ifndef DXILGEN_LIB_CORE_BUILD_DEBUGINFO_H
#define DXILGEN_LIB_CORE_BUILD_DEBUGINFO_H

#include "dxilgen/Core/Code/DebugWriter.h"
#include "dxilgen/Core/Declare/Interface.h"
#include <map>

namespace dxilgen::build {

struct State;

/// What one function has.
struct FunctionDebugInfo {
  code::MetadataId Subprogram;
  /// The scope of its code in each file.
  std::map<std::string, code::MetadataId> Scopes;
  /// The phis of named variables, and the numbers of their lanes.
  std::vector<std::pair<code::InstId, uint32_t>> Phis;
};

struct DebugState {
  SourceLocation Here;
  /// The node for that in one function, or nothing if it is yet to be made.
  code::MetadataId Location;
  code::FunctionId LocationIn;
  code::MetadataId Unit;
  std::map<std::string, code::MetadataId> Files;
  std::map<std::pair<spec::ComponentType, uint8_t>, code::MetadataId> Types;
  std::vector<code::MetadataId> Subprograms, Globals;
  /// The markers of named variables, without subjects, by the lanes' numbers.
  std::map<uint32_t, code::DebugMarker> Lanes;
  code::Sources Embedded;
};

/// The node of the current location, which must have a line.
code::MetadataId getLocation(State &S);
/// Says that the lane \p Number now holds \p V, if its variable has a name.
void noteAssignment(State &S, uint32_t Number, code::Value V);
/// For when the code is final, before unused globals are dropped.
void finishDebugInfo(State &S);

} // namespace dxilgen::build

#endif
