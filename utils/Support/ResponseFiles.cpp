// Reads arguments from files, with the quotes and backslashes of a POSIX shell.

#include "Arguments.h"
#include "Report.h"
#include "dxilgen/Core/Support/Files.h"
#include <algorithm>
#include <filesystem>

namespace dxilgen {

static std::vector<std::string> splitWords(std::string_view Text) {
  std::vector<std::string> Words;
  while (!(Text = code::trimFront(Text)).empty()) {
    std::string &Word = Words.emplace_back();
    for (char Quote = 0; !Text.empty() &&
                         (Quote || !code::trimFront(Text.substr(0, 1)).empty());
         Text.remove_prefix(1)) {
      if (Quote ? Text[0] == Quote : Text[0] == '"' || Text[0] == '\'') {
        Quote ^= Text[0];
        continue;
      }
      Text.remove_prefix(Text[0] == '\\' && Text.size() > 1);
      Word += Text[0];
    }
  }
  return Words;
}

bool expandArgument(const std::string &Word, std::vector<std::string> &All,
                    unsigned Depth) {
  std::error_code Ignored;
  if (!Word.starts_with('@') ||
      !std::filesystem::exists(Word.substr(1), Ignored))
    return All.push_back(Word), true;
  std::string Path = Word.substr(1), Text;
  if (Depth == 8)
    return fail("recursive expansion of: {0}; response files may nest 8 deep",
                Path);
  if (report(readFile(Path).moveInto(Text), Path) ||
      report(decodeText(Text), Path))
    return false;
  return std::ranges::all_of(splitWords(Text), [&](const std::string &Inner) {
    return expandArgument(Inner, All, Depth + 1);
  });
}

} // namespace dxilgen
