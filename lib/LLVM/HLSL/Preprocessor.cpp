// The C preprocessor, as far as it can change a constant buffer's layout.

#include "Includes.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include <set>

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::hlsl;

using Tokens = std::vector<Token>;

static constexpr StringLiteral Predefined = R"(
#define __hlsl_dx_compiler 1
#define __HLSL_VERSION 2021
#define __SHADER_STAGE_PIXEL 0
#define __SHADER_STAGE_VERTEX 1
#define __SHADER_STAGE_GEOMETRY 2
#define __SHADER_STAGE_HULL 3
#define __SHADER_STAGE_DOMAIN 4
#define __SHADER_STAGE_COMPUTE 5
#define __SHADER_STAGE_LIBRARY 6
#define __SHADER_STAGE_MESH 13
#define __SHADER_STAGE_AMPLIFICATION 14
)";

/// DXC defines these, but the file alone does not give their values.
static bool isSetByCompiler(StringRef Name) {
  return Name.starts_with("__SHADER_TARGET_") ||
         Name.starts_with("__DXC_VERSION_") || Name.starts_with("__has_") ||
         is_contained({"__LINE__", "__COUNTER__", "__FILE__"}, Name);
}

namespace {

struct Macro {
  bool TakesArguments = false;
  bool IsVariadic = false;
  bool BeingExpanded = false;
  StringMap<unsigned> Parameters;
  Tokens Body;
};

struct Conditional {
  const char *Place;
  bool Active;
  /// No later branch may be taken.
  bool Decided;
  bool SawElse = false;
};

class Preprocessor {
public:
  Preprocessor(Sources &Input, const ReaderOptions &Options,
               std::deque<std::string> &Storage)
      : Input(Input), Options(Options), Storage(Storage),
        Finder(Input, Options) {}

  void readFile(StringRef Path, StringRef Text, unsigned Depth);

  Tokens Output;

private:
  bool handleConditional(const Token &Name, ArrayRef<Token> Line,
                         std::vector<Conditional> &Open);
  bool isTrue(const Token &Name, ArrayRef<Token> Line);
  bool isDefined(StringRef Name) const {
    return Macros.contains(Name) || isSetByCompiler(Name);
  }
  void handleDirective(const Token &Name, ArrayRef<Token> Line, unsigned Depth);
  void define(const Token &Directive, ArrayRef<Token> Line);
  void handlePragma(ArrayRef<Token> Line);
  void include(const char *Place, ArrayRef<Token> Line, unsigned Depth);

  std::string readIncludedName(ArrayRef<Token> Line);
  Tokens answerHasInclude(ArrayRef<Token> Line);
  void runPragmaOperator(const Token &Use, Tokens &Stack);
  StringRef quote(const Token &Use, ArrayRef<Token> Argument);

  void expand(Tokens Text, Tokens &Result, unsigned Depth);
  bool endMacros(Tokens &Stack);
  bool readArguments(const Token &Use, const Macro &M, Tokens &Stack,
                     std::vector<Tokens> &Arguments);
  Tokens substitute(const Token &Use, const Macro &M,
                    ArrayRef<Tokens> Arguments, unsigned Depth);
  void paste(const Token &Use, Token &Left, const Token &Right);

  Sources &Input;
  const ReaderOptions &Options;
  std::deque<std::string> &Storage;
  IncludeFinder Finder;
  /// The files being read, the innermost last.
  SmallVector<StringRef> Paths;
  StringMap<Macro> Macros;
  std::set<sys::fs::UniqueID> IncludedOnce;
  std::optional<MatrixOrder> Packing;
};

} // namespace

void Preprocessor::readFile(StringRef Path, StringRef Text, unsigned Depth) {
  Paths.push_back(Path);
  Lexer Lex(Input, Text);
  std::vector<Conditional> Open;
  auto IsActive = [&] { return Open.empty() || Open.back().Active; };
  Token T = Lex.next();
  while (T.TokenKind != Token::End) {
    Tokens Run;
    if (!T.StartsLine || !T.is("#")) {
      for (; T.TokenKind != Token::End && !(T.StartsLine && T.is("#"));
           T = Lex.next())
        if (IsActive())
          Run.push_back(T);
      expand(std::move(Run), Output, 0);
      continue;
    }
    for (T = Lex.next(); !T.StartsLine; T = Lex.next())
      Run.push_back(T);
    if (Run.empty())
      continue;
    ArrayRef<Token> Line = ArrayRef(Run).drop_front();
    if (!handleConditional(Run[0], Line, Open) && IsActive())
      handleDirective(Run[0], Line, Depth);
  }
  if (!Open.empty())
    Input.fail(Open.back().Place, "this #if has no #endif");
  Paths.pop_back();
}

