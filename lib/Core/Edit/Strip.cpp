// Removes debug information and reflection.

#include "Edits.h"
#include "dxilgen/Core/Code/DebugInfo.h"
#include "dxilgen/Core/Module/Reflection.h"

namespace dxilgen::code::editing {

Fault stripDebugInfo(Draft &D) {
  for (Part Each : D.Source.View ? D.Source.View->Parts : Span<Part>())
    if (isDebugPart(Each.Name))
      D.removePart(Each.Name);
  ModulePart &Main = D.getMain();
  if (!hasDebugInfo(Main.Code))
    return {};
  const std::vector<Value> Roots = listLastingGlobals(Main);
  removeDebugInfo(Main.Code);
  return Main.keepGlobals(Roots);
}

void stripNames(Draft &D) {
  D.removePart(spec::ShaderStatisticsPart);
  D.removePart(spec::ResourceDefPart);
  // For early validators, and if asked to, DXC leaves them in the module.
  ModulePart &Main = D.getMain();
  auto Measure = [&] {
    size_t Size = Main.Info.Annotations.Structs.size() +
                  Main.Info.Annotations.Functions.size();
    for (const ResourceRecord &R : Main.Info.Resources.all())
      Size += R.Name.size();
    return Size;
  };
  const size_t Before = Measure();
  stripReflection(Main.Code, Main.Info);
  if (Measure() != Before)
    Main.IsChanged = Main.HasNewAnnotations = true;
}

} // namespace dxilgen::code::editing
