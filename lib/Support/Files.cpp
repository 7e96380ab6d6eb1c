// Bounded reading and atomic writing.

#include "Files.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"

using namespace llvm;
using namespace dxilgen;

Error dxilgen::readAll(sys::fs::file_t File, std::string &Bytes,
                       uint64_t Limit) {
  sys::fs::file_status Status;
  uint64_t Known = sys::fs::status(File, Status) ? 0 : Status.getSize();
  if (Known <= Limit)
    Bytes.reserve(Known);
  while (Known <= Limit && Bytes.size() <= Limit) {
    char Piece[1 << 16];
    Expected<size_t> Size = sys::fs::readNativeFile(File, Piece);
    if (!Size || !*Size)
      return Size.takeError();
    Bytes.append(Piece, *Size);
  }
  return diagnose(DiagID::Limit, "the file is larger than the limit of " +
                                     Twine(Limit / MiB) + " MiB");
}

Error dxilgen::readFile(StringRef Path, std::string &Bytes, uint64_t Limit) {
  if (Path == "-")
    return readAll(sys::fs::getStdinHandle(), Bytes, Limit);
  Expected<sys::fs::file_t> File = sys::fs::openNativeFileForRead(Path);
  if (!File)
    return File.takeError();
  Error Result = readAll(*File, Bytes, Limit);
  sys::fs::closeFile(*File);
  return Result;
}

static Error writeAll(raw_fd_ostream &OS, StringRef Bytes) {
  OS << Bytes;
  OS.flush();
  std::error_code EC = OS.error();
  OS.clear_error();
  return errorCodeToError(EC);
}

/// The open descriptor that \p Path stands for. Opening it anew would lose its
/// position, and so what `>>` has kept.
static std::optional<int> findDescriptor(StringRef Path) {
  int Number;
  if (Path == "-" || Path == "/dev/stdout")
    return 1;
  if (Path == "/dev/stderr")
    return 2;
  if ((Path.consume_front("/dev/fd/") ||
       Path.consume_front("/proc/self/fd/")) &&
      !Path.getAsInteger(10, Number) && Number >= 0)
    return Number;
  return std::nullopt;
}

/// Without a \p Mode, the file gets the usual one.
static std::error_code createFile(StringRef Path, StringRef Bytes,
                                  std::optional<sys::fs::perms> Mode) {
  int File;
  if (std::error_code EC = sys::fs::openFileForWrite(
          Path, File, sys::fs::CD_CreateNew, sys::fs::OF_None,
          Mode.value_or(sys::fs::all_read | sys::fs::all_write)))
    return EC;
  // Undoes the umask. Some file systems have no modes to set.
  if (Mode)
    (void)sys::fs::setPermissions(File, *Mode);
  raw_fd_ostream OS(File, /*shouldClose=*/true);
  OS << Bytes;
  OS.close();
  std::error_code EC = OS.error();
  OS.clear_error();
  return EC;
}

Error dxilgen::writeFile(StringRef Path, StringRef Bytes) {
  if (std::optional<int> Descriptor = findDescriptor(Path)) {
    if (Descriptor == 1)
      return writeAll(outs(), Bytes);
    raw_fd_ostream OS(*Descriptor, /*shouldClose=*/false);
    return writeAll(OS, Bytes);
  }
  // Renaming would replace a device, a pipe or a link, not write to it.
  SmallString<128> Real;
  std::optional<sys::fs::perms> Mode;
  if (sys::fs::file_status Status; !sys::fs::status(Path, Status)) {
    if (!sys::fs::is_regular_file(Status)) {
      std::error_code EC;
      raw_fd_ostream OS(Path, EC);
      return EC ? errorCodeToError(EC) : writeAll(OS, Bytes);
    }
    Mode = Status.permissions() & sys::fs::all_all;
    if (!sys::fs::real_path(Path, Real))
      Path = Real;
  }

  // Not a TempFile, since the path cannot be part of a model, where each %
  // stands for a digit.
  SmallString<128> Name, Temporary(sys::path::parent_path(Path));
  sys::fs::createUniquePath(".%%%%%%%%%%%%.tmp", Name, /*MakeAbsolute=*/false);
  sys::path::append(Temporary, Name);
  sys::RemoveFileOnSignal(Temporary);
  std::error_code EC = createFile(Temporary, Bytes, Mode);
  if (!EC)
    EC = sys::fs::rename(Temporary, Path);
  if (EC)
    (void)sys::fs::remove(Temporary);
  sys::DontRemoveFileOnSignal(Temporary);
  return errorCodeToError(EC);
}