bool Preprocessor::handleConditional(const Token &Name, ArrayRef<Token> Line,
                                     std::vector<Conditional> &Open) {
  if (Name.is("if") || Name.is("ifdef") || Name.is("ifndef")) {
    bool Skipped = !Open.empty() && !Open.back().Active;
    bool Taken = !Skipped && isTrue(Name, Line);
    Open.push_back({Name.Place, Taken, Skipped || Taken});
    return true;
  }
  if (!Name.is("elif") && !Name.is("else") && !Name.is("endif"))
    return false;
  if (Open.empty() || (Open.back().SawElse && !Name.is("endif"))) {
    Input.fail(Name.Place, "this #" + Name.Text + " has no #if");
  } else if (Name.is("endif")) {
    Open.pop_back();
  } else {
    Conditional &C = Open.back();
    C.SawElse = Name.is("else");
    C.Active = !C.Decided && (C.SawElse || isTrue(Name, Line));
    C.Decided |= C.Active;
  }
  return true;
}

bool Preprocessor::isTrue(const Token &Name, ArrayRef<Token> Line) {
  if (Name.Text.ends_with("def")) {
    if (Line.empty() || !Line[0].isName())
      return Input.fail(Name.Place, "#" + Name.Text + " needs a macro's name");
    return isDefined(Line[0].Text) == Name.is("ifdef");
  }

  Tokens Text, Expanded;
  while (!Line.empty()) {
    Token T = Line.consume_front();
    if (T.is("defined")) {
      bool Bracketed = Line.size() > 2 && Line[0].is("(") && Line[2].is(")");
      if (Line.empty() || !Line[Bracketed].isName())
        return Input.fail(T.Place, "'defined' needs a macro's name");
      T.TokenKind = Token::Number;
      T.Text = isDefined(Line[Bracketed].Text) ? "1" : "0";
      Line = Line.drop_front(Bracketed ? 3 : 1);
    }
    Text.push_back(T);
  }
  // Before, to keep macros out of <FILE>, and after, for macros that ask.
  expand(answerHasInclude(Text), Expanded, 0);
  Constant Result = evaluate(
      Input, answerHasInclude(Expanded), Name.Place, Arithmetic::Preprocessor,
      [&](ArrayRef<Token> Unknown) {
        const Token &T = Unknown.front();
        if (!isSetByCompiler(T.Text))
          return Constant();
        return Constant{
            0, false,
            Input.makeProblem(T.Place, "the compiler sets " + T.describe() +
                                           "; give its value with -D")};
      });
  if (Result.Unknown)
    return Input.fail(Result.Unknown->Place,
                      "in #" + Name.Text + ": " + Result.Unknown->Reason);
  return Result.Value != 0;
}

void Preprocessor::handleDirective(const Token &Name, ArrayRef<Token> Line,
                                   unsigned Depth) {
  if (Name.is("define")) {
    define(Name, Line);
  } else if (Name.is("undef")) {
    if (!Line.empty())
      Macros.erase(Line[0].Text);
  } else if (Name.is("include")) {
    include(Name.Place, Line, Depth + 1);
  } else if (Name.is("pragma")) {
    handlePragma(Line);
  } else if (Name.is("error")) {
    Input.fail(Name.Place, "the shader reaches this #error; it may need a "
                           "macro to be set with -D");
  } else if (!Name.is("line") && !Name.is("warning") &&
             Name.TokenKind != Token::Number) {
    Input.fail(Name.Place, Name.describe() + " is not a known directive");
  }
}

