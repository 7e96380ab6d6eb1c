// Byte-order marks, magic numbers and the first words of a file.

#include "Text.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;
using namespace dxilgen;

Error dxilgen::decodeText(std::string &Bytes) {
  StringRef Start = StringRef(Bytes).take_front(4);
  ArrayRef<char> Raw(Bytes.data(), Bytes.size());
  bool IsUTF32 = Start == StringRef("\xFF\xFE\0\0", 4) ||
                 Start == StringRef("\0\0\xFE\xFF", 4);
  if (Start.starts_with("\xEF\xBB\xBF")) {
    Bytes.erase(0, 3);
  } else if (IsUTF32 || hasUTF16ByteOrderMark(Raw)) {
    std::string Text;
    if (!(IsUTF32 ? convertUTF32ToUTF8String(Raw, Text)
                  : convertUTF16ToUTF8String(Raw, Text)))
      return diagnose(DiagID::FileKind,
                      "the file has the byte-order mark of UTF-" +
                          Twine(IsUTF32 ? 32 : 16) +
                          " but is not valid in it; save it as UTF-8");
    Bytes = std::move(Text);
  }
  return Error::success();
}

static FileKind identifyText(StringRef Text) {
  if (Text.starts_with("#version"))
    return FileKind::GLSL;
  if (Text.starts_with("{") || Text.starts_with("[{"))
    return FileKind::JSON;
  // A listing opens with any number of comments.
  while (Text.starts_with(";") && !Text.starts_with("; ModuleID"))
    Text = Text.split('\n').second.ltrim();
  for (StringRef Start :
       {"; ModuleID", "source_filename =", "target triple", "target datalayout",
        "define ", "declare ", "attributes #", "%", "@", "!", "$"})
    if (Text.starts_with(Start))
      return FileKind::IR;
  for (StringRef Word : {"[numthreads", "SV_", "register(", "cbuffer ",
                         "float4", "Buffer<", "[shader("})
    if (Text.contains(Word))
      return FileKind::HLSL;
  return FileKind::OtherText;
}

FileKind dxilgen::identifyFile(StringRef Bytes) {
  if (Bytes.ltrim().empty())
    return FileKind::Empty;
  switch (identify_magic(Bytes)) {
  case file_magic::dxcontainer_object:
    return FileKind::Container;
  case file_magic::bitcode:
    return FileKind::Bitcode;
  case file_magic::spirv_object:
    return FileKind::SPIRV;
  default:
    // DXC ends its listings with a null character on some hosts.
    return Bytes.drop_back().contains('\0') ? FileKind::OtherBinary
                                            : identifyText(Bytes.ltrim());
  }
}

Error dxilgen::refuseFile(FileKind Kind, const Twine &Advice) {
  static constexpr const char *Descriptions[] = {
      "the file is empty",
      "this seems to be a shader container",
      "this seems to be LLVM bitcode",
      "this seems to be SPIR-V",
      "this seems to be binary data, or UTF-16 without a byte-order mark",
      "this seems to be LLVM IR",
      "this seems to be HLSL source",
      "this seems to be GLSL",
      "this seems to be JSON",
      "this seems to be text"};
  static_assert(std::size(Descriptions) == size_t(FileKind::OtherText) + 1);
  return diagnose(DiagID::FileKind, Descriptions[size_t(Kind)] + Advice);
}
