// Makes, finishes and frees a builder.

#include "Builder.h"

using namespace dxilgen;
using namespace dxilgen::capi;

dxilgen_builder &dxilgen_builder::as(const char *Function) {
  nameCalls(Function + sizeof("dxilgen_build_") - 1);
  return *this;
}

size_t dxilgen_builder::checkList(const void *First, size_t Count) {
  if (!First && Count)
    report("a list is null");
  return First ? Count : 0;
}

std::string_view capi::toText(const char *Text) { return Text ? Text : ""; }

// NOLINTBEGIN(readability-identifier-naming)

dxilgen_builder *dxilgen_builder_create(uint32_t stage, uint32_t major,
                                        uint32_t minor, int has_native_16bit) {
  return new dxilgen_builder({{toByte(major), toByte(minor)},
                              toByte<ShaderStage>(stage),
                              has_native_16bit != 0});
}

void dxilgen_builder_free(dxilgen_builder *builder) { delete builder; }

dxilgen_result *dxilgen_build_finish(dxilgen_builder *b, uint32_t flags) {
  auto *Out = new dxilgen_result;
  if (!Out->take(nullptr, 0, flags,
                 DXILGEN_BUILD_STRIP_REFLECTION |
                     DXILGEN_BUILD_STRIP_ROOT_SIGNATURE |
                     DXILGEN_BUILD_KEEP_UNUSED | DXILGEN_BUILD_STRIP_DEBUG))
    return Out;
  build::FinishOptions Options;
  Options.Container.StripReflection = flags & DXILGEN_BUILD_STRIP_REFLECTION;
  Options.Container.StripRootSignature =
      flags & DXILGEN_BUILD_STRIP_ROOT_SIGNATURE;
  Options.Container.StripDebugInfo = flags & DXILGEN_BUILD_STRIP_DEBUG;
  Options.KeepsUnused = flags & DXILGEN_BUILD_KEEP_UNUSED;
  if (b->finish(Options).moveInto(Out->Data))
    for (const code::Failure &Mistake : b->errors())
      Out->add(Mistake);
  return Out;
}

uint32_t dxilgen_build_count_errors(dxilgen_builder *b) {
  return uint32_t(b->errors().size());
}

void dxilgen_build_report(dxilgen_builder *b, const char *cause) {
  DXILGEN_BUILDER.report(toText(cause));
}

// NOLINTEND(readability-identifier-naming)
