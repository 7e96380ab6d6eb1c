// A shader as it was read, and the copy that edits change.

#ifndef DXILGEN_LIB_CORE_EDIT_DRAFT_H
#define DXILGEN_LIB_CORE_EDIT_DRAFT_H

#include "dxilgen/Core/Edit/Edit.h"
#include "dxilgen/Core/Reflect/Reflect.h"
#include "dxilgen/Core/Support/Ranges.h"
#include <list>

namespace dxilgen::code::editing {

using spec::valueOf;

/// The module in one part, and what its own metadata says.
struct ModulePart : Shader {
  /// DXIL for bare bitcode too.
  std::string_view Name;
  Program Header;
  /// Set if it cannot be read. That matters only if the part is kept.
  Fault Problem;
  /// What listLastingGlobals gave when the module was read, while that holds.
  std::optional<std::vector<Value>> Lasting;
  /// These say what must be written again.
  bool IsChanged = false, HasNewAnnotations = false;

  bool hasCode() const { return Name != spec::ShaderStatisticsPart; }

  /// Writes Info into the metadata. What Info does not hold stays as it is.
  void updateMetadata();
  /// Removes globals as removeUnusedGlobals does, and reads Info again.
  Fault keepGlobals(Span<Value> Roots);
};

struct Original {
  Fault read(std::string_view Input, bool TakesStaleHashes);

  std::string Bytes;
  /// Nothing for bare bitcode.
  std::optional<ContainerView> View;
  /// That of DXIL is the first.
  std::vector<ModulePart> Modules;
  /// What all the parts say. Its indices are of a module that is gone.
  ModuleInfo Whole;
  /// Null if the shader cannot be reflected, and the reason.
  const dxilgen_shader *Reflection = nullptr;
  Fault ReflectionProblem;
  Arena Memory;
};

class Draft {
public:
  explicit Draft(const Original &Source);

  ModulePart &getMain() { return Modules[0]; }

  /// A part that is new goes after the part \p After.
  void setPart(std::string_view Name, std::string Data,
               std::string_view After = {});
  void removePart(std::string_view Name);

  /// Brings the other parts up to date with the modules, verifies and signs.
  /// The validator refuses a part that it does not know.
  Result<ToolOutput> finish(bool KeepsUnknownParts);

  const Original &Source;
  std::vector<ModulePart> Modules;
  bool IsRootSignatureStripped = false;
  std::vector<std::string> Warnings;

private:
  Fault updateDescriptions();
  Fault writeModules();
  Result<ToolOutput> sign(bool KeepsUnknownParts);

  std::vector<Part> Parts;
  std::list<std::string> NewParts;
};

/// Fails for what the validator signs in no case.
Fault checkCanBeSigned(const Original &Source);

/// Writes the modules of a container or of bare bitcode again, whether or not
/// they are valid.
Result<std::string> reencode(std::string_view Input);
/// Its framing and its hashes must be sound.
Result<DigestKind> splitUndamaged(std::string_view Input,
                                  std::vector<Part> &Parts);

} // namespace dxilgen::code::editing

#endif
