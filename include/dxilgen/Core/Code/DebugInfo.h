// Reads, removes and copies a module's debug information.

#ifndef DXILGEN_CORE_CODE_DEBUGINFO_H
#define DXILGEN_CORE_CODE_DEBUGINFO_H

#include "dxilgen/Core/Code/Module.h"
#include "dxilgen/Core/Support/Result.h"

namespace dxilgen::code {

inline constexpr char CompileUnitsName[] = "llvm.dbg.cu";

/// The numbers of DWARF that the core needs, as LLVM 3.7 has them.
enum DwarfNumber : uint16_t {
  ArrayTag = 0x1,
  ClassTag = 0x2,
  MemberTag = 0xd,
  StructureTag = 0x13,
  BaseTypeTag = 0x24,
  ValueParameterTag = 0x30,
  AutoVariableTag = 0x100,
  ArgumentTag = 0x101,
  BooleanEncoding = 0x2,
  FloatEncoding = 0x4,
  SignedEncoding = 0x5,
  UnsignedEncoding = 0x7,
  CPlusPlusLanguage = 0x4,
  BitPieceOperation = 0x9d,
};

bool hasDebugInfo(const Module &M);
/// Whether named metadata goes with the debug information.
bool isDebugMetadata(std::string_view Name);

/// A call of llvm.dbg.value or llvm.dbg.declare.
struct DebugMarker {
  /// If so, Subject is the variable's address and not its value.
  bool IsDeclare = false;
  /// Nothing if it is gone.
  Value Subject;
  MetadataId Variable, Expression, Location;
  /// DXC's tuple for an array that holds one member of each element, or
  /// nothing.
  MetadataId Layout = {};
};
/// Nothing unless \p I is such a call with a variable and an expression.
std::optional<DebugMarker> readMarker(const Module &M, const Body &Code,
                                      InstId I);

/// Gives \p Where the file, the line and the column of a location, and those
/// of the call that it was inlined at.
void findInSource(const Module &M, MetadataId Location, Site &Where);

struct SourceFile {
  std::string Name, Text;
};

/// What a compiler embeds, so that a debugger can show the shader and compile
/// it again.
struct Sources {
  std::vector<SourceFile> Files;
  std::string MainFile;
  std::vector<std::string> Defines, Arguments;
};
Sources readSources(const Module &M);
/// The module must have none yet. With no files it gets nothing.
void writeSources(Module &M, const Sources &Given);

/// Removes the locations, the calls that describe variables, the nodes and the
/// embedded sources. The declarations of what was called stay.
void removeDebugInfo(Module &M);

/// Gives \p To the debug information of \p From, and its names of values. No
/// index of \p To changes. It fails if their instructions differ.
Fault copyDebugInfo(const Module &From, Module &To);
/// Only finds the location in \p From of each instruction of \p F, a function
/// of \p To. If their instructions differ, none has one.
Pool<InstId, MetadataId> findLocations(const Module &From, const Module &To,
                                       FunctionId F);

} // namespace dxilgen::code

#endif
