// Searches folders for an included file, one part of its name at a time.

#include "Includes.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace dxilgen::hlsl;

std::string dxilgen::hlsl::readFileName(ArrayRef<Token> Line) {
  if (Line.empty())
    return "";
  std::string Name;
  if (StringRef Text = Line[0].Text;
      Text.consume_front("\"") && Text.consume_back("\"")) {
    Name = Text;
  } else if (Line[0].is("<")) {
    for (Line = Line.drop_front(); Line.empty() || !Line[0].is(">");
         Line = Line.drop_front()) {
      if (Line.empty() || Name.size() > MaxTokenLength)
        return "";
      Name += (Line[0].FollowsSpace ? " " : "") + Line[0].Text.str();
    }
  }
  llvm::replace(Name, '\\', '/');
  return Name;
}

std::string IncludeFinder::findIn(StringRef Folder, StringRef Name,
                                  const char *Place) {
  SmallString<128> Path(Name.starts_with("/") ? "/" : Folder);
  // Alone, that name would be standard input.
  if (Path.empty() && Name == "-")
    Path = ".";
  for (StringRef Part : split(Name, '/')) {
    std::string Parent = Path.empty() ? "." : Path.str().str();
    sys::path::append(Path, Part);
    if (!Input.spend(Place, 16))
      return "";
    if (Part.empty() || sys::fs::exists(Path))
      continue;
    auto [Entries, IsNew] = Listed.try_emplace(Parent);
    std::error_code Failure;
    if (IsNew)
      for (sys::fs::directory_iterator Entry(Parent, Failure), End;
           Entry != End && !Failure && Input.spend(Place);
           Entry.increment(Failure)) {
        StringRef Own = sys::path::filename(Entry->path());
        Entries->second[Own.lower()].push_back(Own.str());
      }
    SmallVector<std::string, 1> Matches = Entries->second.lookup(Part.lower());
    sort(Matches);
    if (Matches.size() > 1)
      Input.fail(Place, "'" + Part + "' could be '" + Matches[0] + "' or '" +
                            Matches[1] + "' in '" + Parent +
                            "'; spell it as one of them");
    if (Matches.size() != 1)
      return "";
    Path.pop_back_n(Part.size());
    Path += Matches[0];
  }
  return sys::fs::is_regular_file(Path) ? Path.str().str() : "";
}

std::string IncludeFinder::find(StringRef Name, ArrayRef<StringRef> Open,
                                const char *Place) {
  if (!Options.AllowIncludes)
    return "";
  SmallVector<StringRef> Folders{sys::path::parent_path(Open.back())};
  append_range(Folders, Options.IncludeFolders);
  for (StringRef Outer : reverse(Open.drop_back()))
    Folders.push_back(sys::path::parent_path(Outer));
  for (StringRef Folder : Folders)
    if (std::string Path = findIn(Folder, Name, Place); !Path.empty())
      return Path;
  return "";
}
