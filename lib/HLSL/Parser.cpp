// Parses HLSL declarations and lays out the buffers among them.

#include "Parser.h"
#include "Support/Text.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::hlsl;

std::deque<Record> Parser::parseFile() {
  Record &Globals = Buffers.emplace_back();
  Globals.Name = "$Globals";
  Context C{Context::Global, &Scopes.emplace_back(), &Globals, 0};
  while (&peek() != Last)
    parseDeclaration(C);
  return std::move(Buffers);
}

void Parser::parseBlock(Context C) {
  const char *Place = peek().Place;
  ++C.Depth;
  if (!expect("{") || !Input.checkDepth(Place, C.Depth, "declarations"))
    return;
  while (!consume("}")) {
    if (&peek() == Last) {
      Input.fail(Place, "this '{' has no '}'");
      return;
    }
    parseDeclaration(C);
  }
}

void Parser::parseDeclaration(Context C) {
  skipAttributes();
  const Token &First = peek();
  if (consume(";"))
    return;
  if (C.Where == Context::InStruct && peek(1).is(":") &&
      (consume("public") || consume("protected") || consume("private"))) {
    take();
    return;
  }
  if (C.Where != Context::InStruct) {
    if (First.is("cbuffer") || First.is("tbuffer"))
      return parseBuffer(C);
    if (First.is("namespace"))
      return parseNamespace(C);
  }
  if (First.is("using"))
    return parseUsing(C);
  if (First.is("template"))
    return skipTemplate(C);
  if (is_contained({"technique", "technique10", "technique11", "operator",
                    "_Static_assert", "static_assert"},
                   First.Text))
    return skipFunction();

  Specifiers S = parseSpecifiers(C);
  if (consume(";"))
    return;
  do {
    // A bit-field may have no name.
    if (C.Where == Context::InStruct && peek().is(":")) {
      parseDeclarator(C, S, peek(), /*IsQualified=*/false);
      continue;
    }
    ArrayRef<Token> Name = parseQualifiedName();
    if (Name.empty())
      return;
    if (Name.back().is("operator") || peek().is("("))
      return skipFunction();
    parseDeclarator(C, S, Name.back(), Name.size() > 1);
  } while (consume(","));
  expect(";");
}

/// Passes the rest of anything that ends with ';' or a body.
void Parser::skipFunction() {
  skipUntil({"{", ";"});
  if (!consume(";"))
    skipBrackets();
}

void Parser::skipTemplate(Context C) {
  while (consume("template"))
    skipAngles();
  skipAttributes();
  if (peek().is("struct") || peek().is("class") || peek().is("using")) {
    const Token &Name = peek(1);
    TemplateNames.insert(Name.Text);
    if (Name.isName())
      declare(*C.Names, Name.Text).Type =
          unknownType(Name.Place, Name.describe() + " is a template; templates "
                                                    "are not supported");
  } else if (TokenRange Head = skipUntil({"(", "=", "{", ";"});
             !Head.empty() && Head.back().isName() &&
             !Head.back().is("operator")) {
    TemplateNames.insert(Head.back().Text);
  }
  skipFunction();
}

void Parser::parseNamespace(Context C) {
  take();
  Token Name = expectName();
  if (Input.failed())
    return;
  Symbol &Namespace = declare(*C.Names, Name.Text);
  if (consume("=")) {
    Symbol *Target = find(*C.Names, parseQualifiedName());
    Namespace.Inner = Target ? Target->Inner : nullptr;
    expect(";");
    return;
  }
  if (!Namespace.Inner) {
    Namespace.Inner = &makeScope(*C.Names);
    Namespace.Inner->Prefix = (C.Names->Prefix + Name.Text + "::").str();
    if (Namespace.Inner->Prefix.size() > MaxTokenLength)
      Input.fail(Name.Place, "a qualified name may have at most " +
                                 Twine(MaxTokenLength) + " characters");
    Input.spend(Name.Place, Namespace.Inner->Prefix.size() / 16);
  }
  C.Names = Namespace.Inner;
  parseBlock(C);
}

void Parser::parseUsing(Context C) {
  take();
  bool IsNamespace = consume("namespace");
  ArrayRef<Token> Name = parseQualifiedName();
  if (Name.empty())
    return;
  if (consume("=")) {
    Specifiers S = parseSpecifiers(C);
    parseArraySizes(C, S.Type);
    declare(*C.Names, Name.back().Text) = {S.Type, std::nullopt, S.Inner};
  } else if (Symbol *Found = find(*C.Names, Name)) {
    if (!IsNamespace)
      C.Names->Symbols[Name.back().Text] = Found;
    else if (Found->Inner)
      C.Names->Imported.push_back(Found->Inner);
  }
  expect(";");
}

