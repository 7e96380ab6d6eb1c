#include "Input.h"
#include "Support/Files.h"
#include "Support/Text.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Parser.h"

using namespace llvm;

namespace {

/// TableGen's lexer refuses a byte-order mark, and would keep carriage returns
/// in [{ }] text.
std::unique_ptr<MemoryBuffer> normalize(std::unique_ptr<MemoryBuffer> File) {
  std::string Decoded = File->getBuffer().str();
  if (Error E = dxilgen::decodeText(Decoded))
    PrintFatalError(File->getBufferIdentifier() + ": " +
                    toString(std::move(E)));
  StringRef Text = Decoded;
  if (!Text.contains('\r'))
    return MemoryBuffer::getMemBufferCopy(Text, File->getBufferIdentifier());
  std::string Clean;
  for (size_t I = 0; I != Text.size(); ++I)
    if (!Text.substr(I).starts_with("\r\n"))
      Clean += Text[I];
  return MemoryBuffer::getMemBufferCopy(Clean, File->getBufferIdentifier());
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

} // namespace

bool dxilgen::tblgen::parseRecords(StringRef Path,
                                   const std::vector<std::string> &IncludeDirs,
                                   RecordKeeper &Records,
                                   std::set<std::string> &Files) {
  std::string Main;
  if (Error Failure = readFile(Path, Main)) {
    PrintError("cannot read " + Path + ": " + toString(std::move(Failure)));
    return false;
  }
  auto FileSystem = makeIntrusiveRefCnt<RecordFiles>();
  SourceMgr Sources(FileSystem);
  Sources.setIncludeDirs(IncludeDirs);
  Sources.AddNewSourceBuffer(
      normalize(MemoryBuffer::getMemBufferCopy(Main, Path)), SMLoc());
  if (TableGenParseFile(Sources, Records) || ErrorsPrinted)
    return false;
  // PrintError finds a record's line through the global manager.
  SrcMgr.takeSourceBuffersFrom(Sources);

  if (Path != "-")
    Files.insert(Path.str());
  for (StringRef Name : FileSystem->TimesOpened.keys())
    Files.insert(Name.str());
  return true;
}
