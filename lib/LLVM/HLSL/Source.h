// HLSL text as tokens, with the places, limits and first error of one reading.

#ifndef DXILGEN_LIB_HLSL_SOURCE_H
#define DXILGEN_LIB_HLSL_SOURCE_H

#include "HLSL/Interface/Reader.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <deque>

namespace dxilgen::hlsl {

inline constexpr size_t MaxInputBytes = 16 << 20;
inline constexpr size_t MaxTokenLength = 1024;
/// Tokens read or copied, and names searched. It bounds time and memory.
inline constexpr size_t MaxSteps = 4 << 20;
/// For includes, macro arguments, expressions and declarations.
inline constexpr unsigned MaxNesting = 128;

struct Token {
  enum Kind : uint8_t { End, Name, Number, String, Symbol, EndOfMacro };

  llvm::StringRef Text;
  /// A place in a file's text. A macro's tokens have the place of its use.
  const char *Place = nullptr;
  Kind TokenKind = End;
  bool StartsLine = false;
  bool FollowsSpace = false;
  /// It names a macro inside that macro's own expansion.
  bool NeverExpand = false;
  /// What #pragma pack_matrix says here.
  std::optional<MatrixOrder> Packing;

  bool is(llvm::StringRef Spelling) const { return Text == Spelling; }
  bool isName() const { return TokenKind == Name; }
  /// How a message names it.
  std::string describe() const;
};

/// Something that cannot be worked out. It is an error only if a buffer's
/// layout depends on it.
struct Problem {
  const char *Place;
  std::string Reason;
};

class Sources {
public:
  /// Decodes a file, and returns its text with continued lines joined.
  llvm::Expected<llvm::StringRef> add(llvm::StringRef Path,
                                      llvm::StringRef Bytes);

  SourceLocation locate(const char *Place) const;

  /// Keeps the first error. Returns false.
  bool fail(const char *Place, const llvm::Twine &Message);
  bool failed() const { return !Failure.empty(); }
  llvm::Error takeError() const;

  /// Counts work against MaxSteps. Returns false once anything has failed.
  bool spend(const char *Place, size_t Steps = 1);
  /// Returns false, with an error, if \p Depth is beyond MaxNesting.
  bool checkDepth(const char *Place, unsigned Depth, const char *What);

  const Problem *makeProblem(const char *Place, const llvm::Twine &Reason);

private:
  struct File {
    std::string Path;
    std::string Text;
    std::vector<uint32_t> LineStarts;
  };
  std::deque<File> Files;
  std::deque<Problem> Problems;
  size_t BytesRead = 0;
  size_t StepsTaken = 0;
  std::string Failure;
  const char *FailurePlace = nullptr;
};

class Lexer {
public:
  Lexer(Sources &Input, llvm::StringRef Text) : Input(Input), Rest(Text) {}

  /// Returns End at the end of the text, and after any error.
  Token next();

private:
  void skipSpace(Token &T);

  Sources &Input;
  llvm::StringRef Rest;
  bool AtStart = true;
};

/// The tokens of \p Text after preprocessing. The last one is End. Their text
/// lives in \p Input and \p Storage.
std::vector<Token> preprocess(Sources &Input, llvm::StringRef Path,
                              llvm::StringRef Text,
                              const ReaderOptions &Options,
                              std::deque<std::string> &Storage);

/// An integer constant, or the reason why it is not known.
struct Constant {
  int64_t Value = 0;
  bool IsUnsigned = false;
  const Problem *Unknown = nullptr;
};

/// #if computes with 64 bits, HLSL with 32.
enum class Arithmetic { Preprocessor, Shader };

/// Evaluates all of \p Tokens, which are at \p Place. \p LookUp gets the tokens
/// of a name, which may be qualified, or of sizeof and its operand.
Constant evaluate(Sources &Input, llvm::ArrayRef<Token> Tokens,
                  const char *Place, Arithmetic Kind,
                  llvm::function_ref<Constant(llvm::ArrayRef<Token>)> LookUp);

} // namespace dxilgen::hlsl

#endif
