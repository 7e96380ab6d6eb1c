// The resources that a finished module declares.

#ifndef DXILGEN_MODULE_RESOURCES_H
#define DXILGEN_MODULE_RESOURCES_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/DXILABI.h"
#include <array>
#include <optional>
#include <string>
#include <vector>

namespace llvm {
class Constant;
class Metadata;
class StructType;
class Type;
} // namespace llvm

namespace dxilgen {

/// The pairs of a property list whose tags are not known there.
using OtherTags = std::vector<std::pair<uint32_t, llvm::Metadata *>>;

struct ResourceBinding {
  static constexpr uint32_t Unbounded = UINT32_MAX;

  /// The record's number within its class.
  uint32_t ID = 0;
  uint32_t Space = 0;
  /// A library may leave it at all ones, for the linker to choose.
  uint32_t LowerBound = 0;
  uint32_t Size = 1;

  uint32_t getUpperBound() const {
    return Size == Unbounded ? UINT32_MAX : LowerBound + Size - 1;
  }
};

/// One resource or array of resources.
struct ResourceRecord {
  llvm::dxil::ResourceClass Class = llvm::dxil::ResourceClass::SRV;
  llvm::dxil::ResourceKind Kind = llvm::dxil::ResourceKind::Invalid;
  /// A variable, even where the bitcode has an undefined pointer.
  llvm::Constant *Symbol = nullptr;
  std::string Name;
  ResourceBinding Binding;

  // Of SRVs and UAVs, by their kind.
  std::optional<llvm::dxil::ElementType> Component;
  std::optional<uint32_t> Stride;
  std::optional<llvm::dxil::SamplerFeedbackType> Feedback;
  /// Of an SRV.
  uint32_t SampleCount = 0;

  // Of a UAV.
  bool GloballyCoherent = false, ReorderCoherent = false;
  bool HasCounter = false, RasterizerOrdered = false, Has64BitAtomics = false;

  /// Of a constant buffer, in bytes.
  uint32_t Size = 0;
  llvm::dxil::SamplerType Sampler = llvm::dxil::SamplerType::Default;

  /// The type that the source declared: a struct, or arrays of one. It is that
  /// of Symbol, except in a library whose symbols are handles. Null if unknown.
  llvm::Type *Declared = nullptr;
  OtherTags Others;

  /// The struct within Declared, or null.
  llvm::StructType *getStruct() const;
  /// "UAV 'Out' (u0, space1)"
  std::string describe() const;
};

struct ResourceRecords {
private:
  template <typename T, typename Lists> static auto concatenate(Lists &All) {
    auto &[SRVs, UAVs, CBuffers, Samplers] = All;
    return llvm::concat<T>(CBuffers, Samplers, SRVs, UAVs);
  }

public:
  /// In the order of their IDs.
  std::vector<ResourceRecord> &operator[](llvm::dxil::ResourceClass Class) {
    return ByClass[unsigned(Class)];
  }
  const std::vector<ResourceRecord> &
  operator[](llvm::dxil::ResourceClass Class) const {
    return ByClass[unsigned(Class)];
  }

  /// Constant buffers, samplers, SRVs and UAVs: the order of a container's
  /// parts.
  auto all() { return concatenate<ResourceRecord>(ByClass); }
  auto all() const { return concatenate<const ResourceRecord>(ByClass); }

  std::array<std::vector<ResourceRecord>, 4> ByClass;
};

} // namespace dxilgen

#endif
