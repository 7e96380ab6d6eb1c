// Reads and decodes HLSL files, and splits their text into tokens.

#include "Source.h"
#include "dxilgen/Core/Support/Files.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::hlsl;

static Error tooLarge() {
  return diagnose(DiagID::Limit, "a shader and its includes may have at most " +
                                     Twine(MaxInputBytes >> 20) + " MiB");
}

Expected<std::string> hlsl::readFile(StringRef Path) {
  std::string Bytes;
  if (Error E =
          toError(dxilgen::readFile(Path.str(), MaxInputBytes).moveInto(Bytes)))
    return E;
  return Bytes;
}

Expected<StringRef> Sources::add(StringRef Path, StringRef Bytes) {
  BytesRead += Bytes.size();
  if (BytesRead > MaxInputBytes)
    return tooLarge();

  std::string Decoded = Bytes.str();
  if (Error E = toError(decodeText(Decoded)))
    return E;
  Bytes = Decoded;
  // Ctrl-Z, with which DOS tools end a file.
  Bytes.consume_back("\x1A");
  if (FileKind Kind = identifyFile(Bytes); !is_contained(
          {FileKind::Empty, FileKind::HLSL, FileKind::OtherText}, Kind))
    return toError(refuseFile(Kind, "; give the shader's HLSL source"));

  File &F = Files.emplace_back();
  F.Path = Path.str();
  F.Text.reserve(Bytes.size());
  F.LineStarts.push_back(0);
  auto ConsumeNewline = [](StringRef &Text) {
    return Text.consume_front("\r\n") || Text.consume_front("\n") ||
           Text.consume_front("\r");
  };
  while (!Bytes.empty()) {
    if (ConsumeNewline(Bytes)) {
      F.Text += '\n';
      F.LineStarts.push_back(F.Text.size());
      continue;
    }
    char C = Bytes.front();
    Bytes = Bytes.drop_front();
    if (C == '\\') {
      if (StringRef After = Bytes.ltrim(" \t"); ConsumeNewline(After)) {
        Bytes = After;
        F.LineStarts.push_back(F.Text.size());
        continue;
      }
    }
    F.Text += C;
  }
  return F.Text;
}

SourceLocation Sources::locate(const char *Place) const {
  for (const File &F : Files) {
    uintptr_t Offset = uintptr_t(Place) - uintptr_t(F.Text.data());
    if (Offset > F.Text.size())
      continue;
    size_t Line = upper_bound(F.LineStarts, Offset) - F.LineStarts.begin();
    return {F.Path, unsigned(Line),
            unsigned(Offset - F.LineStarts[Line - 1] + 1)};
  }
  return {};
}

bool Sources::fail(const char *Place, const Twine &Message) {
  if (!failed()) {
    Failure = Message.str();
    FailurePlace = Place;
  }
  return false;
}

Error Sources::takeError() const {
  return failed() ? diagnose(locate(FailurePlace), DiagID::HLSL, Failure)
                  : Error::success();
}

bool Sources::spend(const char *Place, size_t Steps) {
  StepsTaken += Steps;
  if (StepsTaken > MaxSteps)
    return fail(Place, "the shader is too large: reading and expanding it "
                       "takes more than " +
                           Twine(MaxSteps) + " steps");
  return !failed();
}

bool Sources::checkDepth(const char *Place, unsigned Depth, const char *What) {
  if (Depth > MaxNesting)
    return fail(Place,
                What + (" nest more than " + Twine(MaxNesting)) + " deep");
  return !failed();
}

const Problem *Sources::makeProblem(const char *Place, const Twine &Reason) {
  Problems.push_back({Place, Reason.str()});
  spend(Place, Problems.back().Reason.size() / 16);
  return &Problems.back();
}

std::string Token::describe() const {
  if (TokenKind == End)
    return "the end of the file";
  if (TokenKind == String)
    return "a string";
  if (!isPrint(Text.front()))
    return "the byte 0x" + toHex(Text.take_front()) +
           ", which is not printable ASCII";
  return ("'" + Text + "'").str();
}

static bool isNameCharacter(char C) {
  return isAlnum(C) || C == '_' || C == '$';
}

/// An unclosed quote ends with its line, as in the prose of an #if 0 block.
static size_t measureString(StringRef Text) {
  size_t Size = 1;
  while (Size < Text.size() && Text[Size] != '\n') {
    char C = Text[Size++];
    if (C == Text[0])
      break;
    if (C == '\\' && Size < Text.size() && Text[Size] != '\n')
      ++Size;
  }
  return Size;
}

static size_t measureNumber(StringRef Text) {
  size_t Size = 1;
  while (Size < Text.size() &&
         (isNameCharacter(Text[Size]) || Text[Size] == '.' ||
          ((Text[Size] == '+' || Text[Size] == '-') &&
           toLower(Text[Size - 1]) == 'e')))
    ++Size;
  return Size;
}

/// ">>" stays two tokens, because it may close two argument lists.
static size_t measureSymbol(StringRef Text) {
  for (StringRef Symbol : {"...", "::", "##", "<<",
                           "<=", ">=", "==", "!=", "&&", "||", "++", "--"})
    if (Text.starts_with(Symbol))
      return Symbol.size();
  return 1;
}

void Lexer::skipSpace(Token &T) {
  for (; !Rest.empty(); T.FollowsSpace = true) {
    if (isSpace(Rest.front())) {
      T.StartsLine |= Rest.front() == '\n';
      Rest = Rest.drop_front();
    } else if (Rest.starts_with("//")) {
      Rest = Rest.substr(Rest.find('\n'));
    } else if (Rest.starts_with("/*")) {
      size_t Close = Rest.find("*/", 2);
      if (Close == StringRef::npos)
        Input.fail(Rest.data(), "this comment has no closing '*/'");
      Rest = Rest.substr(Close).substr(2);
    } else {
      return;
    }
  }
}

Token Lexer::next() {
  Token T;
  T.StartsLine = std::exchange(AtStart, false);
  skipSpace(T);
  T.Place = Rest.data();
  if (Rest.empty() || !Input.spend(T.Place)) {
    T.StartsLine = true;
    return T;
  }

  size_t Size;
  char First = Rest.front();
  if (isDigit(First) || (First == '.' && Rest.size() > 1 && isDigit(Rest[1]))) {
    T.TokenKind = Token::Number;
    Size = measureNumber(Rest);
  } else if (isNameCharacter(First)) {
    T.TokenKind = Token::Name;
    Size = Rest.take_while(isNameCharacter).size();
  } else if (First == '"' || First == '\'') {
    T.TokenKind = Token::String;
    Size = measureString(Rest);
  } else {
    T.TokenKind = Token::Symbol;
    Size = measureSymbol(Rest);
  }
  if (T.TokenKind != Token::String && Size > MaxTokenLength)
    Input.fail(T.Place, "a name or number may have at most " +
                            Twine(MaxTokenLength) + " characters");
  // A long string is cut short, since a macro can repeat it many times.
  T.Text = Rest.take_front(std::min(Size, MaxTokenLength));
  Rest = Rest.drop_front(Size);
  return T;
}
