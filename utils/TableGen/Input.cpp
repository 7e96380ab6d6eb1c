// Gives TableGen's parser decoded files, and explains why it ran away.

#include "Input.h"
#include "Crashes.h"
#include "Report.h"
#include "Support/Files.h"
#include "Support/Reading.h"
#include "Support/Text.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Parser.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;

namespace {

/// TableGen's lexer refuses a byte-order mark, and would keep carriage returns
/// in [{ }] text.
std::unique_ptr<MemoryBuffer> normalize(std::unique_ptr<MemoryBuffer> File) {
  std::string Name = dxilgen::makePrintable(File->getBufferIdentifier());
  std::string Decoded = File->getBuffer().str();
  if (Error E = dxilgen::decodeText(Decoded))
    PrintFatalError(Name + ": " + toString(std::move(E)));
  StringRef Text = Decoded;
  if (!Text.contains('\r'))
    return MemoryBuffer::getMemBufferCopy(Text, Name);
  std::string Clean;
  for (size_t I = 0; I != Text.size(); ++I)
    if (!Text.substr(I).starts_with("\r\n"))
      Clean += Text[I];
  return MemoryBuffer::getMemBufferCopy(Clean, Name);
}

class LoadedFile : public vfs::File {
public:
  LoadedFile(std::unique_ptr<vfs::File> Real) : Real(std::move(Real)) {}

  ErrorOr<vfs::Status> status() override { return Real->status(); }
  std::error_code close() override { return Real->close(); }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name,
                                                   int64_t Size, bool Terminate,
                                                   bool IsVolatile) override {
    auto Buffer = Real->getBuffer(Name, Size, Terminate, IsVolatile);
    return Buffer ? normalize(std::move(*Buffer)) : std::move(Buffer);
  }

private:
  std::unique_ptr<vfs::File> Real;
};

/// Sees every file that the parser opens.
class RecordFiles : public vfs::ProxyFileSystem {
public:
  RecordFiles() : ProxyFileSystem(vfs::getRealFileSystem()) {}

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    auto File = ProxyFileSystem::openFileForRead(Path);
    if (!File)
      return File;
    // The parser would follow a cycle until memory ran out.
    if (++TimesOpened[Path.str()] > MaxInclusions)
      PrintFatalError(Path + " is included more than " + Twine(MaxInclusions) +
                      " times; does it include itself?");
    return std::make_unique<LoadedFile>(std::move(*File));
  }

  static constexpr unsigned MaxInclusions = 1000;
  StringMap<unsigned> TimesOpened;
};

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
    SetVector<const Record *> Reached(from_range, findInstantiated(*Class));
    for (size_t I = 0; I != Reached.size(); ++I)
      Reached.insert_range(findInstantiated(*Reached[I]));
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
  if (Error Failure = readFile(Path, Main)) {
    report(Severity::Error, "",
           "cannot read " + Path + ": " + toString(std::move(Failure)));
    return false;
  }
  beginInput(Path, Main.size());
  auto FileSystem = makeIntrusiveRefCnt<RecordFiles>();
  SourceMgr Sources(FileSystem);
  Sources.setIncludeDirs(IncludeDirs);
  Sources.AddNewSourceBuffer(
      normalize(MemoryBuffer::getMemBufferCopy(Main, Path)), SMLoc());
  if (!parse(Sources, Records))
    return false;
  // PrintError finds a record's line through the global manager.
  SrcMgr.takeSourceBuffersFrom(Sources);

  if (Path != "-")
    Files.insert(Path.str());
  for (StringRef Name : FileSystem->TimesOpened.keys())
    Files.insert(Name.str());
  return true;
}