void Preprocessor::define(const Token &Directive, ArrayRef<Token> Line) {
  if (Line.empty() || !Line[0].isName()) {
    Input.fail(Directive.Place, "a macro needs a name");
    return;
  }
  const Token &Name = Line.consume_front();
  Macro M;
  if (!Line.empty() && Line[0].is("(") && !Line[0].FollowsSpace) {
    M.TakesArguments = true;
    Line = Line.drop_front();
    bool Closed = !Line.empty() && Line[0].is(")");
    Line = Line.drop_front(Closed);
    while (!Closed) {
      M.IsVariadic = !Line.empty() && Line[0].is("...");
      Closed = Line.size() > 1 && Line[1].is(")");
      unsigned Index = M.Parameters.size();
      if (Line.size() < 2 || !(Line[0].isName() || M.IsVariadic) ||
          !(Closed || (Line[1].is(",") && !M.IsVariadic)) ||
          !M.Parameters
               .try_emplace(M.IsVariadic ? "__VA_ARGS__" : Line[0].Text, Index)
               .second) {
        Input.fail(Name.Place,
                   "the parameters of " + Name.describe() + " are malformed");
        return;
      }
      Line = Line.drop_front(2);
    }
  }
  M.Body = Line.vec();
  Macros[Name.Text] = std::move(M);
}

void Preprocessor::handlePragma(ArrayRef<Token> Line) {
  if (Line.empty())
    return;
  if (Line[0].is("once")) {
    if (sys::fs::UniqueID ID;
        Options.AllowIncludes && !sys::fs::getUniqueID(Paths.back(), ID))
      IncludedOnce.insert(ID);
  } else if (Line[0].is("pack_matrix")) {
    Tokens Words;
    expand(Line.drop_front().vec(), Words, 0);
    if (Words.size() < 3 || !Words[0].is("(") || !Words[2].is(")") ||
        !(Words[1].is("row_major") || Words[1].is("column_major")))
      Input.fail(Line[0].Place, "#pragma pack_matrix takes (row_major) or "
                                "(column_major)");
    else
      Packing = Words[1].is("row_major") ? MatrixOrder::RowMajor
                                         : MatrixOrder::ColumnMajor;
  } else if (Line[0].is("push_macro") || Line[0].is("pop_macro")) {
    Input.fail(Line[0].Place, "#pragma " + Line[0].Text + " is not supported");
  }
}

/// Carries out _Pragma("..."), whose operand is on top of \p Stack.
void Preprocessor::runPragmaOperator(const Token &Use, Tokens &Stack) {
  Tokens Operand;
  while (Operand.size() != 3 && endMacros(Stack)) {
    Operand.push_back(Stack.back());
    Stack.pop_back();
  }
  if (Operand.size() != 3 || !Operand[0].is("(") || !Operand[2].is(")") ||
      Operand[1].TokenKind != Token::String) {
    Input.fail(Use.Place, "_Pragma takes one string in brackets");
    return;
  }
  Tokens Line;
  Lexer Words(Input, Operand[1].Text.trim('"'));
  for (Token T = Words.next(); T.TokenKind != Token::End; T = Words.next())
    Line.emplace_back(T).Place = Use.Place;
  handlePragma(Line);
}

std::string Preprocessor::readIncludedName(ArrayRef<Token> Line) {
  if (std::string Name = readFileName(Line); !Name.empty())
    return Name;
  Tokens Expanded;
  expand(Line.vec(), Expanded, 0);
  return readFileName(Expanded);
}

Tokens Preprocessor::answerHasInclude(ArrayRef<Token> Line) {
  Tokens Result;
  while (!Line.empty() && !Input.failed()) {
    Token &T = Result.emplace_back(Line.consume_front());
    if (!T.is("__has_include") || Macros.contains(T.Text))
      continue;
    ArrayRef<Token> Operand =
        Line.take_until([](const Token &Each) { return Each.is(")"); });
    std::string Name = Operand.size() < Line.size() && Line[0].is("(")
                           ? readIncludedName(Operand.drop_front())
                           : "";
    if (Name.empty()) {
      Input.fail(T.Place, "__has_include needs (\"FILE\") or (<FILE>)");
      break;
    }
    Line = Line.drop_front(Operand.size() + 1);
    T.TokenKind = Token::Number;
    T.Text = Finder.find(Name, Paths, T.Place).empty() ? "0" : "1";
  }
  return Result;
}

