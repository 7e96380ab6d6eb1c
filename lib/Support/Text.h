// Turns a file's bytes into text, and tells what kind of file it is.

#ifndef DXILGEN_LIB_SUPPORT_TEXT_H
#define DXILGEN_LIB_SUPPORT_TEXT_H

#include "llvm/Support/Error.h"

namespace dxilgen {

/// Converts to UTF-8 what starts with a byte-order mark, and drops the mark.
/// Anything else stays as it is.
llvm::Error decodeText(std::string &Bytes);

enum class FileKind {
  Empty,
  Container,
  Bitcode,
  SPIRV,
  OtherBinary,
  IR,
  HLSL,
  GLSL,
  JSON,
  OtherText
};

inline bool isText(FileKind Kind) { return Kind >= FileKind::IR; }

/// Takes decoded bytes. The kinds of text are guesses, for use in messages.
FileKind identifyFile(llvm::StringRef Bytes);

/// An error that says what the file seems to be, and then \p Advice.
llvm::Error refuseFile(FileKind Kind, const llvm::Twine &Advice);

} // namespace dxilgen

#endif
