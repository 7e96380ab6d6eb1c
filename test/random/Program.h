// A random program, and the two ways to run it.

#ifndef DXILGEN_TEST_RANDOM_PROGRAM_H
#define DXILGEN_TEST_RANDOM_PROGRAM_H

#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"
#include <array>

namespace dxilgen::random {

/// What a program reads and writes: t0, then u0 to u2.
struct Buffers {
  enum : unsigned { Input, Raw, Structured, Typed, Count };
  static constexpr unsigned Size = 256, StructuredStride = 64, TypedStride = 16;
  alignas(16) std::array<std::array<uint8_t, Size>, Count> Bytes;
};

/// The word of the input that is zero, though no compiler knows it.
constexpr unsigned ZeroWord = 63;

struct Program {
  /// Defines `void @compute(ptr, ptr, ptr, ptr)`, for any little-endian target.
  /// It takes the start of each of the first two buffers, and element 1 of each
  /// of the others. It has no undefined behaviour, and one right result.
  std::string Text;
  /// The same, with casts that LLVM itself would get wrong spelt directly.
  std::string DirectText;
  /// What makes a compute shader of it.
  std::string Shader;
  Buffers Start;
};

Program generate(uint64_t Seed);

/// Compiles the text for this machine, without optimising it.
llvm::Expected<Buffers> runNatively(const Program &P);

/// Runs a finished shader. It is an error if that has a form that DXC does not
/// write, or does what hardware leaves undefined.
llvm::Expected<Buffers> interpret(llvm::Module &Shader, const Buffers &Start);

} // namespace dxilgen::random

#endif
