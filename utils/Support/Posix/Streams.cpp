// The standard streams.

#include "System.h"
#include <cstdlib>
#include <unistd.h>

namespace dxilgen {

bool isTerminal(std::FILE *Stream) { return isatty(fileno(Stream)); }

bool takesEscapes(std::FILE *Stream) {
  const char *Terminal = std::getenv("TERM");
  return isTerminal(Stream) && Terminal && std::string_view(Terminal) != "dumb";
}

bool writeStream(std::FILE *Stream, std::string_view Bytes) {
  return std::fwrite(Bytes.data(), 1, Bytes.size(), Stream) == Bytes.size() &&
         !std::fflush(Stream);
}

} // namespace dxilgen
