// The command line. A response file has the quotes and backslashes of a shell.

#include "System.h"

namespace dxilgen {

code::Result<std::vector<std::string>> splitWords(std::string_view Text) {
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

std::vector<std::string> getArguments(int Argc, char **Argv) {
  return {Argv + (Argc != 0), Argv + Argc};
}

std::vector<std::string> expandWildcards(const std::string &Pattern) {
  return {Pattern};
}

} // namespace dxilgen