void Parser::parseBuffer(Context C) {
  take();
  Token Name = expectName();
  Input.spend(Name.Place, 4);
  Record &Buffer = Buffers.emplace_back();
  Buffer.Name = Name.Text.str();
  Buffer.Place = Name.Place;
  while (consume(":")) {
    expectName();
    if (peek().is("("))
      skipBrackets();
  }
  skipAngles();
  parseBlock({Context::InBuffer, C.Names, &Buffer, C.Depth});
}

/// The byte offset that "cN" or "cN.x" stands for.
static std::optional<uint64_t> readOffset(ArrayRef<Token> Words) {
  uint32_t Row;
  if (Words.empty() || !Words[0].Text.starts_with_insensitive("c") ||
      Words[0].Text.drop_front().getAsInteger(10, Row))
    return std::nullopt;
  uint64_t Offset = uint64_t(Row) * CBufferRowSize;
  if (Words.size() == 1)
    return Offset;
  if (Words.size() != 3 || !Words[1].is(".") || Words[2].Text.size() != 1)
    return std::nullopt;
  size_t Column = StringRef("xyzwrgba").find(Words[2].Text);
  if (Column == StringRef::npos)
    return std::nullopt;
  return Offset + Column % 4 * 4;
}

/// Reads semantics, registers and packoffsets. Returns the offset they give.
std::optional<uint64_t> Parser::parseAnnotations(Context C,
                                                 DeclaredType &Type) {
  std::optional<uint64_t> Offset;
  auto Refuse = [&](const Token &T, const char *Reason) {
    if (Type.TypeKind == DeclaredType::Data && !Type.Unknown)
      Type = unknownType(T.Place, Reason);
  };
  while (consume(":")) {
    const Token &Word = peek();
    Symbol *Found = Word.isName() ? find(*C.Names, Word) : nullptr;
    if (C.Where == Context::InStruct &&
        (!Word.isName() || (Found && Found->Value) ||
         !is_contained({":", ",", ";", "(", "=", "<"}, peek(1).Text))) {
      Refuse(Word, "bit-fields are not supported");
      skipUntil({",", ";"});
      break;
    }
    expectName();
    if (!peek().is("("))
      continue;
    ArrayRef<Token> Arguments = skipBrackets();
    if (Word.Text.equals_insensitive("packoffset")) {
      Offset = readOffset(Arguments);
      if (C.Where != Context::InBuffer)
        Refuse(Word, "packoffset is allowed only directly in a cbuffer");
      else if (!Offset)
        Refuse(Word, "packoffset takes a row and, if wanted, a column, such as "
                     "c2 or c2.y");
    } else if (Word.is("register") && C.Where == Context::Global) {
      Offset = readOffset(Arguments);
      if (!Offset && !(Type.Base && Type.Base->size() == 0))
        Refuse(Word, "a global constant takes only a register such as c2");
    }
  }
  return Offset;
}

void Parser::parseDeclarator(Context C, const Specifiers &S, const Token &Name,
                             bool IsQualified) {
  DeclaredType Type = S.Type;
  Input.spend(Name.Place, Type.ArraySizes.size());
  parseArraySizes(C, Type);
  std::optional<uint64_t> Offset = parseAnnotations(C, Type);
  skipAngles();
  ArrayRef<Token> Initializer;
  if (consume("="))
    Initializer = skipUntil({",", ";"});
  else if (peek().is("{") && Type.TypeKind == DeclaredType::Object)
    skipBrackets();

  // A qualified name defines a static member.
  if (IsQualified || (S.IsGroupShared && C.Where == Context::Global))
    return;
  if (S.IsTypedef) {
    declare(*C.Names, Name.Text) = {Type, std::nullopt, S.Inner};
    return;
  }
  if (!S.IsStatic) {
    // It hides any constant of the same name further out.
    if (C.Names->Parent)
      declare(*C.Names, Name.Text).Value.reset();
    return addVariable(C, Name, Type, Offset);
  }

  std::optional<Constant> Value;
  if (S.IsConst && Type.is(Layout::Kind::Scalar) && !Initializer.empty()) {
    LayoutScalar Scalar = Type.Base->scalarKind();
    Constant V = evaluateIn(*C.Names, Initializer);
    V.IsUnsigned =
        Scalar == LayoutScalar::UInt32 || Scalar == LayoutScalar::UInt64;
    if (Scalar == LayoutScalar::Bool)
      Value = {V.Value != 0, false, V.Unknown};
    else if (V.IsUnsigned
                 ? isUInt<32>(V.Value)
                 : isInt<32>(V.Value) && (Scalar == LayoutScalar::Int32 ||
                                          Scalar == LayoutScalar::Int64))
      Value = V;
  }
  declare(*C.Names, Name.Text).Value = Value;
}

