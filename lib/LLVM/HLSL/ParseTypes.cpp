// The parser's handling of tokens, names and types.

#include "Parser.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::hlsl;

/// After an error every token is End, which stops each loop.
const Token &Parser::peek(size_t Ahead) const {
  return Input.failed() || size_t(Last - Next) < Ahead ? *Last : Next[Ahead];
}

const Token &Parser::take() {
  const Token &T = peek();
  if (&T != Last)
    ++Next;
  return T;
}

bool Parser::consume(StringRef Text) {
  if (!peek().is(Text))
    return false;
  take();
  return true;
}

bool Parser::expected(const Twine &What) {
  return Input.fail(peek().Place,
                    "expected " + What + ", found " + peek().describe());
}

bool Parser::expect(StringRef Text) {
  return consume(Text) || expected("'" + Text + "'");
}

Token Parser::expectName() {
  if (!peek().isName())
    expected("a name");
  return take();
}

static bool opensBracket(const Token &T) {
  return T.is("(") || T.is("[") || T.is("{");
}

static bool closesBracket(const Token &T) {
  return T.is(")") || T.is("]") || T.is("}");
}

/// Passes the bracket that opens here, and returns what is inside it.
TokenRange Parser::skipBrackets() {
  const Token *First = &take();
  SmallVector<const Token *> Open = {First};
  while (!Open.empty()) {
    const Token &T = take();
    const Token &Inner = *Open.back();
    if (opensBracket(T)) {
      Open.push_back(&T);
    } else if (T.is(Inner.is("(") ? ")" : Inner.is("[") ? "]" : "}")) {
      Open.pop_back();
    } else if (&T == Last || closesBracket(T)) {
      Input.fail(Inner.Place, "this " + Inner.describe() +
                                  " is still open at " + T.describe());
      return {};
    }
  }
  return {First + 1, Next - 1};
}

/// Passes tokens up to one of \p Stops outside brackets, and returns them.
TokenRange Parser::skipUntil(ArrayRef<StringRef> Stops) {
  const Token *First = Next;
  while (!is_contained(Stops, peek().Text)) {
    if (&peek() == Last || closesBracket(peek()) || peek().is(";")) {
      expected("'" + Stops.back() + "'");
      return {};
    }
    // The comma in vector<int, 2>(...) ends nothing.
    if (peek(1).is("<") && TemplateNames.contains(peek().Text)) {
      take();
      skipAngles();
    } else if (opensBracket(peek())) {
      skipBrackets();
    } else {
      take();
    }
  }
  return {First, Next};
}

/// Passes template arguments or an effect's annotations, if they start here.
void Parser::skipAngles() {
  const char *Place = peek().Place;
  for (size_t Open = consume("<"); Open != 0;) {
    if (&peek() == Last || closesBracket(peek())) {
      Input.fail(Place, "this '<' has no '>'");
      return;
    }
    Open += peek().is("<");
    Open -= peek().is(">");
    if (opensBracket(peek()))
      skipBrackets();
    else
      take();
  }
}

void Parser::skipAttributes() {
  while (peek().is("["))
    skipBrackets();
}

Symbol &Parser::declare(Scope &Names, StringRef Name) {
  Symbol *&Slot = Names.Symbols[Name];
  if (!Slot) {
    // A symbol takes the memory of several tokens.
    Input.spend(peek().Place, 4);
    Slot = &Symbols.emplace_back();
  }
  return *Slot;
}

Scope &Parser::makeScope(Scope &Parent) {
  Input.spend(peek().Place, 4);
  Scope &Inner = Scopes.emplace_back();
  Inner.Parent = &Parent;
  return Inner;
}

Symbol *Parser::findIn(Scope &Names, const Token &Name, unsigned Depth) {
  if (!Input.spend(Name.Place) || Names.BeingSearched ||
      !Input.checkDepth(Name.Place, Depth, "base structs or used namespaces"))
    return nullptr;
  Symbol *Found = Names.Symbols.lookup(Name.Text);
  Names.BeingSearched = true;
  for (Scope *Imported : Names.Imported) {
    if (Found || Input.failed())
      break;
    Found = findIn(*Imported, Name, Depth + 1);
  }
  Names.BeingSearched = false;
  return Found;
}

