#include "ShaderFile.h"
#include "Files.h"
#include "dxilgen/Container/Reader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Signals.h"
#include <csignal>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace dxilgen;

/// The child's exit statuses. Sanitizers and LLVM's fatal errors use 1.
enum { Succeeded = 0, Refused = 20 };

static void lowerLimit(int Resource, rlim_t Value) {
  rlimit Limit;
  if (getrlimit(Resource, &Limit) != 0)
    return;
  Limit.rlim_cur = std::min(Limit.rlim_cur, Value);
  setrlimit(Resource, &Limit);
}

static void confine(uint64_t FileSize) {
  // The parent reports a crash; LLVM would ask for a bug report.
  sys::unregisterHandlers();
  dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
  lowerLimit(RLIMIT_CORE, 0);
  lowerLimit(RLIMIT_CPU, 10 + 2 * FileSize / MiB);
  // Sanitizers reserve terabytes of addresses.
#if !LLVM_ADDRESS_SANITIZER_BUILD && !LLVM_THREAD_SANITIZER_BUILD
  lowerLimit(RLIMIT_AS, 512 * MiB + 200 * FileSize);
#endif
}

/// Writes to \p Pipe the output, or else the errors with a null after each.
[[noreturn]] static void runChild(StringRef Bytes, ModuleVisitor Visit,
                                  int Pipe) {
  confine(Bytes.size());
  LLVMContext Context;
  std::string Output;
  raw_string_ostream OS(Output);
  Expected<std::unique_ptr<Module>> M = readDXILModule(Bytes, Context);
  Error Failure = M ? Visit(**M, OS) : M.takeError();
  int Status = Failure ? Refused : Succeeded;
  if (Failure)
    Output.clear();
  handleAllErrors(std::move(Failure), [&](const ErrorInfoBase &E) {
    // Messages quote names from the file, which must not drive the terminal.
    for (char C : E.message())
      OS << (uint8_t(C) < ' ' ? '?' : C);
    OS << '\0';
  });
  raw_fd_ostream(Pipe, /*shouldClose=*/true) << Output;
  _exit(Status);
}

static Error visitInChild(StringRef Path, raw_ostream &OS,
                          ModuleVisitor Visit) {
  std::string Bytes, Reply;
  if (Error E = readFile(Path, Bytes))
    return E;
  int Pipe[2];
  if (pipe(Pipe) != 0)
    return errorCodeToError(errnoAsErrorCode());
  // If our parent ignored this signal, there would be no status to wait for.
  std::signal(SIGCHLD, SIG_DFL);
  pid_t Child = fork();
  if (Child == 0) {
    close(Pipe[0]);
    runChild(Bytes, Visit, Pipe[1]);
  }
  Error Failure =
      Child < 0 ? errorCodeToError(errnoAsErrorCode()) : Error::success();
  close(Pipe[1]);
  if (!Failure)
    Failure = readAll(Pipe[0], Reply);
  close(Pipe[0]);
  int Status = -1;
  if (Child > 0)
    sys::RetryAfterSignal(-1, waitpid, Child, &Status, 0);
  if (Failure)
    return Failure;

  if (WIFEXITED(Status) && WEXITSTATUS(Status) == Succeeded) {
    OS << Reply;
    return Error::success();
  }
  if (!WIFEXITED(Status) || WEXITSTATUS(Status) != Refused)
    return createStringError("the module seems to be damaged: LLVM's reader "
                             "crashed on it, or ran out of memory or time");
  for (StringRef Message : split(StringRef(Reply).rtrim('\0'), '\0'))
    Failure = joinErrors(std::move(Failure), createStringError(Message));
  return Failure;
}

Error dxilgen::visitShaderFile(StringRef Path, raw_ostream &OS,
                               ModuleVisitor Visit) {
  Error Named = Error::success();
  handleAllErrors(visitInChild(Path, OS, Visit), [&](const ErrorInfoBase &E) {
    Named = joinErrors(std::move(Named),
                       createStringError(Path + ": " + E.message()));
  });
  return Named;
}
