// The handlers and limits of a process. The handlers allocate nothing, since
// they serve after signals and without memory.

#include "Crashes.h"
#include "Report.h"
#include "dxilgen/Core/Support/Files.h"
#include <csignal>
#include <new>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>
#include <utility>

namespace dxilgen {

static time_t SecondsToRead;
static bool (*ExplainReaderCrash)();
static volatile sig_atomic_t IsReading;

void abandonForFault(const char *Reason) {
  if (!IsReading)
    abandonForBug(Reason);
  // If the explainer crashes too, we come here again.
  if (auto *Explain = std::exchange(ExplainReaderCrash, nullptr);
      Explain && Explain())
    _exit(1);
  abandon(1, {"LLVM's reader gave up (", Reason,
              "); the file seems to be damaged, or far beyond the limits on "
              "nesting and length [damaged]"});
}

static void abandonForSignal(int Signal) {
  abandonForFault(Signal == SIGVTALRM ? "out of time" : "a crash");
}

void abandonForMemory() {
  uint64_t Least = RLIM_INFINITY;
  for (auto Kind : {RLIMIT_DATA, RLIMIT_AS})
    if (rlimit Limit; !getrlimit(Kind, &Limit))
      Least = std::min<uint64_t>(Least, Limit.rlim_cur);
  // So short a string holds its own characters.
  abandon(1, {"out of memory while ",
              IsReading ? "reading it (it may be damaged)" : "working on it",
              "; the limit is ", std::to_string(Least / MiB), " MiB [limit]"});
}

void observeReading(bool Starts) {
  IsReading = Starts;
  itimerval Timer{{}, {Starts ? SecondsToRead : 0, 0}};
  setitimer(ITIMER_VIRTUAL, &Timer, nullptr);
}

void installCrashHandlers() {
  std::set_new_handler(abandonForMemory);
  // A stack overflow can be caught only on another stack.
  static char Stack[1 << 17];
  stack_t Other{Stack, 0, sizeof Stack};
  sigaltstack(&Other, nullptr);
  struct sigaction Action = {};
  Action.sa_handler = abandonForSignal;
  Action.sa_flags = SA_ONSTACK | SA_NODEFER;
  for (int Signal :
       {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP, SIGVTALRM})
    sigaction(Signal, &Action, nullptr);
  // A write beyond the file-size limit should fail, not kill.
  signal(SIGXFSZ, SIG_IGN);
}

void limitProcess(uint64_t InputSize) {
  SecondsToRead = 10 + 2 * InputSize / MiB;
  // Sanitizers reserve terabytes.
  if (rlimit Limit; !DXILGEN_SANITIZED && !getrlimit(RLIMIT_DATA, &Limit)) {
    Limit.rlim_cur =
        std::min<rlim_t>(Limit.rlim_cur, 2048 * MiB + 1000 * InputSize);
    setrlimit(RLIMIT_DATA, &Limit);
  }
}

void setReaderCrashExplainer(bool (*Explain)()) {
  ExplainReaderCrash = Explain;
}

} // namespace dxilgen
