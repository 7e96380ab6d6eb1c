// The sizes beyond which lowering refuses a module. docs/reference/lowering.md
// lists them.

#ifndef DXILGEN_LIB_LOWERING_COMMON_LIMITS_H
#define DXILGEN_LIB_LOWERING_COMMON_LIMITS_H

#include <cstdint>

namespace dxilgen::limits {

/// Of types and of constants.
constexpr unsigned Nesting = 256;
constexpr unsigned VectorBits = 65536;
constexpr unsigned IntegerBits = 1024;
/// The parts of a type when it is spelt out, its arrays expanded.
constexpr uint64_t TypeParts = 1 << 22;
/// The scalars of one value that is loaded, stored or passed whole.
constexpr uint64_t ValueScalars = 65536;
/// The instructions that one step (inlining, say) may add to a module, besides
/// GrowthFactor for each that it has.
constexpr uint64_t Growth = 2000000;
constexpr uint64_t GrowthFactor = 16;
/// Of a loop that is unrolled to make an operand constant.
constexpr unsigned UnrolledTurns = 1024;
/// Of the objects whose addresses are used as numbers: the variables together,
/// and the buffers, each of which then has at least as many bytes.
constexpr uint64_t AddressedBytes = 1 << 28;
constexpr uint64_t AddressedBuffers = 15;

} // namespace dxilgen::limits

#endif
