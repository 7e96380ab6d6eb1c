// The command line. A response file has its quoting, in which a backslash is
// special only before a double quote.

#include "System.h"
#include "Wide.h"
#include "dxilgen/Core/Support/Ranges.h"
#include <shellapi.h>

namespace dxilgen {

/// It drops the first word, which names the program and has other rules.
static std::vector<std::string> splitCommandLine(const wchar_t *Line) {
  int Count = 0;
  wchar_t **Wide = CommandLineToArgvW(Line, &Count);
  std::vector<std::string> Words;
  for (int I = 1; I < Count; ++I)
    Words.push_back(narrow(Wide[I]));
  LocalFree(Wide);
  return Words;
}

std::vector<std::string> getArguments(int, char **) {
  return splitCommandLine(GetCommandLineW());
}

code::Result<std::vector<std::string>> splitWords(std::string_view Text) {
  if (code::toUnicode(Text) != Text || code::contains(Text, '\0'))
    return code::refuse(DiagID::FileKind,
                        "this response file is neither UTF-8 nor UTF-16 with a "
                        "byte-order mark; save it as UTF-8");
  std::vector<std::string> Words;
  while (!(Text = code::trimFront(Text)).empty()) {
    std::string_view Line = Text.substr(0, Text.find_first_of("\r\n"));
    code::append(Words, splitCommandLine((L"program " + widen(Line)).c_str()));
    Text.remove_prefix(Line.size());
  }
  return Words;
}

std::vector<std::string> expandWildcards(const std::string &Pattern) {
  size_t Name = Pattern.find_last_of("/\\:") + 1;
  if (Pattern.find_first_of("*?", Name) == Pattern.npos)
    return {Pattern};
  std::vector<std::string> Paths;
  WIN32_FIND_DATAW Found;
  if (HANDLE Search = FindFirstFileW(toNativePath(Pattern).c_str(), &Found);
      Search != INVALID_HANDLE_VALUE) {
    do
      if (!(Found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY))
        Paths.push_back(Pattern.substr(0, Name) + narrow(Found.cFileName));
    while (FindNextFileW(Search, &Found));
    FindClose(Search);
  }
  std::sort(Paths.begin(), Paths.end());
  return Paths.empty() ? std::vector{Pattern} : Paths;
}

} // namespace dxilgen
