// Reads and replaces files.

#include "dxilgen/Core/Support/Files.h"
#include "System.h"
#include "Wide.h"
#include <atomic>
#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <io.h>
#include <tuple>

namespace dxilgen {

namespace {

/// An open file that others may go on using.
struct File {
  File(const std::wstring &Path, DWORD Access, DWORD Creation = OPEN_EXISTING)
      : Handle(
            CreateFileW(Path.c_str(), Access,
                        FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                        nullptr, Creation, FILE_ATTRIBUTE_NORMAL, nullptr)) {}
  File(const File &) = delete;
  ~File() {
    if (*this)
      CloseHandle(Handle);
  }

  explicit operator bool() const { return Handle != INVALID_HANDLE_VALUE; }
  bool isRegular() const {
    return *this && GetFileType(Handle) == FILE_TYPE_DISK;
  }

  /// Gives the system's error, or zero.
  DWORD write(std::string_view Bytes) const {
    for (DWORD Written; !Bytes.empty(); Bytes.remove_prefix(Written))
      if (!WriteFile(Handle, Bytes.data(),
                     DWORD(std::min<size_t>(Bytes.size(), MiB)), &Written,
                     nullptr))
        return GetLastError();
    return 0;
  }

  HANDLE Handle;
};

} // namespace

/// Calls a function that fills a buffer with a path.
template <typename Filler> static std::wstring getPath(Filler Fill) {
  constexpr DWORD Longest = 1 << 15;
  std::wstring Path(Longest, 0);
  DWORD Size = Fill(Path.data(), Longest);
  return Path.substr(0, Size < Longest ? Size : 0);
}

std::wstring toNativePath(std::string_view Path) {
  std::wstring Full = getPath([&](wchar_t *Buffer, DWORD Size) {
    return GetFullPathNameW(widen(Path).c_str(), Size, Buffer, nullptr);
  });
  if (Full.empty() || Full.starts_with(LR"(\\?\)") ||
      Full.starts_with(LR"(\\.\)"))
    return Full;
  return Full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + Full.substr(1)
                                    : LR"(\\?\)" + Full;
}

static code::Failure explain(DWORD Error) {
  wchar_t Text[512];
  std::wstring_view Message(
      Text,
      FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS,
                     nullptr, Error, 0, Text, DWORD(std::size(Text)), nullptr));
  return code::refuse(
      DiagID::Other, "{0} (Windows error {1})",
      narrow(Message.substr(0, Message.find_last_not_of(L". \r\n") + 1)),
      Error);
}

static bool hasAttribute(const std::wstring &Path, DWORD Attribute) {
  DWORD All = GetFileAttributesW(Path.c_str());
  return All != INVALID_FILE_ATTRIBUTES && All & Attribute;
}

bool exists(const std::string &Path) {
  return GetFileAttributesW(toNativePath(Path).c_str()) !=
         INVALID_FILE_ATTRIBUTES;
}

bool isRegularFile(const std::string &Path) {
  std::wstring Native = toNativePath(Path);
  // To open a pipe would be to connect to it.
  return !Native.starts_with(LR"(\\.\)") && File(Native, 0).isRegular();
}

bool isSameFile(const std::string &A, const std::string &B) {
  auto Identify = [](const std::string &Path) {
    BY_HANDLE_FILE_INFORMATION Facts{};
    if (isRegularFile(Path))
      GetFileInformationByHandle(File(toNativePath(Path), 0).Handle, &Facts);
    return std::tuple(Facts.dwVolumeSerialNumber, Facts.nFileIndexHigh,
                      Facts.nFileIndexLow);
  };
  auto First = Identify(A);
  return First != decltype(First)() && First == Identify(B);
}

static code::Failure refuseFolder() {
  return {DiagID::Other, "it is a folder"};
}

