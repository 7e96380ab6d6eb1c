// dxil-info sources: lists or extracts a shader's embedded source code.

#include "dxilgen/Core/Reflect/Sources.h"
#include "Commands.h"
#include "Output.h"
#include "Paths.h"
#include "Report.h"
#include "System.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen {

static constexpr Option SourceFolder = {
    "output-dir", "FOLDER", "Also write the files into this folder"};

/// A word that a shell would split is quoted.
static std::string listWords(const char *Title,
                             const std::vector<std::string> &Words) {
  std::string Line = Title;
  for (const std::string &Word : Words)
    Line += code::format(Word.empty() || Word.find_first_of(" \t") != Word.npos
                             ? " \"{0}\""
                             : " {0}",
                         makePrintable(Word));
  return Line + '\n';
}

/// A link that is in the folder already must not lead out of it either.
static bool checkStaysInside(const std::string &Input,
                             const std::string &Folder,
                             const std::string &Path) {
  const std::string Whole = Folder + '/' + Path;
  if (canonicalize(Whole) == canonicalize(Input))
    return fail("{0} is the input, and cannot be an output too", Whole);
  return !isReachedByLink(Folder, Path) ||
         fail("{0} is reached through a link, which is not followed", Whole);
}

static bool showSources(const Arguments &Given) {
  const std::string &Input = Given.Operands[0];
  std::string Bytes;
  code::Sources All;
  if (report(readInput(Input).moveInto(Bytes), Input) ||
      report(code::findSources(Bytes).moveInto(All), Input))
    return false;
  const std::string Folder = Given.get(SourceFolder);
  if (Given.has(SourceFolder) && Folder.empty())
    return fail("--output-dir needs the name of a folder");
  const std::vector<std::string> Paths = code::getSafePaths(All.Files);
  for (const std::string &Path : Paths)
    if (!Folder.empty() && !checkStaysInside(Input, Folder, Path))
      return false;

  std::string Listing = listWords("main file:", {All.MainFile}) +
                        listWords("arguments:", All.Arguments) +
                        listWords("defines:", All.Defines);
  for (auto [I, File] : code::enumerate(All.Files)) {
    Listing += code::format("{0} bytes  {1}",
                            code::padLeft(std::to_string(File.Text.size()), 9),
                            makePrintable(File.Name));
    if (!Folder.empty()) {
      const std::string Path = Folder + '/' + Paths[I];
      if (code::Fault E = createParentFolders(Path))
        return fail("cannot write {0}: {1}", Path, E->Message);
      if (!writeOutput(Input, Path, File.Text))
        return false;
      Listing += " -> " + makePrintable(Path);
    }
    Listing += '\n';
  }
  return writeOutput(Input, "-", Listing);
}

Command getSourcesCommand() {
  return {"sources",
          "List or extract the source files and the compiler's arguments that "
          "a shader or its PDB holds",
          "FILE",
          1,
          1,
          {SourceFolder},
          showSources};
}

} // namespace dxilgen
