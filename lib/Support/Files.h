// Reads inputs up to a limit, and writes outputs atomically. "-" is the
// standard stream.

#ifndef DXILGEN_LIB_SUPPORT_FILES_H
#define DXILGEN_LIB_SUPPORT_FILES_H

#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"

namespace dxilgen {

constexpr uint64_t MiB = 1 << 20;
constexpr uint64_t MaxFileSize = 256 * MiB;

/// Appends to \p Bytes. A device or a pipe cannot give data without end.
llvm::Error readAll(llvm::sys::fs::file_t File, std::string &Bytes,
                    uint64_t Limit = MaxFileSize);
llvm::Error readFile(llvm::StringRef Path, std::string &Bytes,
                     uint64_t Limit = MaxFileSize);

/// Replaces a file in one step, so that a failure or a kill leaves the old one
/// whole, and keeps its mode. It installs signal handlers, so only the programs
/// may call it.
llvm::Error writeFile(llvm::StringRef Path, llvm::StringRef Bytes);

} // namespace dxilgen

#endif