code::Result<std::string> readInput(const std::string &Path) {
  if (Path == "-") {
    _setmode(_fileno(stdin), _O_BINARY);
    return readStream(stdin);
  }
  std::wstring Native = toNativePath(Path);
  std::FILE *Stream = _wfopen(Native.c_str(), L"rb");
  if (!Stream) {
    code::Failure Cause = explain(_doserrno);
    return hasAttribute(Native, FILE_ATTRIBUTE_DIRECTORY) ? refuseFolder()
                                                          : Cause;
  }
  code::Result<std::string> Bytes = readStream(Stream);
  std::fclose(Stream);
  return Bytes;
}

/// ReplaceFileW keeps the old file's permissions. Unlike a move, it also works
/// while others have that file open, if they allow its deletion.
static DWORD exchangeFiles(const std::wstring &Path, const std::wstring &New) {
  std::wstring Old = New + L".old";
  if (ReplaceFileW(Path.c_str(), New.c_str(), Old.c_str(),
                   REPLACEFILE_IGNORE_MERGE_ERRORS, nullptr, nullptr)) {
    DeleteFileW(Old.c_str());
    return 0;
  }
  DWORD Error = GetLastError();
  // It may have got as far as moving the old file aside.
  MoveFileW(Old.c_str(), Path.c_str());
  return Error;
}

static bool isBusy(DWORD Error) {
  return Error == ERROR_SHARING_VIOLATION ||
         Error == ERROR_UNABLE_TO_REMOVE_REPLACED ||
         Error == ERROR_UNABLE_TO_MOVE_REPLACEMENT;
}

static DWORD moveIntoPlace(const std::wstring &New, const std::wstring &Path,
                           bool Exists) {
  // A virus scanner or an indexer holds a file only for a moment.
  for (DWORD Pause = 1;; Pause *= 2) {
    DWORD Error =
        Exists ? exchangeFiles(Path, New)
        : MoveFileExW(New.c_str(), Path.c_str(), MOVEFILE_REPLACE_EXISTING)
            ? 0
            : GetLastError();
    if (!isBusy(Error) || Pause > 1000)
      return Error;
    Sleep(Pause);
  }
}

static DWORD replaceFile(const std::wstring &Path, std::string_view Bytes,
                         bool Exists) {
  static std::atomic<unsigned> Count;
  std::wstring Temporary =
      Path.substr(0, Path.rfind(L'\\') + 1) +
      widen(code::format(".{0}-{1}-{2}.tmp", GetCurrentProcessId(),
                         GetTickCount64(), Count++));
  DWORD Error;
  if (File New(Temporary, GENERIC_WRITE, CREATE_NEW); New)
    Error = New.write(Bytes);
  else
    return GetLastError();
  if (!Error)
    Error = moveIntoPlace(Temporary, Path, Exists);
  if (Error)
    DeleteFileW(Temporary.c_str());
  return Error;
}

/// Follows links, so that they stay links.
static std::wstring findRealPath(const std::wstring &Path) {
  std::wstring Real = getPath([&](wchar_t *Buffer, DWORD Size) {
    return GetFinalPathNameByHandleW(File(Path, 0).Handle, Buffer, Size, 0);
  });
  return Real.empty() ? Path : Real;
}

code::Fault writeFile(const std::string &Path, std::string_view Bytes) {
  if (Path == "-")
    return writeStream(stdout, Bytes)
               ? code::Fault()
               : code::Failure{DiagID::Other, std::strerror(errno)};
  std::wstring Native = toNativePath(Path);
  DWORD Error;
  if (Native.starts_with(LR"(\\.\)")) {
    // NUL, the console or a pipe.
    File Device(Native, GENERIC_WRITE);
    Error = Device ? Device.write(Bytes) : GetLastError();
  } else if (hasAttribute(Native, FILE_ATTRIBUTE_DIRECTORY)) {
    return refuseFolder();
  } else if (hasAttribute(Native, FILE_ATTRIBUTE_READONLY)) {
    return code::Failure{DiagID::Other, "it is read-only"};
  } else {
    Error = replaceFile(findRealPath(Native), Bytes, exists(Path));
  }
  if (isBusy(Error))
    return code::Failure{DiagID::Other, "another program has it open"};
  return Error ? explain(Error) : code::Fault();
}

} // namespace dxilgen
