// Reads files, and decodes their text.

#include "dxilgen/Core/Support/Files.h"
#include <cerrno>
#include <locale>
#include <memory>
#include <system_error>

namespace dxilgen {

using namespace std::literals;

static code::Failure getSystemError() {
  return {DiagID::Other, std::generic_category().message(errno)};
}

code::Result<std::string> readStream(std::FILE *File, uint64_t Limit) {
  std::string Bytes;
  while (Bytes.size() <= Limit) {
    char Piece[1 << 16];
    Bytes.append(Piece, std::fread(Piece, 1, sizeof Piece, File));
    if (std::ferror(File))
      return getSystemError();
    if (std::feof(File) && Bytes.size() <= Limit)
      return Bytes;
  }
  return code::refuse(DiagID::Limit,
                      "the file is larger than the limit of {0} MiB",
                      Limit / MiB);
}

code::Result<std::string> readFile(const std::string &Path, uint64_t Limit) {
  if (Path == "-")
    return readStream(stdin, Limit);
  std::unique_ptr<std::FILE, int (*)(std::FILE *)> File(
      std::fopen(Path.c_str(), "rb"), std::fclose);
  return File ? readStream(File.get(), Limit) : getSystemError();
}

/// \p Bytes start with the byte-order mark of this size of unit.
template <typename Unit> static code::Fault decode(std::string &Bytes) {
  std::basic_string<Unit> Units(Bytes.size() / sizeof(Unit), 0);
  for (size_t I = 0; I != Units.size() * sizeof(Unit); ++I)
    Units[I / sizeof(Unit)] |=
        Unit(uint8_t(Bytes[I]))
        << 8 * ((Bytes[0] == '\xFF' ? I : ~I) % sizeof(Unit));
  std::string Text(4 * Units.size(), 0);
  std::mbstate_t State{};
  const Unit *Read, *End = Units.data() + Units.size();
  char *Written;
  // The facets for char8_t are missing from some standard libraries.
  std::use_facet<std::codecvt<Unit, char, std::mbstate_t>>(
      std::locale::classic())
      .out(State, Units.data() + 1, End, Read, Text.data(),
           Text.data() + Text.size(), Written);
  if (Read != End || Bytes.size() % sizeof(Unit))
    return code::refuse(DiagID::FileKind,
                        "the file has the byte-order mark of UTF-{0} but is "
                        "not valid in it; save it as UTF-8",
                        8 * sizeof(Unit));
  Bytes.assign(Text.data(), Written);
  return {};
}

code::Fault decodeText(std::string &Bytes) {
  if (Bytes.starts_with("\xFF\xFE\0\0"sv) ||
      Bytes.starts_with("\0\0\xFE\xFF"sv))
    return decode<char32_t>(Bytes);
  if (Bytes.starts_with("\xFF\xFE") || Bytes.starts_with("\xFE\xFF"))
    return decode<char16_t>(Bytes);
  Bytes.erase(0, Bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  return {};
}

} // namespace dxilgen
