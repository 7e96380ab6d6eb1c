// The limits and handlers of one job, and the processes of many.

#include "Jobs.h"
#include "Heap.h"
#include "Report.h"
#include "Support/Files.h"
#include "Support/Text.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"
#include <csignal>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace dxilgen;

static StringRef CurrentInput;
static bool IsRead;

/// Allocates nothing, since it serves in signal handlers and without memory.
[[noreturn]] static void abandon(const Twine &Cause) {
  report(Severity::Error, CurrentInput, Cause);
  _exit(1);
}

static void abandonForFault(void *, const char *Reason, bool) {
  if (IsRead)
    abandon(Twine("internal error (") + Reason +
            "); unless the module is damaged or nested extremely deeply, this "
            "is a fault in dxilgen: please report it [other]");
  abandon(Twine("LLVM's reader gave up (") + Reason +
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
  abandon(Twine("out of memory while ") +
          (IsRead ? "working on it" : "reading it (it may be damaged)") +
          "; the limit is " + Twine(Least / MiB) + " MiB [limit]");
}

static void installHandlers() {
  install_fatal_error_handler(abandonForFault);
  install_bad_alloc_error_handler(abandonForMemory);
  install_out_of_memory_new_handler();
  // A stack overflow can be caught only on another stack.
  static char Stack[1 << 16];
  stack_t Other{Stack, 0, sizeof Stack};
  sigaltstack(&Other, nullptr);
  struct sigaction Action = {};
  Action.sa_handler = abandonForSignal;
  Action.sa_flags = SA_ONSTACK;
  for (int Signal :
       {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP, SIGVTALRM})
    sigaction(Signal, &Action, nullptr);
  // A write beyond the file-size limit should fail, not kill.
  signal(SIGXFSZ, SIG_IGN);
}

static void setTimeLimit(time_t Seconds) {
  itimerval Timer{{}, {Seconds, 0}};
  setitimer(ITIMER_VIRTUAL, &Timer, nullptr);
}

static void setLimits(uint64_t InputSize) {
  setTimeLimit(10 + 2 * InputSize / MiB);
  // Sanitizers reserve terabytes.
#if !LLVM_ADDRESS_SANITIZER_BUILD && !LLVM_THREAD_SANITIZER_BUILD
  if (rlimit Limit; !getrlimit(RLIMIT_DATA, &Limit)) {
    Limit.rlim_cur =
        std::min<rlim_t>(Limit.rlim_cur, 2048 * MiB + 1000 * InputSize);
    setrlimit(RLIMIT_DATA, &Limit);
  }
#endif
}

void dxilgen::noteInputIsRead() {
  IsRead = true;
  setTimeLimit(0);
}

static bool runHere(ArrayRef<std::string> Inputs, size_t Number, Job Run) {
  CurrentInput = Inputs[Number];
  installHandlers();
  std::string Bytes;
  if (report(readFile(CurrentInput, Bytes), CurrentInput) ||
      report(decodeText(Bytes), CurrentInput))
    return false;
  setLimits(Bytes.size());
  if (Bytes.size() >= MiB / 16)
    useHugePages(64 * MiB + 200 * Bytes.size());
  return Run(Number, Bytes);
}

namespace {

/// A job in another process, whose two streams go to files in memory.
class Child {
public:
  /// Returns the process, or -1 if the job has failed already.
  pid_t start(ArrayRef<std::string> Inputs, size_t Number, Job Run) {
    Input = Inputs[Number];
    for (int &File : Files)
      File = memfd_create("job", 0);
    pid_t Process = Files[0] < 0 || Files[1] < 0 ? -1 : fork();
    if (Process < 0)
      finish("cannot start a process: " + sys::StrError());
    if (Process)
      return Process;
    dup2(Files[0], STDOUT_FILENO);
    dup2(Files[1], STDERR_FILENO);
    // An error on the parent's stream is the parent's to report.
    outs().clear_error();
    bool Succeeded = runHere(Inputs, Number, Run);
    outs().flush();
    _exit(!Succeeded);
  }

  void finish(int Status) {
    Succeeded = WIFEXITED(Status) && !WEXITSTATUS(Status);
    finish(WIFSIGNALED(Status) ? strsignal(WTERMSIG(Status)) : "");
  }

  void print() {
    outs() << std::exchange(Texts[0], "");
    outs().flush();
    errs() << std::exchange(Texts[1], "");
    if (!Trouble.empty())
      report(Severity::Error, Input, Trouble);
  }

  bool IsDone = false, Succeeded = false;

private:
  void finish(std::string Cause) {
    for (auto [File, Text] : zip(Files, Texts)) {
      lseek(File, 0, SEEK_SET);
      consumeError(readAll(File, Text));
      close(File);
    }
    Trouble = std::move(Cause);
    IsDone = true;
  }

  StringRef Input;
  int Files[2];
  std::string Texts[2], Trouble;
};

} // namespace

size_t dxilgen::runJobs(ArrayRef<std::string> Inputs, unsigned AtOnce,
                        Job Run) {
  if (Inputs.size() == 1)
    return !runHere(Inputs, 0, Run);
  AtOnce = hardware_concurrency(AtOnce).compute_thread_count();
  // The stream remembers the answer, so the children colour as we do.
  errs().has_colors();
  bool ShowProgress = sys::Process::StandardErrIsDisplayed();
  // If our parent ignored this signal, there would be no status to wait for.
  signal(SIGCHLD, SIG_DFL);

  std::vector<Child> Children(Inputs.size());
  DenseMap<pid_t, Child *> Running;
  size_t Started = 0, Failed = 0;
  for (auto [Number, Next] : enumerate(Children)) {
    if (ShowProgress)
      errs() << "[" + Twine(Number) + "/" + Twine(Inputs.size()) + "]";
    while (!Next.IsDone) {
      if (Started != Inputs.size() && Running.size() < AtOnce) {
        Child &New = Children[Started];
        if (pid_t Process = New.start(Inputs, Started++, Run); Process > 0)
          Running[Process] = &New;
      } else {
        int Status;
        pid_t Process = sys::RetryAfterSignal(-1, wait, &Status);
        if (Child *Ended = Running.lookup(Process))
          Ended->finish(Status);
        Running.erase(Process);
      }
    }
    if (ShowProgress)
      errs() << "\r\x1b[K";
    Next.print();
    Failed += !Next.Succeeded;
  }
  return Failed;
}
