// What both builders check and decide about debug information.

#include "Interface/Rules.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen {

using namespace code;

ScalarDescription describeScalar(spec::ComponentType Component,
                                 bool Native16Bit) {
  const spec::ComponentFormat &Format = *spec::findComponentFormat(Component);
  const char *Name = Native16Bit ? Format.Hlsl : Format.MinHlsl;
  if (Format.Overload == OverloadKind::I1)
    return {Name, 32, BooleanEncoding};
  return {Name, getWidth(Format.Overload),
          Format.Overload <= OverloadKind::F64 ? FloatEncoding
          : Format.Hlsl[0] == 'u'              ? UnsignedEncoding
                                               : SignedEncoding};
}

Fault checkLocation(std::string_view File, uint32_t Line) {
  if (Line && File.empty())
    return refuse(DiagID::Argument, "a line needs the name of its file");
  return {};
}

Fault checkVariableName(std::string_view Name, bool HasLocation) {
  if (Name.empty() || !HasLocation)
    return refuse(DiagID::Argument,
                  Name.empty()
                      ? "the variable needs a name"
                      : "a variable needs a line; call setLocation() first");
  return {};
}

Fault addSource(Sources &All, std::string_view File, std::string_view Text) {
  if (File.empty() || countWith(All.Files, &SourceFile::Name, File))
    return refuse(DiagID::Argument, "each file needs a name of its own");
  if (All.Files.empty())
    All.MainFile = File;
  All.Files.push_back({std::string(File), std::string(Text)});
  return {};
}

} // namespace dxilgen
