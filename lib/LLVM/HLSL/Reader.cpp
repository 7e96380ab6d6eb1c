// Reads a file, and lays out the buffers that it declares.

#include "Parser.h"
#include "dxilgen/Core/Support/Files.h"
#include "dxilgen/Support/Diagnostic.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::hlsl;

static Expected<Layout> layOut(const Sources &Input, const Record &Buffer) {
  auto Fail = [&](const char *Place, const Twine &Reason) {
    return diagnose(Input.locate(Place), DiagID::HLSL,
                    "in '" + Buffer.Name + "': " + Reason);
  };
  if (Buffer.Unknown)
    return Fail(Buffer.Unknown->Place, Buffer.Unknown->Reason);
  Layout Result = Buffer.Viewed ? *Buffer.Viewed
                                : Layout::buffer("__cblayout_" + Buffer.Name,
                                                 Buffer.Members);
  if (const LayoutError *E = Result.error())
    return Fail(Buffer.Viewed ? Buffer.Place
                              : Buffer.MemberPlaces[E->MemberIndex],
                E->message());
  return Result;
}

Expected<std::vector<Buffer>> hlsl::readBuffers(StringRef Path, StringRef Bytes,
                                                const ReaderOptions &Options) {
  Sources Input;
  Expected<StringRef> Text = Input.add(Path, Bytes);
  if (!Text)
    return Text.takeError();
  if (Text->trim().empty())
    return toError(
        refuseFile(FileKind::Empty, "; give the shader's HLSL source"));
  std::deque<std::string> Storage;
  std::vector<Token> Tokens = preprocess(Input, Path, *Text, Options, Storage);
  if (!Options.OnlyStruct.empty()) {
    Expected<StringRef> Name = Input.add("<--struct>", Options.OnlyStruct);
    if (!Name)
      return Name.takeError();
    Lexer Words(Input, *Name);
    while (Tokens.emplace_back(Words.next()).TokenKind != Token::End)
      ;
  }
  Parser Declarations(Input, Tokens, Options);
  std::deque<Record> Records = Declarations.parseFile();
  if (!Options.OnlyStruct.empty())
    Records = {Declarations.parseView(
        Options.Structured ? LayoutPacking::Tight : LayoutPacking::Rows)};
  if (Input.failed())
    return Input.takeError();

  constexpr unsigned MaxErrors = 20;
  unsigned ErrorCount = 0;
  Error Errors = Error::success();
  std::vector<Buffer> Result;
  for (Record &R : Records) {
    if (!Options.OnlyBuffer.empty() && R.Name != Options.OnlyBuffer)
      continue;
    Expected<Layout> Contents = layOut(Input, R);
    if (!Contents) {
      Errors = joinErrors(std::move(Errors), Contents.takeError());
      if (++ErrorCount == MaxErrors)
        break;
    } else if (&R != &Records.front() || R.Viewed || Contents->size() != 0) {
      Result.push_back({R.Name, *Contents, R.Packing});
    }
  }
  if (Errors)
    return Errors;
  return Result;
}
