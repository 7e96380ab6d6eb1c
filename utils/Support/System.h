// What the programs need of the operating system. The folders Posix and Windows
// each implement this, and Crashes.h. Paths and text are in UTF-8.

#ifndef DXILGEN_UTILS_SUPPORT_SYSTEM_H
#define DXILGEN_UTILS_SUPPORT_SYSTEM_H

#include "dxilgen/Core/Support/Result.h"

namespace dxilgen {

//===--- The command line -------------------------------------------------===//

/// Without the program's name.
std::vector<std::string> getArguments(int Argc, char **Argv);
/// Splits the text of a response file, with the system's own quoting.
code::Result<std::vector<std::string>> splitWords(std::string_view Text);
/// The files that match, where the shell leaves that to the program. If there
/// is none, \p Pattern itself.
std::vector<std::string> expandWildcards(const std::string &Pattern);

//===--- The standard streams ---------------------------------------------===//

bool isTerminal(std::FILE *Stream);
/// Whether it is a terminal that takes the sequences for colours and erasing.
bool takesEscapes(std::FILE *Stream);
/// Writes the bytes as they are, and allocates nothing. A failure sets errno.
bool writeStream(std::FILE *Stream, std::string_view Bytes);

//===--- Files ------------------------------------------------------------===//

bool exists(const std::string &Path);
bool isRegularFile(const std::string &Path);
bool isSameFile(const std::string &A, const std::string &B);

/// "-" is standard input.
code::Result<std::string> readInput(const std::string &Path);
/// "-" is standard output. A regular file is replaced whole or not at all, and
/// keeps its permissions. A failure's message is only the cause.
code::Fault writeFile(const std::string &Path, std::string_view Bytes);

} // namespace dxilgen

#endif
