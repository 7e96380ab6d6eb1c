// Reads and replaces files.

#include "dxilgen/Core/Support/Files.h"
#include "System.h"
#include <charconv>
#include <csignal>
#include <fcntl.h>
#include <filesystem>
#include <sys/random.h>
#include <unistd.h>

namespace dxilgen {

namespace fs = std::filesystem;

static std::error_code getLastError() {
  return {errno, std::generic_category()};
}

static std::error_code writeAll(int File, std::string_view Bytes) {
  while (!Bytes.empty()) {
    ssize_t Written = write(File, Bytes.data(), Bytes.size());
    if (Written < 0 && errno != EINTR && errno != EAGAIN)
      return getLastError();
    Bytes.remove_prefix(std::max<ssize_t>(Written, 0));
  }
  return {};
}

static std::error_code writeAndClose(int File, std::string_view Bytes) {
  if (File < 0)
    return getLastError();
  std::error_code Failure = writeAll(File, Bytes);
  return close(File) && !Failure ? getLastError() : Failure;
}

/// The open descriptor that \p Path stands for, or -1. Opening it anew would
/// lose its position, and so what `>>` has kept.
static int findDescriptor(std::string_view Path) {
  if (Path == "-" || Path == "/dev/stdout")
    return STDOUT_FILENO;
  if (Path == "/dev/stderr")
    return STDERR_FILENO;
  int Number = -1;
  if (!code::consumeFront(Path, "/dev/fd/") &&
      !code::consumeFront(Path, "/proc/self/fd/"))
    return -1;
  const char *End = Path.data() + Path.size();
  return std::from_chars(Path.data(), End, Number).ptr == End ? Number : -1;
}

/// Without a \p Mode, the file gets the usual one.
static std::error_code replaceFile(const fs::path &Path, std::string_view Bytes,
                                   std::optional<fs::perms> Mode) {
  uint64_t Unique;
  if (getentropy(&Unique, sizeof Unique))
    return getLastError();
  fs::path Temporary = Path.parent_path() / code::format(".{0}.tmp", Unique);
  int File = open(Temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL,
                  Mode ? mode_t(*Mode) : 0666);
  if (File < 0)
    return getLastError();
  // Undoes the umask. Some file systems have no modes to set.
  std::error_code Ignored;
  if (Mode)
    fs::permissions(Temporary, *Mode, Ignored);
  std::error_code Failure = writeAndClose(File, Bytes);
  if (!Failure)
    fs::rename(Temporary, Path, Failure);
  if (Failure)
    fs::remove(Temporary, Ignored);
  return Failure;
}

static std::error_code writeAnyFile(const std::string &Path,
                                    std::string_view Bytes) {
  if (int Descriptor = findDescriptor(Path); Descriptor >= 0)
    return writeAll(Descriptor, Bytes);
  // Renaming would replace a device, a pipe or a link, not write to it.
  std::error_code Failure;
  fs::file_status Status = fs::status(Path, Failure);
  bool Exists = !Failure;
  if (Exists && !fs::is_regular_file(Status))
    return writeAndClose(open(Path.c_str(), O_WRONLY), Bytes);
  fs::path Real = fs::canonical(Path, Failure);

  // A signal that ends the process waits until the temporary file is gone.
  sigset_t Held, Before;
  sigemptyset(&Held);
  for (int Signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM})
    sigaddset(&Held, Signal);
  pthread_sigmask(SIG_BLOCK, &Held, &Before);
  Failure =
      replaceFile(Failure ? fs::path(Path) : Real, Bytes,
                  Exists ? std::optional(Status.permissions() & fs::perms::all)
                         : std::nullopt);
  pthread_sigmask(SIG_SETMASK, &Before, nullptr);
  return Failure;
}

code::Fault writeFile(const std::string &Path, std::string_view Bytes) {
  if (std::error_code Failure = writeAnyFile(Path, Bytes))
    return code::Failure{DiagID::Other, Failure.message()};
  return {};
}

code::Result<std::string> readInput(const std::string &Path) {
  return readFile(Path);
}

bool exists(const std::string &Path) {
  std::error_code Ignored;
  return fs::exists(Path, Ignored);
}

bool isRegularFile(const std::string &Path) {
  std::error_code Ignored;
  return fs::is_regular_file(Path, Ignored);
}

bool isSameFile(const std::string &A, const std::string &B) {
  std::error_code Ignored;
  return fs::equivalent(A, B, Ignored);
}

} // namespace dxilgen
