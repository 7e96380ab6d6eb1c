// Prints the binding table for people and for programs.

#include "dxilgen/Core/Module/ModuleInfo.h"
#include "dxilgen/Resource/ResourceTable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Type.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace dxilgen;
using spec::ResourceClass;
using spec::ResourceKind;

namespace {

std::string getFormat(const ResourceType &T) {
  if (T.Kind == ResourceKind::RawBuffer)
    return "byte";
  if (T.Kind == ResourceKind::StructuredBuffer)
    return "struct";
  if (T.Component == spec::ComponentType::Invalid)
    return "NA";
  return StringRef(spec::getName(spec::ComponentType(T.Component))).lower();
}

std::string getDimension(const Resource &R) {
  std::string Text = StringRef(getShape(R.Type.Kind).Listing).str();
  if (Text.empty())
    Text = R.Type.Class == ResourceClass::UAV ? "r/w" : "r/o";
  if (R.Type.SampleCount && R.Type.Class == ResourceClass::SRV)
    Text += utostr(R.Type.SampleCount);
  return R.Counter == CounterUse::None ? Text : Text + "+cnt";
}

} // namespace

StringRef dxilgen::getKindName(ResourceKind Kind) {
  return spec::getName(getShape(Kind).Kind);
}

void dxilgen::printResources(raw_ostream &OS, ArrayRef<Resource> Resources) {
  static constexpr StringLiteral Types[] = {"texture", "UAV", "cbuffer",
                                            "sampler"};
  static constexpr StringLiteral Prefixes[] = {"t", "u", "cb", "s"};
  const char *Row = "; {0,-30} {1,10} {2,7} {3,11} {4,7} {5,14} {6,5}\n";
  OS << "; Resource Bindings:\n;\n"
     << "; Name                                 Type  Format         Dim      "
        "ID      HLSL Bind  Count\n"
     << "; ------------------------------ ---------- ------- ----------- "
        "------- -------------- ------\n";
  for (ResourceClass Class : {ResourceClass::CBuffer, ResourceClass::Sampler,
                              ResourceClass::SRV, ResourceClass::UAV})
    for (const Resource &R : Resources) {
      if (R.Type.Class != Class)
        continue;
      const ResourceBinding &B = R.Binding;
      StringRef Prefix = Prefixes[unsigned(Class)];
      std::string Name, Bind = Prefix.str() + utostr(B.LowerBound);
      raw_string_ostream NameStream(Name);
      printEscapedString(R.Name, NameStream);
      if (B.Space)
        Bind += ",space" + utostr(B.Space);
      OS << formatv(Row, Name, Types[unsigned(Class)], getFormat(R.Type),
                    getDimension(R), Prefix.upper() + utostr(B.ID), Bind,
                    B.Size == ResourceBinding::Unbounded ? "unbounded"
                                                         : utostr(B.Size));
    }
  OS << ";\n";
}

void dxilgen::printResourcesAsJSON(raw_ostream &OS,
                                   ArrayRef<Resource> Resources) {
  json::OStream J(OS, 2);
  J.array([&] {
    for (const Resource &R : Resources)
      J.object([&] {
        const ResourceType &T = R.Type;
        J.attribute("name",
                    json::isUTF8(R.Name) ? R.Name : json::fixUTF8(R.Name));
        J.attribute("class", getDescriptorName(T.Class));
        J.attribute("kind", getKindName(T.Kind));
        J.attribute("id", R.Binding.ID);
        J.attribute("space", R.Binding.Space);
        J.attribute("register", R.Binding.LowerBound);
        J.attribute("count", R.Binding.Size == ResourceBinding::Unbounded
                                 ? json::Value(nullptr)
                                 : json::Value(R.Binding.Size));
        if (T.ComponentCount) {
          J.attribute("format", getFormat(T));
          J.attribute("components", T.ComponentCount);
          J.attribute("stride",
                      T.ComponentCount * T.Element->getScalarSizeInBits() / 8);
        }
        if (T.Kind == ResourceKind::StructuredBuffer) {
          J.attribute("stride", T.Stride);
          J.attribute("counter", R.Counter != CounterUse::None);
        }
        if (T.Kind == ResourceKind::CBuffer)
          J.attribute("size", T.Size);
      });
  });
  OS << '\n';
}
