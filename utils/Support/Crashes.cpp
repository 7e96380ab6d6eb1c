// The handlers and limits of a process. The handlers allocate nothing, since
// they serve after signals and without memory.

#include "Crashes.h"
#include "Report.h"
#include "Support/Files.h"
#include "Support/Reading.h"
#include "llvm/Support/Signals.h"
#include <csignal>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

using namespace llvm;
using namespace dxilgen;

static StringRef CurrentInput;
static time_t SecondsToRead;
static bool (*ExplainReaderCrash)();
static volatile sig_atomic_t IsReading;
static bool HasCrashedJob;

[[noreturn]] static void abandon(int Status, const Twine &Cause) {
  report(Severity::Error, CurrentInput, Cause);
  sys::RunInterruptHandlers();
  _exit(Status);
}

static void abandonForFault(void *, const char *Reason, bool) {
  if (!IsReading)
    abandon(InternalErrorStatus,
            Twine("internal error (") + Reason +
                "); this is a bug in dxilgen, so please report it [other]");
  // If the explainer crashes too, we come here again.
  if (auto *Explain = std::exchange(ExplainReaderCrash, nullptr);
      Explain && Explain())
    _exit(1);
  abandon(1, Twine("LLVM's reader gave up (") + Reason +
                 "); the file seems to be damaged, or far beyond the limits on "
                 "nesting and length [damaged]");
}

static void abandonForSignal(int Signal) {
  abandonForFault(nullptr, Signal == SIGVTALRM ? "out of time" : "a crash",
                  false);
}

static void abandonForMemory(void *, const char *, bool) {
  uint64_t Least = RLIM_INFINITY;
  for (auto Kind : {RLIMIT_DATA, RLIMIT_AS})
    if (rlimit Limit; !getrlimit(Kind, &Limit))
      Least = std::min<uint64_t>(Least, Limit.rlim_cur);
  abandon(1,
          Twine("out of memory while ") +
              (IsReading ? "reading it (it may be damaged)" : "working on it") +
              "; the limit is " + Twine(Least / MiB) + " MiB [limit]");
}

static void observeReading(bool Starts) {
  IsReading = Starts;
  itimerval Timer{{}, {Starts ? SecondsToRead : 0, 0}};
  setitimer(ITIMER_VIRTUAL, &Timer, nullptr);
}

void dxilgen::installCrashHandlers() {
  UnsafeReading::Observer = observeReading;
  install_fatal_error_handler(abandonForFault);
  install_bad_alloc_error_handler(abandonForMemory);
  install_out_of_memory_new_handler();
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

void dxilgen::beginInput(StringRef Name, uint64_t Size) {
  CurrentInput = Name;
  SecondsToRead = 10 + 2 * Size / MiB;
  // Sanitizers reserve terabytes.
#if !LLVM_ADDRESS_SANITIZER_BUILD && !LLVM_THREAD_SANITIZER_BUILD
  if (rlimit Limit; !getrlimit(RLIMIT_DATA, &Limit)) {
    Limit.rlim_cur = std::min<rlim_t>(Limit.rlim_cur, 2048 * MiB + 1000 * Size);
    setrlimit(RLIMIT_DATA, &Limit);
  }
#endif
}

void dxilgen::setReaderCrashExplainer(bool (*Explain)()) {
  ExplainReaderCrash = Explain;
}

void dxilgen::noteCrashedJob() { HasCrashedJob = true; }

int dxilgen::finish(Error Failure) {
  bool Failed = report(std::move(Failure));
  return HasCrashedJob ? InternalErrorStatus : Failed;
}
