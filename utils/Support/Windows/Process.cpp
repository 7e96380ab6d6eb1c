// The handlers of a process. Only the core reads input here, and its limits
// bound memory and time, so any crash is a bug and no job needs a process.

#include "Crashes.h"
#include "Jobs.h"
#include "Wide.h"
#include <csignal>
#include <new>

namespace dxilgen {

static LONG WINAPI abandonForException(EXCEPTION_POINTERS *) {
  abandonForBug("a crash");
}

void installCrashHandlers() {
  std::set_new_handler(
      [] { abandon(1, {"out of memory while working on it [limit]"}); });
  std::signal(SIGABRT, [](int) { abandonForBug("a crash"); });
  SetUnhandledExceptionFilter(abandonForException);
  // The filter needs room after a stack overflow.
  ULONG Room = 1 << 15;
  SetThreadStackGuarantee(&Room);
}

void limitProcess(uint64_t) {}

void Batch::runInProcesses() {
  for (size_t Number = 0; Number != Tasks.size(); ++Number) {
    if (Tasks[Number].IsDone)
      continue;
    bool Succeeded = false;
    Tasks[Number].Said.record([&] { Succeeded = runAlone(Number); });
    finish(Number, Succeeded);
  }
}

} // namespace dxilgen
