// The ways in which a program ends.

#include "Crashes.h"
#include "Report.h"
#include <cstdlib>

namespace dxilgen {

static thread_local std::string_view CurrentInput;
static bool HasCrashedJob;

void beginInput(std::string_view Name) { CurrentInput = Name; }

void abandon(int Status, std::initializer_list<std::string_view> Cause) {
  reportFatal(CurrentInput, Cause);
  std::_Exit(Status);
}

void abandonForBug(const char *Reason) {
  abandon(InternalErrorStatus,
          {"internal error (", Reason,
           "); this is a bug in dxilgen, so please report it [other]"});
}

void noteCrashedJob() { HasCrashedJob = true; }

int finish(bool Succeeded) {
  Succeeded &= finishPrinting();
  return HasCrashedJob ? InternalErrorStatus : !Succeeded;
}

} // namespace dxilgen
