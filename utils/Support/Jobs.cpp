// Starts the processes, and prints what they said in order.

#include "Jobs.h"
#include "Crashes.h"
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
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace dxilgen;

static bool runHere(ArrayRef<std::string> Inputs, size_t Number, Job Run) {
  const std::string &Input = Inputs[Number];
  std::string Bytes;
  if (report(readFile(Input, Bytes), Input) || report(decodeText(Bytes), Input))
    return false;
  beginInput(Input, Bytes.size());
  if (Bytes.size() >= MiB / 16)
    useHugePages(64 * MiB + 200 * Bytes.size());
  return Run(Number, Bytes);
}

/// Has this process end when \p Parent does, however that ends. The signal is
/// one on which writeFile removes its temporary file.
static void endWith(pid_t Parent) {
  signal(SIGTERM, SIG_DFL);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() != Parent)
    _exit(1);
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
    pid_t Parent = getpid();
    pid_t Process = Files[0] < 0 || Files[1] < 0 ? -1 : fork();
    if (Process < 0)
      finish("cannot start a process: " + sys::StrError());
    if (Process)
      return Process;
    endWith(Parent);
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
    if (!WIFEXITED(Status) || WEXITSTATUS(Status) > 1)
      noteCrashedJob();
    finish(WIFSIGNALED(Status)
               ? std::string("its process was ended by a signal: ") +
                     strsignal(WTERMSIG(Status))
               : "");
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
