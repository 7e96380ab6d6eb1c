// An `include` that is not replaced stays in the text. If it counts, and is not
// under a false #ifdef, the lexer then reports it.

#include "Sources.h"
#include "Errors.h"
#include "dxilgen/Core/Support/Files.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::tblgen;

static bool isWordPart(char C) { return isAlnum(C) || C == '_' || C == '$'; }

/// Takes a comment, a string, a word or else one character from \p Rest.
static StringRef takeToken(StringRef &Rest) {
  StringRef Start = Rest;
  if (Rest.starts_with("//")) {
    Rest = Rest.substr(Rest.find('\n'));
  } else if (Rest.consume_front("/*")) {
    for (unsigned Depth = 1; Depth && !Rest.empty();)
      if (Rest.consume_front("*/"))
        --Depth;
      else if (Rest.consume_front("/*"))
        ++Depth;
      else
        Rest = Rest.drop_front();
  } else if (Rest.consume_front("[{")) {
    Rest = Rest.substr(Rest.find("}]"));
  } else if (Rest.consume_front("\"")) {
    while (!Rest.empty() && Rest[0] != '\n' && !Rest.consume_front("\""))
      Rest = Rest.substr(Rest[0] == '\\' ? 2 : 1);
  } else {
    Rest =
        isWordPart(Rest[0]) ? Rest.drop_while(isWordPart) : Rest.drop_front();
  }
  return Start.drop_back(Rest.size());
}

/// Takes the string that follows `include`; nothing if there is none.
static std::optional<std::string> takeName(StringRef &Rest) {
  while (!Rest.empty() &&
         (isSpace(Rest[0]) || Rest.starts_with("/*") || Rest.starts_with("//")))
    takeToken(Rest);
  StringRef Quoted = Rest.empty() ? Rest : takeToken(Rest);
  if (!Quoted.consume_front("\"") || !Quoted.consume_back("\""))
    return std::nullopt;
  std::string Name;
  for (size_t I = 0; I < Quoted.size(); ++I) {
    bool IsEscape = Quoted[I] == '\\' && I + 1 < Quoted.size();
    char C = Quoted[I += IsEscape];
    Name += IsEscape && C == 't' ? '\t' : IsEscape && C == 'n' ? '\n' : C;
  }
  return Name;
}

void JoinedSources::append(StringRef Original) {
  Origins[Text.size()] = Original;
  Text += Original;
  // A directive needs a line of its own.
  Text += '\n';
}

Error JoinedSources::add(StringRef Path, std::string Bytes, SMLoc From) {
  if (Error E = toError(decodeText(Bytes)))
    return createFileError(Path, std::move(E));
  if (StringRef(Bytes).contains('\r'))
    Bytes = llvm::join(split(Bytes, "\r\n"), "\n");
  unsigned ID = Originals.AddNewSourceBuffer(
      MemoryBuffer::getMemBufferCopy(Bytes, makePrintable(Path)), From);
  StringRef Pending = Originals.getMemoryBuffer(ID)->getBuffer();
  // Most files include nothing.
  for (StringRef Rest = Pending.contains("include") ? Pending : "";
       !Rest.empty();) {
    StringRef Word = takeToken(Rest);
    std::optional<std::string> Name =
        Word == "include" ? takeName(Rest) : std::nullopt;
    if (!Name)
      continue;
    append(Pending.take_front(Word.data() - Pending.data()));
    Expected<bool> Found = include(*Name, SMLoc::getFromPointer(Rest.data()));
    if (!Found)
      return Found.takeError();
    Pending =
        Pending.drop_front((*Found ? Rest : Word).data() - Pending.data());
  }
  append(Pending);
  return Error::success();
}

Expected<bool> JoinedSources::include(const std::string &Name, SMLoc From) {
  std::string Path;
  auto File = Originals.OpenIncludeFile(Name, Path);
  if (!File)
    return false;
  constexpr unsigned MaxInclusions = 100000;
  if (++NumInclusions > MaxInclusions || Text.size() > MaxFileSize)
    return createFileError(
        Path, createStringError("the records include too many files"));
  // A file with a guard may be in a cycle, but its second copy is skipped
  // whole.
  if (Open[Path] == 2) {
    append(StringRef(From.getPointer(), 0));
    Text += "assert false, \"this file includes itself\";\n";
    return true;
  }
  ++Open[Path];
  Included.insert(Path);
  Error Failure = add(Path, (*File)->getBuffer().str(), From);
  --Open[Path];
  if (Failure)
    return Failure;
  return true;
}

Error JoinedSources::join(StringRef Path, std::string Bytes) {
  return add(Path, std::move(Bytes), SMLoc());
}

void JoinedSources::print(const SMDiagnostic &Message) const {
  const char *At = Message.getLoc().getPointer();
  if (!At)
    return Message.print(nullptr, errs());
  size_t Offset = At - Text.data();
  auto [Start, Original] = *std::prev(Origins.upper_bound(Offset));
  Originals.PrintMessage(
      SMLoc::getFromPointer(Original.substr(Offset - Start).data()),
      Message.getKind(), Message.getMessage());
}

void JoinedSources::install(SourceMgr &To) {
  To.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Text), SMLoc());
  To.setDiagHandler(
      [](const SMDiagnostic &Message, void *Self) {
        static_cast<const JoinedSources *>(Self)->print(Message);
      },
      this);
}
