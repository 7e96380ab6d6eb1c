// Runs TableGen's parser, and explains why it ran away.

#include "Input.h"
#include "Errors.h"
#include "Sources.h"
#include "Support/Interface/Reading.h"
#include "dxilgen/Core/Support/Files.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Parser.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;

namespace {

const RecordKeeper *BeingParsed;

/// The classes that the fields of \p Class instantiate, as in `Name<1>`.
SmallVector<const Record *> findInstantiated(const Record &Class) {
  SmallVector<const Record *> Found;
  for (const RecordVal &Field : Class.getValues()) {
    std::string Text = Field.getValue()->getAsString();
    for (StringRef Before : split(Text, '<')) {
      size_t Start = Before.size();
      while (Start && (isAlnum(Before[Start - 1]) || Before[Start - 1] == '_'))
        --Start;
      if (const Record *Other = BeingParsed->getClass(Before.substr(Start));
          Other && Before.end() != StringRef(Text).end())
        Found.push_back(Other);
    }
  }
  return Found;
}

/// TableGen allows recursion and puts no bound on it, so one that does not end
/// shows only when the stack does.
bool reportRecursiveClasses() {
  bool Reported = false;
  for (const auto &Class : make_second_range(BeingParsed->getClasses())) {
    SetVector<const Record *> Reached;
    auto Visit = [&](const Record &From) {
      for (const Record *Next : findInstantiated(From))
        Reached.insert(Next);
    };
    Visit(*Class);
    for (size_t I = 0; I != Reached.size(); ++I)
      Visit(*Reached[I]);
    if (!Reached.contains(Class.get()))
      continue;
    PrintError(Class->getLoc(),
               "class '" + Class->getName() +
                   "' instantiates itself, and a recursion in these records "
                   "goes too deep or never ends");
    Reported = true;
  }
  return Reported;
}

bool parse(SourceMgr &Sources, RecordKeeper &Records) {
  BeingParsed = &Records;
  dxilgen::setReaderCrashExplainer(reportRecursiveClasses);
  dxilgen::UnsafeReading Reading;
  return !TableGenParseFile(Sources, Records) && !ErrorsPrinted;
}

} // namespace

bool dxilgen::tblgen::parseRecords(StringRef Path,
                                   const std::vector<std::string> &IncludeDirs,
                                   RecordKeeper &Records,
                                   std::set<std::string> &Files) {
  std::string Main;
  if (Error Failure = toError(readFile(Path.str()).moveInto(Main))) {
    report(Severity::Error, "",
           ("cannot read " + Path + ": " + toString(std::move(Failure))).str());
    return false;
  }
  beginInput(Path);
  limitProcess(Main.size());
  // It serves the messages of the whole run.
  static JoinedSources Joined(IncludeDirs);
  if (report(Joined.join(Path, std::move(Main))))
    return false;
  SourceMgr Sources;
  Joined.install(Sources);
  if (!parse(Sources, Records))
    return false;
  // PrintError finds a record's line through the global manager.
  Joined.install(SrcMgr);

  Files = Joined.Included;
  if (Path != "-")
    Files.insert(Path.str());
  return true;
}