void Preprocessor::include(const char *Place, ArrayRef<Token> Line,
                           unsigned Depth) {
  // Opening a file costs as much as reading many tokens.
  if (!Input.checkDepth(Place, Depth, "#include files") ||
      !Input.spend(Place, 256))
    return;
  std::string Name = readIncludedName(Line);
  if (Name.empty()) {
    Input.fail(Place, "#include needs \"FILE\" or <FILE>");
    return;
  }
  std::string Path = Finder.find(Name, Paths, Place);
  sys::fs::UniqueID ID;
  if (Path.empty() || sys::fs::getUniqueID(Path, ID)) {
    Input.fail(Place, "cannot find the included file '" + Name +
                          "'; name its folder with -I");
    return;
  }
  if (IncludedOnce.count(ID))
    return;
  Expected<std::string> Bytes = hlsl::readFile(Path);
  Expected<StringRef> Text =
      Bytes ? Input.add(Path, *Bytes) : Bytes.takeError();
  if (Text)
    readFile(Path, *Text, Depth);
  else
    Input.fail(Place,
               "cannot include '" + Path + "': " + toString(Text.takeError()));
}

/// Pops the ends of expansions. Returns whether a token remains.
bool Preprocessor::endMacros(Tokens &Stack) {
  for (; !Stack.empty() && Stack.back().TokenKind == Token::EndOfMacro;
       Stack.pop_back())
    Macros[Stack.back().Text].BeingExpanded = false;
  return !Stack.empty() && !Input.failed();
}

void Preprocessor::expand(Tokens Text, Tokens &Result, unsigned Depth) {
  // An expansion is pushed back, to be scanned again with what follows it.
  Tokens &Stack = Text;
  std::reverse(Stack.begin(), Stack.end());
  while (endMacros(Stack)) {
    Token T = Stack.back();
    Stack.pop_back();
    if (&Result == &Output && T.is("_Pragma")) {
      runPragmaOperator(T, Stack);
      continue;
    }
    auto Found = T.isName() ? Macros.find(T.Text) : Macros.end();
    Macro *M = Found == Macros.end() ? nullptr : &Found->second;
    T.NeverExpand |= M && M->BeingExpanded;
    if (!M || T.NeverExpand ||
        (M->TakesArguments && !(endMacros(Stack) && Stack.back().is("(")))) {
      T.Packing = Packing;
      Result.push_back(T);
      continue;
    }

    std::vector<Tokens> Arguments;
    if (!Input.checkDepth(T.Place, Depth, "macro arguments") ||
        (M->TakesArguments && !readArguments(T, *M, Stack, Arguments)))
      return;
    Tokens Body = substitute(T, *M, Arguments, Depth);
    M->BeingExpanded = true;
    T.TokenKind = Token::EndOfMacro;
    Stack.push_back(T);
    Stack.insert(Stack.end(), Body.rbegin(), Body.rend());
  }
}

bool Preprocessor::readArguments(const Token &Use, const Macro &M,
                                 Tokens &Stack,
                                 std::vector<Tokens> &Arguments) {
  Stack.pop_back();
  Arguments.emplace_back();
  for (size_t Open = 1;;) {
    if (!endMacros(Stack) || !Input.spend(Use.Place))
      return Input.fail(Use.Place, "the arguments of " + Use.describe() +
                                       " have no ')' before the next directive "
                                       "or the end of the file");
    Token T = Stack.back();
    Stack.pop_back();
    Open += T.is("(");
    if (T.is(")") && --Open == 0)
      break;
    if (T.is(",") && Open == 1 &&
        !(M.IsVariadic && Arguments.size() == M.Parameters.size()))
      Arguments.emplace_back();
    else
      Arguments.back().push_back(T);
  }
  if (M.Parameters.empty() && Arguments.size() == 1 && Arguments[0].empty())
    Arguments.clear();
  if (M.IsVariadic && Arguments.size() + 1 == M.Parameters.size())
    Arguments.emplace_back();
  if (Arguments.size() != M.Parameters.size())
    return Input.fail(Use.Place,
                      Use.describe() + " takes " + Twine(M.Parameters.size()) +
                          " arguments, not " + Twine(Arguments.size()));
  return true;
}

