// Magic numbers and the first words of a file.

#include "dxilgen/Core/Support/Files.h"

namespace dxilgen {

using namespace std::literals;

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
      {PDBSignature, FileKind::PDB},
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
      "this seems to be a PDB, which holds only debug information",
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
