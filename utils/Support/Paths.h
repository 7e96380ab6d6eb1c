// Makes and compares paths, which are in UTF-8.

#ifndef DXILGEN_UTILS_SUPPORT_PATHS_H
#define DXILGEN_UTILS_SUPPORT_PATHS_H

#include "dxilgen/Core/Support/Result.h"

namespace dxilgen {

/// One name for a file, however a path spells it, and whether it exists or not.
std::string canonicalize(const std::string &Path);
/// What follows the last separator. It is empty for the path of a folder that
/// ends in one.
std::string getFileName(const std::string &Path);
/// Whether any part of \p Path, which starts in \p Folder, is a symbolic link.
bool isReachedByLink(const std::string &Folder, const std::string &Path);
/// Makes the folders that \p Path lies in. A failure's message is only the
/// cause.
code::Fault createParentFolders(const std::string &Path);

} // namespace dxilgen

#endif
