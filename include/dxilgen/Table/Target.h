// What a shader is compiled for: shader model, stage and precision mode.
//
// llvm::Triple cannot serve: it aborts on shader model 6.10 and has no node
// stage.

#ifndef DXILGEN_TABLE_TARGET_H
#define DXILGEN_TABLE_TARGET_H

#include <cstdint>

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

struct ShaderTarget {
  ShaderModel Model;
  ShaderStage Stage = ShaderStage::Library;
  /// Whether half and i16 are 16 bits wide, not minimum-precision types.
  bool Native16Bit = false;
};

} // namespace dxilgen

#endif
