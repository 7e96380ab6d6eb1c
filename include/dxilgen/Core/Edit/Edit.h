// What dxil-edit does. docs/guides/editing.md describes each edit.
//
// The input is a container or bare bitcode, from any producer. Any bytes are
// safe.

#ifndef DXILGEN_CORE_EDIT_EDIT_H
#define DXILGEN_CORE_EDIT_EDIT_H

#include "dxilgen/Core/Support/Result.h"
#include "dxilgen/Table/Facts.h"
#include <memory>

namespace dxilgen::code {

/// Moves a resource to other registers.
struct Rebinding {
  /// Its name, or its first register, as in "t0,space1".
  std::string Resource;
  uint32_t Register = 0, Space = 0;
  /// If it is given, the resource must be of this class.
  std::optional<spec::ResourceClass> Class = {};
};
/// Reads "Albedo=t3,space1".
Result<Rebinding> parseRebinding(std::string_view Text);

/// Gives a value to a member of a constant buffer.
struct Specialization {
  /// Such as "Scene.lights[2].color", or "b0,space1+16:f32".
  std::string Member;
  /// Such as "1, 0.5, 0".
  std::string Value;
  /// Value is not text, but the member's bytes as the buffer would hold them.
  bool IsBytes = false;
};
/// Reads "Scene.count=3".
Result<Specialization> parseSpecialization(std::string_view Text);

/// All of them are made at once, so each names things as the input does.
struct EditOptions {
  std::vector<Rebinding> Rebindings;
  std::vector<Specialization> Specializations;
  /// Removes the resources that no code uses.
  bool RemovesUnused = false;
  bool StripsDebug = false, StripsReflection = false;
  bool StripsRootSignature = false, StripsPrivate = false;
  /// A container that has one, the bytes of an RTS0 part, or HLSL's text.
  std::optional<std::string> RootSignature;
  /// Takes an input whose hashes are stale, and signs it even if nothing else
  /// is asked for.
  bool Signs = false;
  /// Writes each module again from the IR.
  bool Reencodes = false;

  /// Whether any option but Reencodes is set.
  bool changesShader() const;
};

/// The result is verified and signed, and the parts that no edit concerns keep
/// their bytes. With no option but Reencodes, it is not verified, and its
/// digest keeps its kind.
Result<ToolOutput> edit(std::string_view Input,
                        const EditOptions &Options = {});

/// The bytes of one part, without its header.
Result<std::string> extractPart(std::string_view Input, std::string_view Name);

namespace editing {
struct Original;
} // namespace editing

/// A shader that is read once and edited many times. It has a copy of its input
/// and never changes, so any number of threads may use it at once.
class ShaderEditor {
public:
  static Result<ShaderEditor> open(std::string_view Input,
                                   bool TakesStaleHashes = false);

  /// As the function edit(), but the result is always verified and signed.
  Result<ToolOutput> edit(const EditOptions &Options) const;

private:
  ShaderEditor() = default;

  std::shared_ptr<const editing::Original> Source;
};

} // namespace dxilgen::code

#endif
