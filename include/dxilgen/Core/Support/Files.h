// Reads a file up to a limit, and tells what kind it is.

#ifndef DXILGEN_CORE_SUPPORT_FILES_H
#define DXILGEN_CORE_SUPPORT_FILES_H

#include "dxilgen/Core/Support/Result.h"
#include <cstdio>

namespace dxilgen {

constexpr uint64_t MiB = 1 << 20;
constexpr uint64_t MaxFileSize = 256 * MiB;

/// A device or a pipe cannot give data without end.
code::Result<std::string> readStream(std::FILE *File,
                                     uint64_t Limit = MaxFileSize);
/// "-" is standard input.
code::Result<std::string> readFile(const std::string &Path,
                                   uint64_t Limit = MaxFileSize);

/// Converts to UTF-8 what starts with a byte-order mark, and drops the mark.
/// Anything else stays as it is.
code::Fault decodeText(std::string &Bytes);

enum class FileKind {
  Empty,
  Container,
  /// LLVM 3.7's.
  Bitcode,
  SPIRV,
  PDB,
  OtherBinary,
  NewerBitcode,
  IR,
  HLSL,
  GLSL,
  JSON,
  OtherText
};

inline constexpr std::string_view PDBSignature{
    "Microsoft C/C++ MSF 7.00\r\n\x1A"
    "DS\0\0\0",
    32};

inline bool isText(FileKind Kind) { return Kind >= FileKind::IR; }
/// Whether the file may be a module that only LLVM can read.
inline bool needsLLVM(FileKind Kind) { return Kind >= FileKind::NewerBitcode; }

/// Whether it is a container's parts with no header, as `dxc -Fre` writes them.
/// That counts as a Container.
bool isBareParts(std::string_view Bytes);

/// The kinds of text are guesses, for use in messages. Text that has a
/// byte-order mark is OtherText.
FileKind identifyFile(std::string_view Bytes);

/// Says what the file seems to be, and then \p Advice.
code::Failure refuseFile(FileKind Kind, std::string_view Advice);

} // namespace dxilgen

#endif