Symbol *Parser::find(Scope &Names, ArrayRef<Token> Name) {
  if (Name.empty())
    return nullptr;
  bool FromRoot = Name[0].is("::");
  Name = Name.drop_front(FromRoot);
  Symbol *Found = nullptr;
  for (Scope *S = FromRoot ? &Scopes.front() : &Names; S && !Found;
       S = S->Parent)
    Found = findIn(*S, Name[0]);
  for (size_t I = 2; I < Name.size() && Found; I += 2)
    Found = Found->Inner ? findIn(*Found->Inner, Name[I]) : nullptr;
  DependentUses += Found && Found->IsDependent;
  return Found;
}

/// Empty after an error.
TokenRange Parser::parseQualifiedName() {
  const Token *First = Next;
  consume("::");
  do
    expectName();
  while (consume("::"));
  return Input.failed() ? TokenRange() : TokenRange(First, Next);
}

Constant Parser::evaluateIn(Context C, ArrayRef<Token> Expression) {
  auto LookUp = [&](ArrayRef<Token> Name) {
    if (Name[0].is("sizeof"))
      return evaluateSizeOf(C, Name[1].is("(") ? Name.slice(2).drop_back()
                                               : Name.slice(1));
    if (Symbol *Found = find(*C.Names, Name); Found && Found->Value)
      return *Found->Value;
    return Constant{
        0, false,
        Input.makeProblem(Name.back().Place,
                          "the value of " + Name.back().describe() +
                              " is not known: it is no macro (see -D), "
                              "enumerator or static const integer")};
  };
  return evaluate(Input, Expression, Next[-1].Place, Arithmetic::Shader,
                  LookUp);
}

DeclaredType Parser::unknownType(const char *Place, const Twine &Reason) {
  return DeclaredType::unknown(Input.makeProblem(Place, Reason));
}

/// Modifiers that change no layout.
static constexpr StringLiteral PlainModifiers[] = {
    "extern", "uniform",  "volatile", "inline",           "export",
    "snorm",  "unorm",    "shared",   "nointerpolation",  "noperspective",
    "linear", "centroid", "typename", "globallycoherent", "reordercoherent"};

/// Modifiers that may also be a variable's name.
static constexpr StringLiteral SoftModifiers[] = {"precise", "sample",
                                                  "center"};

Parser::Specifiers Parser::parseSpecifiers(Context C) {
  Specifiers S;
  ++C.Depth;
  std::optional<MatrixOrder> Order, Packing;
  bool HasType = false, IsUnsigned = false;
  size_t UsesBefore = DependentUses;
  while (Input.checkDepth(peek().Place, C.Depth, "declarations")) {
    if (!HasType)
      skipAttributes();
    const Token &T = peek();
    if (consume("typedef")) {
      S.IsTypedef = true;
    } else if (consume("static")) {
      S.IsStatic = true;
    } else if (consume("const")) {
      S.IsConst = true;
    } else if (consume("groupshared")) {
      S.IsGroupShared = true;
    } else if (consume("unsigned")) {
      IsUnsigned = true;
    } else if (consume("row_major")) {
      Order = MatrixOrder::RowMajor;
    } else if (consume("column_major")) {
      Order = MatrixOrder::ColumnMajor;
    } else if (is_contained(PlainModifiers, T.Text) ||
               (is_contained(SoftModifiers, T.Text) && peek(1).isName())) {
      take();
    } else if (HasType) {
      break;
    } else {
      HasType = true;
      if (IsUnsigned && !findBuiltinType(Input, T, Options.Native16Bit))
        S.Type = DeclaredType::of(Layout::scalar(LayoutScalar::Int32));
      else if (T.is("struct") || T.is("class") || T.is("interface"))
        parseStruct(C, S);
      else if (T.is("enum"))
        parseEnum(C, S);
      else
        parseNamedType(C, S);
      Packing = peek().Packing;
    }
  }
  if (Input.failed())
    S.Type = unknownType(nullptr, "");
  if (IsUnsigned)
    S.Type = makeUnsigned(S.Type);
  S.IsDependent = DependentUses != UsesBefore;
  // The pragma does not reach into a typedef of an array, nor a type that
  // depends on a template's parameter.
  if (Order)
    S.Type.Order = Order;
  else if (!S.Type.Order && S.Type.ArraySizes.empty() && !S.IsDependent)
    S.Type.Order = Packing;
  return S;
}

