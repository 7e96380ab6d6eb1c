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

bool dxilgen::isForBitcode(const NamedMDNode &Named) {
  // Root signatures are a part of the container. The rest is for LLVM alone.
  StringRef Name = Named.getName();
  return Name != format::RootSignaturesName &&
         (!Name.starts_with("llvm.") || Name == "llvm.ident");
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

std::string ResourceRecord::describe() const {
  return formatv("{0} '{1}' ({2}{3}, space{4})", getClassName(Class), Name,
                 "tubs"[unsigned(Class)], Binding.LowerBound, Binding.Space);
}
