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
  /// In rows and, for a struct, in the two other forms of a DeclaredType.
  std::vector<LayoutMember> Members, TightMembers, MeasuredMembers;
  std::vector<const char *> MemberPlaces;
  llvm::StringSet<> MemberNames;
  /// The first thing about it that is not known.
  const Problem *Unknown = nullptr;
  /// The struct of a ConstantBuffer<T> or the like, in place of members.
  std::optional<Layout> Viewed;
  LayoutPacking Packing = LayoutPacking::Rows;
};

struct Scope;
struct Template;

struct Symbol {
  std::optional<DeclaredType> Type;
  std::optional<Constant> Value;
  /// The names inside a namespace, struct or enum.
  Scope *Inner = nullptr;
  Template *Pattern = nullptr;
  /// For sizeof.
  std::shared_ptr<const DeclaredType> VariableType;
  /// Whether it is a template's parameter or instance, or a type made of one.
  bool IsDependent = false;
};

/// The template of a struct or an alias.
struct Template {
  struct Parameter {
    llvm::StringRef Name;
    bool IsType = false, IsUnsigned = false;
    const Token *Default = nullptr;
  };
  const Token *Name = nullptr;
  Scope *Names = nullptr;
  std::vector<Parameter> Parameters;
  bool IsAlias = false;
  /// What follows the name in its definition, once that is known.
  const Token *Body = nullptr;
  const Problem *Unknown = nullptr;
  /// Both are by their arguments.
  llvm::StringMap<const Token *> Specializations;
  llvm::StringMap<Symbol> Instances;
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
      : Input(Input), Next(Tokens.begin()),
        Last(llvm::find_if(
            Tokens, [](const Token &T) { return T.TokenKind == Token::End; })),
        End(&Tokens.back()), Options(Options),
        UsesSizeOf(llvm::any_of(
            Tokens, [](const Token &T) { return T.is("sizeof"); })) {}

  /// $Globals, then the other buffers. A syntax error is left in the Sources.
  std::deque<Record> parseFile();
  /// After that, a record for the type that follows the file's End token, up to
  /// a second one.
  Record parseView(LayoutPacking Packing);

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
    bool IsDependent = false;
  };

  /// A template with its arguments.
  struct Instance {
    Scope *Names;
    std::string Name, Key;
  };

  // Tokens, names and types: ParseTypes.cpp.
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
  Constant evaluateIn(Context C, llvm::ArrayRef<Token> Expression);
  DeclaredType unknownType(const char *Place, const llvm::Twine &Reason);

  Specifiers parseSpecifiers(Context C);
  void parseNamedType(Context C, Specifiers &S);
  DeclaredType parseTypeArguments(Context C, const Token &Name,
                                  DeclaredType Type);
  void parseArraySizes(Context C, DeclaredType &Type);

  // Structs.cpp.
  void parseStruct(Context C, Specifiers &S);
  void parseStructBody(Context C, Specifiers &S, std::string Name,
                       Symbol *Declared);
  void parseBases(Context C, Record &Struct, Scope &Inner);
  void parseEnum(Context C, Specifiers &S);

  // Templates.cpp.
  void parseTemplate(Context C);
  bool parseTemplateParameters(Template &T);
  Instance parseTemplateArguments(Context C, Template &T);
  void instantiate(Context C, Template &T, Specifiers &S);
  Constant evaluateSizeOf(Context C, llvm::ArrayRef<Token> Operand);

  // Declarations: Parser.cpp.
  void parseBlock(Context C);
  void parseDeclaration(Context C);
  void parseNamespace(Context C);
  void parseUsing(Context C);
  void parseBuffer(Context C);
  void skipFunction();
  void parseDeclarator(Context C, const Specifiers &S, const Token &Name,
                       bool IsQualified);
  /// Where a declarator says that its variable lies.
  struct Position {
    std::optional<uint64_t> Offset;
    std::optional<uint32_t> BitWidth;
  };
  Position parseAnnotations(Context C, DeclaredType &Type);
  void addVariable(Context C, const Token &Name, const DeclaredType &Type,
                   Position Where);
  Record makeView(llvm::StringRef Name, const char *Place,
                  const DeclaredType &Type, LayoutPacking Packing);

  Sources &Input;
  const Token *Next;
  const Token *Last, *End;
  const ReaderOptions &Options;
  /// If not, the types of variables need no memory.
  bool UsesSizeOf;
  std::deque<Scope> Scopes;
  std::deque<Symbol> Symbols;
  std::deque<Record> Buffers;
  std::deque<Template> Templates;
  /// How often a dependent symbol has been found.
  size_t DependentUses = 0;
  /// After one of these, '<' opens arguments.
  llvm::StringSet<> TemplateNames = {"vector", "matrix"};
};

} // namespace dxilgen::hlsl

#endif
