// The resources that a finished module declares.

#ifndef DXILGEN_MODULE_RESOURCES_H
#define DXILGEN_MODULE_RESOURCES_H

#include "dxilgen/Core/Calls/Calls.h"
#include "dxilgen/Core/Code/Module.h"
#include "dxilgen/Table/Facts.h"
#include <array>
#include <optional>
#include <string>
#include <vector>

namespace dxilgen {

/// The pairs of a property list whose tags are not known there.
using OtherTags = std::vector<std::pair<uint32_t, code::MetadataId>>;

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
  spec::ResourceClass Class = spec::ResourceClass::SRV;
  spec::ResourceKind Kind = spec::ResourceKind::Invalid;
  /// A pointer to the type that the source declared: a variable, a cast of one,
  /// or undefined.
  code::Value Symbol;
  std::string Name;
  ResourceBinding Binding;

  // Of SRVs and UAVs, by their kind.
  std::optional<spec::ComponentType> Component;
  std::optional<uint32_t> Stride;
  std::optional<spec::SamplerFeedbackType> Feedback;
  /// Of an SRV.
  uint32_t SampleCount = 0;

  // Of a UAV.
  bool GloballyCoherent = false, ReorderCoherent = false;
  bool HasCounter = false, RasterizerOrdered = false, Has64BitAtomics = false;

  /// Of a constant buffer, in bytes.
  uint32_t Size = 0;
  spec::SamplerKind Sampler = spec::SamplerKind::Default;

  OtherTags Others;

  /// What Symbol points to: a struct, or arrays of one.
  code::TypeId getDeclared(const code::Module &M) const {
    return M.Types.pointee(M.typeOf(Symbol));
  }
  /// The struct within that, or nothing.
  code::TypeId getStruct(const code::Module &M) const;
  /// Of a typed resource's element, by its symbol. Zero if that does not say.
  uint32_t countComponents(const code::Module &M) const;
  /// The words that AnnotateHandle takes. They also say how many components a
  /// typed element has, and how a struct is aligned.
  code::PropertyWords getProperties(uint32_t Components,
                                    uint32_t AlignLog2) const;
  /// HLSL's name, without the element: such as "RWBuffer".
  std::string getTypeName() const;
  /// "UAV 'Out' (u0, space1)"
  std::string describe() const;
};

struct ResourceRecords {
  /// Goes through the lists in the order of a container's parts.
  template <typename Lists> class Sequence {
  public:
    explicit Sequence(Lists &All) : All(&All) { skipEnds(); }

    Sequence begin() const { return *this; }
    std::nullptr_t end() const { return nullptr; }
    bool operator!=(std::nullptr_t) const { return Step != All->size(); }
    auto &operator*() const { return list()[Position]; }
    void operator++() { ++Position, skipEnds(); }

  private:
    auto &list() const { return (*All)[(Step + 2) % All->size()]; }
    void skipEnds() {
      for (; *this != end() && Position == list().size(); Position = 0)
        ++Step;
    }

    Lists *All;
    size_t Step = 0, Position = 0;
  };

  /// In the order of their IDs.
  std::vector<ResourceRecord> &operator[](spec::ResourceClass Class) {
    return ByClass[unsigned(Class)];
  }
  const std::vector<ResourceRecord> &
  operator[](spec::ResourceClass Class) const {
    return ByClass[unsigned(Class)];
  }

  /// Constant buffers, samplers, SRVs and UAVs.
  auto all() { return Sequence(ByClass); }
  auto all() const { return Sequence(ByClass); }

  std::array<std::vector<ResourceRecord>, 4> ByClass;
};

/// What CreateHandleFromBinding takes. \p T is the struct %dx.types.ResBind.
code::Value getBindingConstant(code::Module &M, code::TypeId T,
                               spec::ResourceClass Class,
                               const ResourceBinding &Binding);

/// For a value that is no kind, a shape with no class and no trait.
const spec::ResourceShape &getShape(spec::ResourceKind Kind);

/// As a message has it: "SRV", "UAV", "cbuffer" or "sampler".
const char *getClassName(spec::ResourceClass Class);
/// As a root signature has it: "SRV", "UAV", "CBV" or "Sampler".
const char *getDescriptorName(spec::ResourceClass Class);
constexpr char getRegisterLetter(spec::ResourceClass Class) {
  return "tubs"[unsigned(Class)];
}

} // namespace dxilgen

#endif
