// The standard streams. A console gets UTF-16, so its code page does not
// matter.

#include "System.h"
#include "Wide.h"
#include <cerrno>
#include <fcntl.h>
#include <io.h>

namespace dxilgen {

static HANDLE getHandle(std::FILE *Stream) {
  return GetStdHandle(Stream == stderr ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE);
}

bool isTerminal(std::FILE *Stream) {
  DWORD Mode;
  return GetConsoleMode(getHandle(Stream), &Mode);
}

bool takesEscapes(std::FILE *Stream) {
  DWORD Mode;
  return GetConsoleMode(getHandle(Stream), &Mode) &&
         Mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING;
}

static bool writeConsole(HANDLE Console, std::string_view Text) {
  constexpr size_t Most = 1024;
  while (!Text.empty()) {
    size_t Size = std::min(Text.size(), Most);
    // A piece must not end within a character, which has up to four bytes.
    while (Size != Text.size() && Size > Most - 3 &&
           (Text[Size] & 0xC0) == 0x80)
      --Size;
    wchar_t Wide[Most];
    DWORD Count = MultiByteToWideChar(CP_UTF8, 0, Text.data(), int(Size), Wide,
                                      int(Most));
    if (!WriteConsoleW(Console, Wide, Count, &Count, nullptr)) {
      errno = EIO;
      return false;
    }
    Text.remove_prefix(Size);
  }
  return true;
}

bool writeStream(std::FILE *Stream, std::string_view Bytes) {
  if (isTerminal(Stream))
    return writeConsole(getHandle(Stream), Bytes);
  _setmode(_fileno(Stream), _O_BINARY);
  return std::fwrite(Bytes.data(), 1, Bytes.size(), Stream) == Bytes.size() &&
         !std::fflush(Stream);
}

} // namespace dxilgen
