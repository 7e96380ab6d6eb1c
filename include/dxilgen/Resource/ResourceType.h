// What a handle type says about a resource, apart from where it is bound.

#ifndef DXILGEN_RESOURCE_RESOURCETYPE_H
#define DXILGEN_RESOURCE_RESOURCETYPE_H

#include "dxilgen/Table/Facts.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Error.h"
#include <memory>

namespace llvm {
class DataLayout;
class TargetExtType;
class Type;
} // namespace llvm

namespace dxilgen {

struct ResourceType {
  llvm::TargetExtType *Handle = nullptr;
  spec::ResourceClass Class = spec::ResourceClass::SRV;
  spec::ResourceKind Kind = spec::ResourceKind::Invalid;
  /// The element, or a constant buffer's contents. Null if there is neither.
  llvm::Type *Element = nullptr;
  bool RasterizerOrdered = false;

  /// Typed buffers and textures. 64-bit components are stored as U32 pairs.
  spec::ComponentType Component = spec::ComponentType::Invalid;
  uint32_t ComponentCount = 0;
  uint32_t SampleCount = 0;

  /// Structured buffers. Only structs have an alignment.
  uint32_t Stride = 0;
  uint32_t AlignLog2 = 0;

  /// Constant buffers, in bytes.
  uint32_t Size = 0;

  spec::SamplerKind Sampler = spec::SamplerKind::Default;
  spec::SamplerFeedbackType Feedback = spec::SamplerFeedbackType::MinMip;
};

/// The name of the enumerator, such as "Texture2D".
llvm::StringRef getKindName(spec::ResourceKind Kind);

/// Checks and describes each handle type the first time it is asked for. It
/// reads no instruction, so it serves at any point of a pipeline.
class ResourceTypeMap {
public:
  explicit ResourceTypeMap(const llvm::DataLayout &DL) : DL(DL) {}

  /// The result lives as long as the map.
  llvm::Expected<const ResourceType &> get(llvm::Type *HandleTy);

private:
  const llvm::DataLayout &DL;
  llvm::DenseMap<llvm::Type *, std::unique_ptr<ResourceType>> Known;
};

} // namespace dxilgen

#endif