void Parser::addVariable(Context C, const Token &Name, const DeclaredType &Type,
                         std::optional<uint64_t> Offset) {
  std::string FullName =
      ((C.Where == Context::Global ? C.Names->Prefix : "") + Name.Text).str();
  if (Type.IsStructuredBuffer && C.Where != Context::Global)
    return addVariable(C, Name,
                       unknownType(Name.Place,
                                   "DXC gives a structured buffer inside a "
                                   "struct or cbuffer a size that varies; "
                                   "declare it outside"),
                       Offset);
  // Like an empty struct, it takes no space but starts a row.
  if (Type.IsObjectArray && C.Where == Context::InStruct)
    return addVariable(
        C, Name, DeclaredType::of(Layout::structure("resources", {})), Offset);
  if (!Input.spend(Name.Place,
                   4 + FullName.size() / 16 + 4 * Type.ArraySizes.size()) ||
      Type.TypeKind == DeclaredType::Object)
    return;
  if (Type.TypeKind == DeclaredType::BufferView) {
    if (C.Where == Context::InStruct)
      return;
    Record &Buffer = Buffers.emplace_back();
    Buffer.Name = Name.Text.str();
    Buffer.Place = Name.Place;
    Buffer.Unknown = Type.Unknown;
    Buffer.Viewed = Type.Base;
    return;
  }

  Record &Owner = *C.Owner;
  if (Owner.Unknown)
    return;
  if (Type.Unknown) {
    // Only a buffer's own member is named: the place shows the inner one.
    Owner.Unknown = C.Where == Context::InStruct
                        ? Type.Unknown
                        : Input.makeProblem(Type.Unknown->Place,
                                            "member '" + FullName +
                                                "': " + Type.Unknown->Reason);
  } else if (!Owner.MemberNames.insert(FullName).second) {
    Owner.Unknown = Input.makeProblem(
        Name.Place, "there is already a member named '" + FullName + "'");
  } else {
    Owner.Members.push_back(
        {std::move(FullName), Type.getLayout(Options.DefaultOrder), Offset});
    Owner.MemberPlaces.push_back(Name.Place);
  }
}

static Expected<Layout> layOut(const Sources &Input, const Record &Buffer,
                               bool Native16Bit) {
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
  if (!Buffer.Viewed && !Native16Bit)
    if (std::optional<size_t> I = findMovedByBoolMatrix(Result, Buffer.Members))
      return Fail(Buffer.MemberPlaces[*I],
                  "member '" + Buffer.Members[*I].Name +
                      "': DXC packs a bool matrix and its neighbours by the "
                      "rules of minimum precision; use a uint matrix");
  return Result;
}

Expected<std::vector<Buffer>> hlsl::readBuffers(StringRef Path, StringRef Bytes,
                                                const ReaderOptions &Options) {
  Sources Input;
  Expected<StringRef> Text = Input.add(Path, Bytes);
  if (!Text)
    return Text.takeError();
  if (Text->trim().empty())
    return refuseFile(FileKind::Empty, "; give the shader's HLSL source");
  std::deque<std::string> Storage;
  std::vector<Token> Tokens = preprocess(Input, Path, *Text, Options, Storage);
  std::deque<Record> Records = Parser(Input, Tokens, Options).parseFile();
  if (Input.failed())
    return Input.takeError();

  constexpr unsigned MaxErrors = 20;
  unsigned ErrorCount = 0;
  Error Errors = Error::success();
  std::vector<Buffer> Result;
  for (Record &R : Records) {
    if (!Options.OnlyBuffer.empty() && R.Name != Options.OnlyBuffer)
      continue;
    Expected<Layout> Contents = layOut(Input, R, Options.Native16Bit);
    if (!Contents) {
      Errors = joinErrors(std::move(Errors), Contents.takeError());
      if (++ErrorCount == MaxErrors)
        break;
    } else if (&R != &Records.front() || Contents->size() != 0) {
      Result.push_back({R.Name, *Contents});
    }
  }
  if (Errors)
    return Errors;
  return Result;
}
