// Magic numbers and the first words of a file.

#include "dxilgen/Core/Support/Files.h"
#include <cerrno>
#include <cstdio>
#include <locale>
#include <memory>
#include <system_error>

namespace dxilgen {

using namespace std::literals;

static code::Failure getSystemError() {
  return {DiagID::Other, std::generic_category().message(errno)};
}

static code::Result<std::string> readAll(std::FILE *File, uint64_t Limit) {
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
    return readAll(stdin, Limit);
  std::unique_ptr<std::FILE, int (*)(std::FILE *)> File(
      std::fopen(Path.c_str(), "rb"), std::fclose);
  return File ? readAll(File.get(), Limit) : getSystemError();
}

/// \p Bytes start with the byte-order mark of this size of unit.
template <typename Unit> static code::Fault decode(std::string &Bytes) {
  std::basic_string<Unit> Units(Bytes.size() / sizeof(Unit), 0);
  for (size_t I = 0; I != Units.size() * sizeof(Unit); ++I)
    Units[I / sizeof(Unit)] |=
        Unit(uint8_t(Bytes[I]))
        << 8 * ((Bytes[0] == '\xFF' ? I : ~I) % sizeof(Unit));
  std::u8string Text(4 * Units.size(), 0);
  std::mbstate_t State{};
  const Unit *Read, *End = Units.data() + Units.size();
  char8_t *Written;
  std::use_facet<std::codecvt<Unit, char8_t, std::mbstate_t>>(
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

static FileKind identifyText(std::string_view Text) {
  if (Text.starts_with("#version"))
    return FileKind::GLSL;
  if (Text.starts_with("{") || Text.starts_with("[{"))
    return FileKind::JSON;
  // A listing opens with any number of comments.
  while (Text.starts_with(";") && !Text.starts_with("; ModuleID"))
    Text = code::trimFront(Text.substr(code::takeUntil(Text, '\n').size()));
  for (const char *Start :
       {"; ModuleID", "source_filename =", "target triple", "target datalayout",
        "define ", "declare ", "attributes #", "%", "@", "!", "$"})
    if (Text.starts_with(Start))
      return FileKind::IR;
  for (const char *Word : {"[numthreads", "SV_", "register(", "cbuffer ",
                           "float4", "Buffer<", "[shader("})
    if (Text.find(Word) != Text.npos)
      return FileKind::HLSL;
  return FileKind::OtherText;
}

bool isBareParts(std::string_view Bytes) {
  return Bytes.size() >= 20 && Bytes.starts_with("STAT") &&
         Bytes.substr(16, 4) == "DXIL";
}

FileKind identifyFile(std::string_view Bytes) {
  // Since LLVM 3.8 the first block names the producer, and is not the module.
  static constexpr std::pair<std::string_view, FileKind> Starts[] = {
      {"DXBC", FileKind::Container},
      {"BC\xC0\xDE\x35", FileKind::NewerBitcode},
      {"\xDE\xC0\x17\x0B", FileKind::NewerBitcode},
      {"BC\xC0\xDE", FileKind::Bitcode},
      {"\x03\x02\x23\x07", FileKind::SPIRV},
      {"\x07\x23\x02\x03", FileKind::SPIRV},
      {"\xEF\xBB\xBF", FileKind::OtherText},
      {"\xFF\xFE", FileKind::OtherText},
      {"\xFE\xFF", FileKind::OtherText},
      {"\0\0\xFE\xFF"sv, FileKind::OtherText}};
  for (auto [Start, Kind] : Starts)
    if (Bytes.starts_with(Start))
      return Kind;
  if (isBareParts(Bytes))
    return FileKind::Container;
  if (code::trimFront(Bytes).empty())
    return FileKind::Empty;
  // DXC ends its listings with a null character on some hosts.
  return Bytes.find('\0') < Bytes.size() - 1
             ? FileKind::OtherBinary
             : identifyText(code::trimFront(Bytes));
}

code::Failure refuseFile(FileKind Kind, std::string_view Advice) {
  static constexpr const char *Descriptions[] = {
      "the file is empty",
      "this seems to be a shader container",
      "this seems to be LLVM bitcode",
      "this seems to be SPIR-V",
      "this seems to be binary data, or UTF-16 without a byte-order mark",
      "this seems to be the bitcode of an LLVM after 3.7",
      "this seems to be LLVM IR",
      "this seems to be HLSL source",
      "this seems to be GLSL",
      "this seems to be JSON",
      "this seems to be text"};
  static_assert(std::size(Descriptions) == size_t(FileKind::OtherText) + 1);
  return code::refuse(DiagID::FileKind, "{0}{1}", Descriptions[size_t(Kind)],
                      Advice);
}

} // namespace dxilgen
