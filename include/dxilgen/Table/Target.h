// What a shader is compiled for: shader model, stage and precision mode.
//
// llvm::Triple cannot serve: it aborts on shader model 6.10 and has no node
// stage.

#ifndef DXILGEN_TABLE_TARGET_H
#define DXILGEN_TABLE_TARGET_H

#include <cstdint>
#include <optional>
#include <string_view>

namespace dxilgen {

struct ShaderModel {
  uint8_t Major = 6;
  uint8_t Minor = 0;

  /// A number that orders models.
  constexpr unsigned key() const { return unsigned(Major) << 8 | Minor; }
};

constexpr bool operator==(ShaderModel A, ShaderModel B) {
  return A.key() == B.key();
}
constexpr bool operator<(ShaderModel A, ShaderModel B) {
  return A.key() < B.key();
}
constexpr bool operator!=(ShaderModel A, ShaderModel B) { return !(A == B); }
constexpr bool operator>(ShaderModel A, ShaderModel B) { return B < A; }
constexpr bool operator<=(ShaderModel A, ShaderModel B) { return !(B < A); }
constexpr bool operator>=(ShaderModel A, ShaderModel B) { return !(A < B); }

/// The values are DXIL's shader kinds.
enum class ShaderStage : uint8_t {
  Pixel,
  Vertex,
  Geometry,
  Hull,
  Domain,
  Compute,
  Library,
  RayGeneration,
  Intersection,
  AnyHit,
  ClosestHit,
  Miss,
  Callable,
  Mesh,
  Amplification,
  Node,
};

inline constexpr unsigned NumShaderStages = unsigned(ShaderStage::Node) + 1;

/// The lower-case name that triples and "hlsl.shader" use; empty for a value
/// that is no stage.
constexpr const char *getStageName(ShaderStage Stage) {
  constexpr const char *Names[NumShaderStages] = {
      "pixel",        "vertex",  "geometry",      "hull",
      "domain",       "compute", "library",       "raygeneration",
      "intersection", "anyhit",  "closesthit",    "miss",
      "callable",     "mesh",    "amplification", "node"};
  return unsigned(Stage) < NumShaderStages ? Names[unsigned(Stage)] : "";
}

constexpr std::optional<ShaderStage> parseStage(std::string_view Name) {
  for (unsigned I = 0; I != NumShaderStages; ++I)
    if (Name == getStageName(ShaderStage(I)))
      return ShaderStage(I);
  return std::nullopt;
}

/// Reads "6.10". DXIL starts at 6.0.
constexpr std::optional<ShaderModel> parseShaderModel(std::string_view Text) {
  if (Text.size() < 3 || Text.size() > 4 || Text.substr(0, 2) != "6." ||
      (Text.size() == 4 && Text[2] == '0'))
    return std::nullopt;
  unsigned Minor = 0;
  for (char Digit : Text.substr(2)) {
    if (Digit < '0' || Digit > '9')
      return std::nullopt;
    Minor = Minor * 10 + unsigned(Digit - '0');
  }
  return ShaderModel{6, uint8_t(Minor)};
}

/// Whatever takes one refuses a model or a stage that DXIL does not have.
struct ShaderTarget {
  ShaderModel Model;
  ShaderStage Stage = ShaderStage::Library;
  /// Whether half and i16 are 16 bits wide, not minimum-precision types.
  bool Native16Bit = false;
};

} // namespace dxilgen

#endif
