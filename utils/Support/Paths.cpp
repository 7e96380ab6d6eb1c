#include "Paths.h"
#include <filesystem>

namespace dxilgen {

namespace fs = std::filesystem;

static fs::path toPath(const std::string &Text) {
  // Only Windows needs names to be Unicode.
  if constexpr (std::is_same_v<fs::path::value_type, char>)
    return Text;
  const std::string Valid = code::toUnicode(Text);
  return std::u8string(Valid.begin(), Valid.end());
}

static std::string toText(const fs::path &Path) {
  const std::u8string Text = Path.u8string();
  return {Text.begin(), Text.end()};
}

std::string canonicalize(const std::string &Path) {
  // The second round follows the links behind a folder that is yet to be made,
  // as in new/../link.
  std::error_code EC;
  fs::path Name = fs::absolute(toPath(Path), EC);
  for (int Round = 0; Round != 2 && !EC; ++Round)
    Name = fs::weakly_canonical(Name, EC);
  return EC ? Path : toText(Name);
}

std::string getFileName(const std::string &Path) {
  return toText(toPath(Path).filename());
}

bool isReachedByLink(const std::string &Folder, const std::string &Path) {
  std::error_code Missing;
  fs::path Reached = toPath(Folder);
  for (const fs::path &Name : toPath(Path))
    if (fs::is_symlink(Reached /= Name, Missing))
      return true;
  return false;
}

code::Fault createParentFolders(const std::string &Path) {
  std::error_code EC;
  if (const fs::path Parent = toPath(Path).parent_path(); !Parent.empty())
    fs::create_directories(Parent, EC);
  return EC ? code::refuse(DiagID::Other, "{0}", EC.message()) : code::Fault();
}

} // namespace dxilgen
