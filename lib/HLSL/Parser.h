// The parser of HLSL declarations. It skips function bodies and initialisers.

#ifndef DXILGEN_LIB_HLSL_PARSER_H
#define DXILGEN_LIB_HLSL_PARSER_H

#include "Types.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringSet.h"

namespace dxilgen::hlsl {

/// The members of a struct or buffer, as far as they have been read.
struct Record {
  std::string Name;
  const char *Place = nullptr;
  std::vector<LayoutMember> Members;
  std::vector<const char *> MemberPlaces;
  llvm::StringSet<> MemberNames;
  /// The first thing about it that is not known.
  const Problem *Unknown = nullptr;
  /// The struct of a ConstantBuffer<T>, in place of members.
  std::optional<Layout> Viewed;
};

struct Scope;

struct Symbol {
  std::optional<DeclaredType> Type;
  std::optional<Constant> Value;
  /// The names inside a namespace, struct or enum.
  Scope *Inner = nullptr;
};

struct Scope {
  Scope *Parent = nullptr;
  /// "A::B::" inside those namespaces.
  std::string Prefix;
  llvm::DenseMap<llvm::StringRef, Symbol *> Symbols;
  /// Base structs and used namespaces.
  llvm::SmallVector<Scope *, 1> Imported;
  bool BeingSearched = false;
};

/// Tokens that were passed. Unlike an ArrayRef, a caller may ignore them.
struct TokenRange : llvm::ArrayRef<Token> {
  using ArrayRef::ArrayRef;
};

class Parser {
public:
  Parser(Sources &Input, llvm::ArrayRef<Token> Tokens,
         const ReaderOptions &Options)
      : Input(Input), Next(Tokens.begin()), Last(&Tokens.back()),
        Options(Options) {}

  /// $Globals, then the other buffers. A syntax error is left in the Sources.
  std::deque<Record> parseFile();

private:
  /// Where a declaration stands.
  struct Context {
    enum Kind { Global, InBuffer, InStruct } Where;
    Scope *Names;
    Record *Owner;
    unsigned Depth;
  };

  struct Specifiers {
    DeclaredType Type;
    /// The scope of a struct or enum type.
    Scope *Inner = nullptr;
    bool IsTypedef = false;
    bool IsStatic = false;
    bool IsConst = false;
    bool IsGroupShared = false;
  };

  // Tokens, names and types: HlslParseTypes.cpp.
  const Token &peek(size_t Ahead = 0) const;
  const Token &take();
  bool consume(llvm::StringRef Text);
  bool expected(const llvm::Twine &What);
  bool expect(llvm::StringRef Text);
  Token expectName();
  TokenRange skipBrackets();
  TokenRange skipUntil(llvm::ArrayRef<llvm::StringRef> Stops);
  void skipAngles();
  void skipAttributes();

  Symbol &declare(Scope &Names, llvm::StringRef Name);
  Scope &makeScope(Scope &Parent);
  Symbol *findIn(Scope &Names, const Token &Name, unsigned Depth = 0);
  Symbol *find(Scope &Names, llvm::ArrayRef<Token> Name);
  TokenRange parseQualifiedName();
  Constant evaluateIn(Scope &Names, llvm::ArrayRef<Token> Expression);
  DeclaredType unknownType(const char *Place, const llvm::Twine &Reason);

  Specifiers parseSpecifiers(Context C);
  void parseNamedType(Context C, Specifiers &S);
  DeclaredType parseTypeArguments(Context C, const Token &Name,
                                  DeclaredType Type);
  void parseStruct(Context C, Specifiers &S);
  void parseBases(Context C, Record &Struct, Scope &Inner);
  void parseEnum(Context C, Specifiers &S);
  void parseArraySizes(Context C, DeclaredType &Type);

  // Declarations: HlslParser.cpp.
  void parseBlock(Context C);
  void parseDeclaration(Context C);
  void parseNamespace(Context C);
  void parseUsing(Context C);
  void parseBuffer(Context C);
  void skipTemplate(Context C);
  void skipFunction();
  void parseDeclarator(Context C, const Specifiers &S, const Token &Name,
                       bool IsQualified);
  std::optional<uint64_t> parseAnnotations(Context C, DeclaredType &Type);
  void addVariable(Context C, const Token &Name, const DeclaredType &Type,
                   std::optional<uint64_t> Offset);

  Sources &Input;
  const Token *Next;
  const Token *Last;
  const ReaderOptions &Options;
  std::deque<Scope> Scopes;
  std::deque<Symbol> Symbols;
  std::deque<Record> Buffers;
  /// After one of these, '<' opens arguments.
  llvm::StringSet<> TemplateNames = {"vector", "matrix"};
};

} // namespace dxilgen::hlsl

#endif
