// What the C functions of the builder share.

#ifndef DXILGEN_LIB_CORE_CAPI_BUILDER_H
#define DXILGEN_LIB_CORE_CAPI_BUILDER_H

#include "Interface/Result.h"
#include "dxilgen/Core/Build/Builder.h"

inline dxilgen::build::Type toRef(dxilgen_type_id R) { return {R.id}; }
inline dxilgen::build::Value toRef(dxilgen_value_id R) { return {R.id}; }
inline dxilgen::build::Variable toRef(dxilgen_variable_id R) { return {R.id}; }
inline dxilgen::build::Block toRef(dxilgen_block_id R) { return {R.id}; }
inline dxilgen::build::Function toRef(dxilgen_function_id R) { return {R.id}; }
inline dxilgen::build::Resource toRef(dxilgen_resource_id R) { return {R.id}; }

// NOLINTNEXTLINE(readability-identifier-naming)
struct dxilgen_builder : dxilgen::build::Builder {
  explicit dxilgen_builder(dxilgen::ShaderTarget Target)
      : Builder(Target), IsNative16Bit(Target.Native16Bit) {}

  /// \p Function is a `dxilgen_build_` one, which errors now name by the rest.
  dxilgen_builder &as(const char *Function);

  /// Empty, after an error, if the list is null.
  template <typename T>
  dxilgen::code::Span<T> list(const T *First, size_t Count) {
    return {First, checkList(First, Count)};
  }

  /// The C++ references for a list of ids.
  template <typename Id> auto refs(const Id *First, size_t Count) {
    std::vector<decltype(toRef(*First))> All(checkList(First, Count));
    for (size_t I = 0; I != All.size(); ++I)
      All[I] = toRef(First[I]);
    return All;
  }

  bool IsNative16Bit;
  // What C++ has as objects. An id is one more than a position here.
  std::vector<dxilgen::ElementRef> Elements;
  std::vector<dxilgen::Layout> Layouts;
  std::vector<dxilgen::LayoutMember> Fields;
  std::vector<dxilgen::NodePort> Ports;

private:
  size_t checkList(const void *First, size_t Count);
};

/// The builder `b`, with errors that name the calling function.
#define DXILGEN_BUILDER b->as(__func__)

namespace dxilgen::capi {

/// A number that does not fit stays out of range.
template <typename T = uint8_t> T toByte(uint32_t Number) {
  return T(std::min<uint32_t>(Number, UINT8_MAX));
}

inline DataType toDataType(uint32_t Component, uint32_t Count) {
  return {spec::ComponentType(Component), toByte(Count)};
}

/// Null is empty.
std::string_view toText(const char *Text);

/// Keeps \p New, and gives its id.
template <typename T> uint32_t keep(std::vector<T> &All, T New) {
  All.push_back(std::move(New));
  return uint32_t(All.size());
}

/// Null, after an error, if the id is not one of these.
template <typename T>
const T *findKept(dxilgen_builder &B, const std::vector<T> &All, uint32_t Id,
                  const char *What) {
  if (Id - 1 < All.size())
    return &All[Id - 1];
  B.report(code::format("the {0} is not one of this builder's", What));
  return nullptr;
}

} // namespace dxilgen::capi

#endif
