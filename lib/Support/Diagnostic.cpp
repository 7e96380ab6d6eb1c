// Makes diagnostics, and spells them as one line.

#include "dxilgen/Support/Diagnostic.h"

using namespace llvm;
using namespace dxilgen;

char Diagnostic::ID;

StringRef dxilgen::getIdentifier(DiagID ID) {
  static constexpr StringLiteral Identifiers[] = {
#define DXILGEN_DIAGNOSTIC(Enumerator, Identifier) Identifier,
#include "dxilgen/Table/Diagnostics.def"
  };
  return size_t(ID) < std::size(Identifiers) ? Identifiers[size_t(ID)] : "";
}

std::string SourceLocation::str() const {
  std::string Text = File + ":" + std::to_string(Line);
  return Column ? Text + ":" + std::to_string(Column) : Text;
}

static std::string describe(const Site &Where) {
  std::string Text;
  raw_string_ostream OS(Text);
  if (const SourceLocation &At = Where.Location; At && At.File.empty())
    OS << "line " << At.Line << ", column " << At.Column << ": ";
  else if (At)
    OS << At.str() << ": ";
  if (Where.Function.empty())
    return Text;
  OS << "in function '" << Where.Function << "'";
  if (!Where.Entry.empty())
    OS << ", reached from '" << Where.Entry << "'";
  if (Where.Call)
    OS << ", by way of the call at " << Where.Call.str();
  return Text + ": ";
}

Diagnostic::Diagnostic(DiagID Kind, std::string Cause, Site Where)
    : ErrorInfo(describe(Where) + Cause, inconvertibleErrorCode(),
                /*PrintMsgOnly=*/true),
      Kind(Kind), Cause(std::move(Cause)), Where(std::move(Where)) {}

Error dxilgen::diagnose(DiagID Kind, const Twine &Cause) {
  return diagnose({}, Kind, Cause);
}

Error dxilgen::diagnose(const Site &Where, DiagID Kind, const Twine &Cause) {
  return make_error<Diagnostic>(Kind, Cause.str(), Where);
}

Error dxilgen::locate(Error Failure, const Site &Where, const Twine &Prefix) {
  return handleErrors(
      std::move(Failure),
      [&](const Diagnostic &D) {
        Site Both = D.getSite();
        if (Both.Function.empty())
          Both.Function = Where.Function;
        if (Both.Entry.empty())
          Both.Entry = Where.Entry;
        if (!Both.Location) {
          Both.Location = Where.Location;
          Both.Call = Where.Call;
        }
        return diagnose(Both, D.getKind(), Prefix + D.getCause());
      },
      [&](const ErrorInfoBase &E) {
        return diagnose(Where, DiagID::Other, Prefix + E.message());
      });
}