void Parser::parseNamedType(Context C, Specifiers &S) {
  if (!peek().isName() && !peek().is("::"))
    expected("a declaration");
  ArrayRef<Token> Name = parseQualifiedName();
  if (Name.empty())
    return;
  const Token &Word = Name.back();
  Symbol *Found = find(*C.Names, Name);
  if (Found && Found->Pattern && peek().is("<")) {
    instantiate(C, *Found->Pattern, S);
    if (peek().is("::") && peek(1).isName() && !peek(2).is("(") &&
        !peek(1).is("operator") && S.Inner) {
      take();
      if (Input.checkDepth(Word.Place, C.Depth, "declarations"))
        parseNamedType({C.Where, S.Inner, C.Owner, C.Depth + 1}, S);
      return;
    }
    if (consume("::")) {
      parseQualifiedName();
      S.Type = unknownType(Word.Place, "this member of " + Word.describe() +
                                           " is not known");
    }
  } else if (Found && Found->Type) {
    S.Type = *Found->Type;
    S.Inner = Found->Inner;
  } else if (std::optional<DeclaredType> Builtin =
                 findBuiltinType(Input, Word, Options.Native16Bit);
             Builtin && Name.size() <= 2) {
    S.Type = parseTypeArguments(C, Word, *Builtin);
    return;
  } else {
    S.Type = unknownType(Word.Place,
                         "the type " + Word.describe() + " is not declared");
    if (peek().is("("))
      Input.fail(Word.Place, Word.describe() + " is no type or known macro; "
                                               "define it with -D or #include");
  }
  // A template that is not known may have more.
  while (S.Type.Unknown && peek().is("<")) {
    skipAngles();
    if (peek().is("::"))
      parseQualifiedName();
  }
}

DeclaredType Parser::parseTypeArguments(Context C, const Token &Name,
                                        DeclaredType Type) {
  if (Type.TypeKind == DeclaredType::BufferView) {
    expect("<");
    Type = parseSpecifiers(C).Type;
    expect(">");
    if (!Type.Unknown && !Type.is(Layout::Kind::Struct) &&
        !Type.is(Layout::Kind::Invalid))
      Type = unknownType(Name.Place, Name.describe() + " takes a struct");
    Type.TypeKind = DeclaredType::BufferView;
    return Type;
  }
  if (Type.IsStructuredBuffer &&
      (Options.Structured || !Options.OnlyBuffer.empty()) && consume("<")) {
    DeclaredType Element = parseSpecifiers(C).Type;
    parseArraySizes(C, Element);
    Element.Element.reset();
    Type.Element = std::make_shared<DeclaredType>(std::move(Element));
    expect(">");
    return Type;
  }
  if (!Name.is("vector") && !Name.is("matrix")) {
    if (Type.TypeKind == DeclaredType::Object)
      skipAngles();
    return Type;
  }
  if (!consume("<") || consume(">"))
    return Type;

  Type = parseSpecifiers(C).Type;
  uint64_t Sizes[2] = {4, 4};
  for (int I = 0; I != 1 + Name.is("matrix") && consume(","); ++I) {
    Constant Size = evaluateIn(C, skipUntil({",", ">"}));
    if (Size.Unknown)
      Type = DeclaredType::unknown(Size.Unknown);
    Sizes[I] = std::max<int64_t>(Size.Value, 0);
  }
  expect(">");
  if (Type.Unknown)
    return DeclaredType::unknown(Type.Unknown);
  if (!Type.is(Layout::Kind::Scalar))
    return unknownType(Name.Place, Name.describe() + " takes a scalar type");
  LayoutScalar Scalar = Type.Base->scalarKind();
  Type.Order.reset();
  Type.Base = Name.is("vector") ? Layout::vector(Scalar, Sizes[0])
                                : Layout::matrix(Scalar, Sizes[0], Sizes[1]);
  return Type;
}

void Parser::parseArraySizes(Context C, DeclaredType &Type) {
  size_t Outermost = Type.ArraySizes.size();
  while (peek().is("[")) {
    const char *Place = peek().Place;
    ArrayRef<Token> Expression = skipBrackets();
    Type.IsObjectArray |= Type.TypeKind != DeclaredType::Data;
    // An array of buffers has the layout of one.
    if (Type.TypeKind != DeclaredType::Data || Type.Unknown)
      continue;
    if (Expression.empty()) {
      Type = unknownType(Place, "the array needs an explicit size");
      continue;
    }
    Constant Size = evaluateIn(C, Expression);
    if (Size.Unknown)
      Type = DeclaredType::unknown(Size.Unknown);
    // One size more than the limit is enough for Layout to refuse it.
    else if (Type.ArraySizes.size() <= MaxLayoutDepth)
      Type.ArraySizes.insert(Type.ArraySizes.begin() + Outermost,
                             std::max<int64_t>(Size.Value, 0));
  }
}
