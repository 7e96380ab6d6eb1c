// Makes diagnostics.

#include "dxilgen/Support/Diagnostic.h"

using namespace llvm;
using namespace dxilgen;

char Diagnostic::ID;

Diagnostic::Diagnostic(DiagID Kind, std::string Cause, Site Where)
    : ErrorInfo(code::Failure{Kind, Cause, Where}.str(),
                inconvertibleErrorCode(),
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

code::Fault dxilgen::toFault(Error Failure) {
  code::Fault First;
  handleAllErrors(locate(std::move(Failure), {}), [&](const Diagnostic &D) {
    if (!First)
      First = code::Failure{D.getKind(), D.getCause(), D.getSite()};
  });
  return First;
}
