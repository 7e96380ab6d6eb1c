// The flags that say which optional features a shader needs.

#ifndef DXILGEN_RESOURCE_SHADERFLAGS_H
#define DXILGEN_RESOURCE_SHADERFLAGS_H

#include "dxilgen/Table/Target.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/VersionTuple.h"

namespace llvm {
class Module;
} // namespace llvm

namespace dxilgen {

/// The bits of an entry point's flags.
namespace ShaderFlag {
enum : uint64_t {
  DisableOptimizations = 1ull << 0,
  DisableMathRefactoring = 1ull << 1,
  Doubles = 1ull << 2,
  ForceEarlyDepthStencil = 1ull << 3,
  RawAndStructuredBuffers = 1ull << 4,
  LowPrecision = 1ull << 5,
  DoubleExtensions = 1ull << 6,
  Msad = 1ull << 7,
  AllResourcesBound = 1ull << 8,
  ViewportAndRenderTargetIndex = 1ull << 9,
  InnerCoverage = 1ull << 10,
  StencilRef = 1ull << 11,
  TiledResources = 1ull << 12,
  TypedUAVLoadFormats = 1ull << 13,
  ManyUAVs = 1ull << 15,
  UAVsAtEveryStage = 1ull << 16,
  RasterizerOrderedViews = 1ull << 18,
  WaveOps = 1ull << 19,
  Int64Ops = 1ull << 20,
  ViewID = 1ull << 21,
  Barycentrics = 1ull << 22,
  NativeLowPrecision = 1ull << 23,
  ShadingRate = 1ull << 24,
  RaytracingTier1_1 = 1ull << 25,
  SamplerFeedback = 1ull << 26,
  Atomic64OnTypedResource = 1ull << 27,
  Atomic64OnGroupShared = 1ull << 28,
  DerivativesInMeshAndAmplification = 1ull << 29,
  ResourceHeapIndexing = 1ull << 30,
  SamplerHeapIndexing = 1ull << 31,
  Atomic64OnHeapResource = 1ull << 32,
  ResourcesDoNotAlias = 1ull << 33,
  AdvancedTextureOps = 1ull << 34,
  WriteableMSAATextures = 1ull << 35,
  SampleCmpGradientOrBias = 1ull << 37,
  ExtendedCommandInfo = 1ull << 38,
};
} // namespace ShaderFlag

/// The flags that version \p Validator of Microsoft's validator computes for
/// \p M, from its code and !dx.resources, and from !dx.entryPoints if it has
/// them yet. The module flag "dx.resmayalias" clears ResourcesDoNotAlias.
///
/// The caller adds those that are choices: DisableOptimizations,
/// DisableMathRefactoring, ForceEarlyDepthStencil and AllResourcesBound.
llvm::Expected<uint64_t> computeShaderFlags(const llvm::Module &M,
                                            ShaderTarget Target,
                                            llvm::VersionTuple Validator);

/// The content of a container's SFI0 part for these flags.
uint64_t getFeatureBits(uint64_t Flags);

} // namespace dxilgen

#endif
