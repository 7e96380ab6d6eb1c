// The jobs that have a process of their own.

#include "Crashes.h"
#include "Jobs.h"
#include <csignal>
#include <cstring>
#include <map>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace dxilgen {

/// Has this process end when \p Parent does, however that ends.
static void endWith(pid_t Parent) {
  signal(SIGTERM, SIG_DFL);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() != Parent)
    _exit(1);
}

namespace {

/// The two streams of another process, which go to files in memory.
struct Capture {
  /// Returns the process, or -1.
  pid_t start(const std::function<bool()> &Job) {
    for (int &File : Files)
      File = memfd_create("job", 0);
    pid_t Parent = getpid();
    pid_t Process = Files[0] < 0 || Files[1] < 0 ? -1 : fork();
    if (Process)
      return Process;
    endWith(Parent);
    dup2(Files[0], STDOUT_FILENO);
    dup2(Files[1], STDERR_FILENO);
    _exit(!Job());
  }

  Transcript take() { return {take(Files[0]), take(Files[1])}; }

  static std::string take(int File) {
    std::string Text(std::max<off_t>(lseek(File, 0, SEEK_END), 0), 0);
    Text.resize(std::max<ssize_t>(pread(File, Text.data(), Text.size(), 0), 0));
    close(File);
    return Text;
  }

  size_t Number;
  int Files[2];
};

} // namespace

void Batch::runInProcesses() {
  if (Tasks.size() == 1 && !Tasks[0].IsDone)
    return finish(0, runAlone(0));
  // If our parent ignored this signal, there would be no status to wait for.
  signal(SIGCHLD, SIG_DFL);
  auto Collect = [&](Capture Ended, bool Succeeded,
                     const std::string &Trouble) {
    Transcript &Said = Tasks[Ended.Number].Said = Ended.take();
    if (!Trouble.empty())
      Said.record(
          [&] { report(Severity::Error, Inputs[Ended.Number], Trouble); });
    finish(Ended.Number, Succeeded);
  };
  std::map<pid_t, Capture> Running;
  auto WaitForOne = [&] {
    int Status;
    auto Ended = Running.extract(wait(&Status));
    if (!Ended)
      return;
    if (!WIFEXITED(Status) || WEXITSTATUS(Status) > 1)
      noteCrashedJob();
    Collect(Ended.mapped(), !Status,
            WIFSIGNALED(Status)
                ? code::format("its process was ended by a signal: {0}",
                               strsignal(WTERMSIG(Status)))
                : "");
  };
  for (size_t Number = 0; Number != Tasks.size(); ++Number) {
    if (Tasks[Number].IsDone)
      continue;
    while (Running.size() >= AtOnce)
      WaitForOne();
    Capture New{Number};
    if (pid_t Process = New.start([&] { return runAlone(Number); });
        Process > 0)
      Running.emplace(Process, New);
    else
      Collect(
          New, false,
          code::format("cannot start a process: {0}", std::strerror(errno)));
  }
  while (!Running.empty())
    WaitForOne();
}

} // namespace dxilgen
