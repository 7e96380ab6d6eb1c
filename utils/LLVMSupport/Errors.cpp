#include "Errors.h"
#include "Support/Interface/Reading.h"

using namespace llvm;
using namespace dxilgen;

void dxilgen::installHandlersForLLVM() {
  installCrashHandlers();
  UnsafeReading::Observer = observeReading;
  install_fatal_error_handler(
      [](void *, const char *Reason, bool) { abandonForFault(Reason); });
  install_bad_alloc_error_handler(
      [](void *, const char *, bool) { abandonForMemory(); });
}

bool dxilgen::report(Error Failure, StringRef Input) {
  bool Failed = bool(Failure);
  handleAllErrors(
      std::move(Failure),
      [&](const Diagnostic &D) {
        report(code::Failure{D.getKind(), D.getCause(), D.getSite()}, Input);
      },
      [&](const ErrorInfoBase &E) {
        if (std::string Message = E.message(); !Message.empty())
          report(Severity::Error, Input, Message);
      });
  return Failed;
}

Error dxilgen::alreadyReported() { return createStringError(""); }
