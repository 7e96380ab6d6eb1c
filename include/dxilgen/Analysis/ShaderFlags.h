// The flags that say which optional features a shader needs.

#ifndef DXILGEN_ANALYSIS_SHADERFLAGS_H
#define DXILGEN_ANALYSIS_SHADERFLAGS_H

#include "dxilgen/IR/OperationTable.h"
#include "dxilgen/Table/Facts.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/VersionTuple.h"

namespace llvm {
class Module;
} // namespace llvm

namespace dxilgen {

struct ModuleInfo;

/// Short names for the bits of an entry point's flags.
namespace ShaderFlag {
enum : uint64_t {
  DisableOptimizations = maskOf(spec::ShaderFlagBit::DisableOptimizations),
  DisableMathRefactoring = maskOf(spec::ShaderFlagBit::DisableMathRefactoring),
  Doubles = maskOf(spec::ShaderFlagBit::EnableDoublePrecision),
  ForceEarlyDepthStencil = maskOf(spec::ShaderFlagBit::ForceEarlyDepthStencil),
  RawAndStructuredBuffers =
      maskOf(spec::ShaderFlagBit::EnableRawAndStructuredBuffers),
  LowPrecision = maskOf(spec::ShaderFlagBit::LowPrecisionPresent),
  DoubleExtensions = maskOf(spec::ShaderFlagBit::EnableDoubleExtensions),
  Msad = maskOf(spec::ShaderFlagBit::EnableMSAD),
  AllResourcesBound = maskOf(spec::ShaderFlagBit::AllResourcesBound),
  ViewportAndRenderTargetIndex =
      maskOf(spec::ShaderFlagBit::ViewportAndRTArrayIndex),
  InnerCoverage = maskOf(spec::ShaderFlagBit::InnerCoverage),
  StencilRef = maskOf(spec::ShaderFlagBit::StencilRef),
  TiledResources = maskOf(spec::ShaderFlagBit::TiledResources),
  TypedUAVLoadFormats = maskOf(spec::ShaderFlagBit::UAVLoadAdditionalFormats),
  ManyUAVs = maskOf(spec::ShaderFlagBit::_64UAVs),
  UAVsAtEveryStage = maskOf(spec::ShaderFlagBit::UAVsAtEveryStage),
  RasterizerOrderedViews = maskOf(spec::ShaderFlagBit::ROVS),
  WaveOps = maskOf(spec::ShaderFlagBit::WaveOps),
  Int64Ops = maskOf(spec::ShaderFlagBit::Int64Ops),
  ViewID = maskOf(spec::ShaderFlagBit::ViewID),
  Barycentrics = maskOf(spec::ShaderFlagBit::Barycentrics),
  NativeLowPrecision = maskOf(spec::ShaderFlagBit::UseNativeLowPrecision),
  ShadingRate = maskOf(spec::ShaderFlagBit::ShadingRate),
  RaytracingTier1_1 = maskOf(spec::ShaderFlagBit::RaytracingTier1_1),
  SamplerFeedback = maskOf(spec::ShaderFlagBit::SamplerFeedback),
  Atomic64OnTypedResource =
      maskOf(spec::ShaderFlagBit::AtomicInt64OnTypedResource),
  Atomic64OnGroupShared = maskOf(spec::ShaderFlagBit::AtomicInt64OnGroupShared),
  DerivativesInMeshAndAmplification =
      maskOf(spec::ShaderFlagBit::DerivativesInMeshAndAmpShaders),
  ResourceHeapIndexing =
      maskOf(spec::ShaderFlagBit::ResourceDescriptorHeapIndexing),
  SamplerHeapIndexing =
      maskOf(spec::ShaderFlagBit::SamplerDescriptorHeapIndexing),
  Atomic64OnHeapResource =
      maskOf(spec::ShaderFlagBit::AtomicInt64OnHeapResource),
  ResourcesDoNotAlias = maskOf(spec::ShaderFlagBit::ResMayNotAlias),
  AdvancedTextureOps = maskOf(spec::ShaderFlagBit::AdvancedTextureOps),
  WriteableMSAATextures = maskOf(spec::ShaderFlagBit::WriteableMSAATextures),
  SampleCmpGradientOrBias =
      maskOf(spec::ShaderFlagBit::SampleCmpGradientOrBias),
  ExtendedCommandInfo = maskOf(spec::ShaderFlagBit::ExtendedCommandInfo),
};
} // namespace ShaderFlag

/// The flags that Microsoft's validator computes for \p M, from its code and
/// from the validator's version, resources and entry points in \p Info.
///
/// The caller adds those that are choices: DisableOptimizations,
/// DisableMathRefactoring, ForceEarlyDepthStencil and AllResourcesBound.
llvm::Expected<uint64_t> computeShaderFlags(const llvm::Module &M,
                                            const ModuleInfo &Info,
                                            const OperationTable &Table = {});

/// The same from the metadata that \p M has so far. Until it has entry records,
/// the attribute "hlsl.shader" marks its entry points.
llvm::Expected<uint64_t> computeShaderFlags(const llvm::Module &M,
                                            ShaderTarget Target,
                                            llvm::VersionTuple Validator);

/// The content of a container's SFI0 part for these flags.
uint64_t getFeatureBits(uint64_t Flags);

} // namespace dxilgen

#endif
