// Small questions about modules and their records.

#include "Format.h"
#include "Internal.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxilgen;

StringRef dxilgen::findFinishedMetadata(const Module &M) {
  for (const char *Name :
       {spec::kDxilShaderModelMDName, spec::kDxilEntryPointsMDName,
        spec::kDxilResourcesMDName})
    if (M.getNamedMetadata(Name))
      return Name;
  return "";
}

bool dxilgen::isDescribed(StringRef Name) {
  return is_contained<StringRef>(
      {spec::kDxilResourcesMDName, spec::kDxilVersionMDName,
       spec::kDxilValidatorVersionMDName, spec::kDxilShaderModelMDName,
       spec::kDxilEntryPointsMDName, spec::kDxilRootSignatureMDName,
       spec::kDxilViewIdStateMDName, spec::kDxilSubobjectsMDName,
       spec::kDxilTypeSystemMDName, spec::kDxilCountersMDName,
       format::RootSignaturesName, format::CompilerVersionName,
       format::OpaquePartsName},
      Name);
}

bool dxilgen::isForBitcode(StringRef Name) {
  return Name != format::RootSignaturesName && !Name.starts_with("dxilgen.") &&
         (!Name.starts_with("llvm.") || Name == "llvm.ident");
}

namespace {

/// Walks the format of a property list, and notes the tags that it would write.
struct TagFinder {
  static constexpr bool Reads = false;
  template <typename T, typename... Mapper>
  void tag(spec::EntryTag Tag, const T &Value, const char *, Mapper...) {
    if (format::isSet(Value))
      Found |= spec::maskOf(Tag);
  }
  void rest(const OtherTags &) {}
  template <typename... Any> void field(Any &&...) {}

  uint64_t Found = 0;
};

} // namespace

uint64_t dxilgen::getStatedTags(const EntryPoint &Entry) {
  format::EntryRecord Record{Entry, Entry.Stage};
  TagFinder Tags;
  mapTags(Tags, Record);
  return Tags.Found;
}

bool dxilgen::needsLibrary(ShaderStage Stage) {
  return StringRef(spec::findStageRule(Stage)->Profile) ==
         spec::findStageRule(ShaderStage::Library)->Profile;
}

const spec::ResourceShape &dxilgen::getShape(dxil::ResourceKind Kind) {
  static constexpr spec::ResourceShape None{};
  const spec::ResourceShape *Shape =
      spec::findResourceShape(spec::ResourceKind(Kind));
  return Shape ? *Shape : None;
}

const char *dxilgen::getClassName(dxil::ResourceClass Class) {
  static constexpr const char *Names[] = {"SRV", "UAV", "cbuffer", "sampler"};
  return Names[unsigned(Class)];
}

StructType *ResourceRecord::getStruct() const {
  Type *T = Declared;
  while (T && T->isArrayTy())
    T = T->getArrayElementType();
  return dyn_cast_if_present<StructType>(T);
}

std::string ResourceRecord::describe() const {
  return formatv("{0} '{1}' ({2}{3}, space{4})", getClassName(Class), Name,
                 "tubs"[unsigned(Class)], Binding.LowerBound, Binding.Space);
}
