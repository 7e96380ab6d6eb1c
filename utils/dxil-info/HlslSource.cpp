// Reads and decodes HLSL files, and splits their text into tokens.

#include "HlslSource.h"
#include "Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::hlsl;

static Error tooLarge() {
  return createStringError("a shader and its includes may have at most " +
                           Twine(MaxInputBytes >> 20) + " MiB");
}

Expected<std::string> hlsl::readFile(StringRef Path) {
  std::string Bytes;
  if (Error E = dxilgen::readFile(Path, Bytes, MaxInputBytes))
    return E;
  return Bytes;
}

/// What \p Text seems to be, if it is not HLSL.
static const char *guessOtherKind(StringRef Text) {
  if (Text.contains('\0')) {
    if (Text.starts_with("DXBC"))
      return "a compiled shader container";
    if (Text.starts_with("\x03\x02\x23\x07"))
      return "a SPIR-V module";
    if (Text.starts_with("BC\xC0\xDE") || Text.starts_with("\xDE\xC0\x17\x0B"))
      return "LLVM bitcode";
    return "a binary file, or UTF-16 without a byte-order mark";
  }
  Text = Text.ltrim();
  if (Text.starts_with("#version"))
    return "GLSL";
  if (Text.starts_with("{") || Text.starts_with("[{"))
    return "JSON";
  // A disassembly opens with any number of comments.
  while (Text.starts_with(";") && !Text.starts_with("; ModuleID"))
    Text = Text.split('\n').second.ltrim();
  for (StringRef Start : {"; ModuleID", "source_filename =", "target triple",
                          "target datalayout", "define ", "declare ", "%", "@"})
    if (Text.starts_with(Start))
      return "LLVM IR";
  return nullptr;
}

Expected<StringRef> Sources::add(StringRef Path, StringRef Bytes) {
  BytesRead += Bytes.size();
  if (BytesRead > MaxInputBytes)
    return tooLarge();

  std::string Decoded;
  ArrayRef<char> Raw(Bytes.data(), Bytes.size());
  bool IsUTF32 = Bytes.starts_with(StringRef("\xFF\xFE\0\0", 4)) ||
                 Bytes.starts_with(StringRef("\0\0\xFE\xFF", 4));
  if (IsUTF32 || hasUTF16ByteOrderMark(Raw)) {
    // The converters need their input aligned.
    std::vector<char> Aligned(Raw.begin(), Raw.end());
    if (!(IsUTF32 ? convertUTF32ToUTF8String(Aligned, Decoded)
                  : convertUTF16ToUTF8String(Aligned, Decoded)))
      return createStringError("the file has the byte-order mark of UTF-" +
                               Twine(IsUTF32 ? 32 : 16) +
                               " but is not valid in it; save it as UTF-8");
    Bytes = Decoded;
  }
  Bytes.consume_front("\xEF\xBB\xBF");
  // Ctrl-Z, with which DOS tools end a file.
  Bytes.consume_back("\x1A");
  if (const char *Kind = guessOtherKind(Bytes))
    return createStringError("this seems to be " + Twine(Kind) +
                             "; give the shader's HLSL source");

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

std::string Sources::locate(const char *Place, const Twine &Message) const {
  for (const File &F : Files) {
    uintptr_t Offset = uintptr_t(Place) - uintptr_t(F.Text.data());
    if (Offset > F.Text.size())
      continue;
    size_t Line = upper_bound(F.LineStarts, Offset) - F.LineStarts.begin();
    return (F.Path + ":" + Twine(Line) + ":" +
            Twine(Offset - F.LineStarts[Line - 1] + 1) + ": " + Message)
        .str();
  }
  return Message.str();
}

bool Sources::fail(const char *Place, const Twine &Message) {
  if (!failed())
    Failure = locate(Place, Message);
  return false;
}

Error Sources::takeError() const {
  return failed() ? createStringError(Twine(Failure)) : Error::success();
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