/// Only a pragma or a file name is ever read back, so nothing is escaped.
StringRef Preprocessor::quote(const Token &Use, ArrayRef<Token> Argument) {
  std::string &Text = Storage.emplace_back("\"");
  for (const Token &T : Argument)
    if (Text.size() <= MaxTokenLength &&
        Input.spend(Use.Place, 1 + T.Text.size() / 8))
      Text +=
          (T.FollowsSpace && &T != Argument.begin() ? " " : "") + T.Text.str();
  return Text += '"';
}

Tokens Preprocessor::substitute(const Token &Use, const Macro &M,
                                ArrayRef<Tokens> Arguments, unsigned Depth) {
  Tokens Result;
  bool LeftIsEmpty = true;
  for (size_t I = 0, E = M.Body.size(); I != E && Input.spend(Use.Place); ++I) {
    Token T = M.Body[I];
    T.Place = Use.Place;
    if (T.is("##"))
      continue;
    bool JoinsLeft = I != 0 && M.Body[I - 1].is("##");
    if (T.is("#") && M.TakesArguments && I + 1 != E) {
      auto It = M.Parameters.find(M.Body[++I].Text);
      T.TokenKind = Token::String;
      T.Text = quote(Use, It == M.Parameters.end()
                              ? ArrayRef<Token>()
                              : ArrayRef(Arguments[It->second]));
    }
    bool JoinsRight = I + 1 != E && M.Body[I + 1].is("##");

    ArrayRef<Token> Piece = T;
    Tokens Expanded;
    if (auto It = M.Parameters.find(T.Text); It != M.Parameters.end()) {
      Piece = Arguments[It->second];
      if (!Input.spend(Use.Place, Piece.size()))
        break;
      if (!JoinsLeft && !JoinsRight) {
        expand(Piece.vec(), Expanded, Depth + 1);
        Piece = Expanded;
        Input.spend(Use.Place, Piece.size());
      }
    }
    bool IsEmpty = Piece.empty();
    if (JoinsLeft && !LeftIsEmpty && T.is("__VA_ARGS__") &&
        Result.back().is(",")) {
      // GNU's ", ## __VA_ARGS__" drops the comma before no arguments.
      Result.resize(Result.size() - IsEmpty);
      LeftIsEmpty = true;
    } else if (JoinsLeft && !LeftIsEmpty && !IsEmpty) {
      paste(Use, Result.back(), Piece.consume_front());
    }
    LeftIsEmpty = IsEmpty && (LeftIsEmpty || !JoinsLeft);
    append_range(Result, Piece);
  }
  return Result;
}

void Preprocessor::paste(const Token &Use, Token &Left, const Token &Right) {
  size_t Size = Left.Text.size() + Right.Text.size();
  if (!Input.spend(Use.Place, 1 + Size / 8))
    return;
  StringRef Text = Storage.emplace_back((Left.Text + Right.Text).str());
  Token Joined;
  if (Size <= MaxTokenLength && !Text.starts_with("/*"))
    Joined = Lexer(Input, Text).next();
  // Operators that the lexer leaves in pieces, such as +=, stay symbols.
  if (Joined.Text != Text && Size <= 3 && Left.TokenKind == Token::Symbol &&
      Right.TokenKind == Token::Symbol)
    Joined.TokenKind = Token::Symbol;
  else if (Joined.Text != Text)
    Input.fail(Use.Place, "'##' in " + Use.describe() + " cannot join " +
                              Left.describe() + " and " + Right.describe());
  Left.Text = Text;
  Left.TokenKind = Joined.TokenKind;
  Left.NeverExpand = false;
}

Tokens hlsl::preprocess(Sources &Input, StringRef Path, StringRef Text,
                        const ReaderOptions &Options,
                        std::deque<std::string> &Storage) {
  Preprocessor P(Input, Options, Storage);
  P.readFile("", Predefined, 0);
  if (Options.Native16Bit)
    P.readFile("", "#define __HLSL_ENABLE_16_BIT 1", 0);
  for (StringRef Define : Options.Defines) {
    auto [Name, Value] = Define.split('=');
    Expected<StringRef> Line = Input.add(
        "<-D>",
        ("#define " + Name + " " + (Define.contains('=') ? Value : "1")).str());
    if (Line)
      P.readFile("", *Line, 0);
    else
      Input.fail(nullptr, toString(Line.takeError()));
  }
  P.readFile(Path, Text, 0);
  P.Output.emplace_back().Place = Text.end();
  return std::move(P.Output);
}
