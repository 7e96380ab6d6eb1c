// Spells failures as one line.

#include "dxilgen/Core/Support/Result.h"

namespace dxilgen {

const char *code::getIdentifier(DiagID ID) {
  static constexpr const char *Identifiers[] = {
#define DXILGEN_DIAGNOSTIC(Enumerator, Identifier) Identifier,
#include "dxilgen/Table/Diagnostics.def"
  };
  return size_t(ID) < std::size(Identifiers) ? Identifiers[size_t(ID)] : "";
}

std::string SourceLocation::str() const {
  return code::format(Column ? "{0}:{1}:{2}" : "{0}:{1}", File, Line, Column);
}

std::string code::Failure::str() const {
  std::string Text;
  if (const SourceLocation &At = Where.Location)
    Text = At.File.empty()
               ? format("line {0}, column {1}: ", At.Line, At.Column)
               : At.str() + ": ";
  if (Where.Function.empty())
    return Text + Message;
  Text += format("in function '{0}'", Where.Function);
  if (!Where.Entry.empty())
    Text += format(", reached from '{0}'", Where.Entry);
  if (Where.Call)
    Text += ", by way of the call at " + Where.Call.str();
  return Text + ": " + Message;
}

} // namespace dxilgen
