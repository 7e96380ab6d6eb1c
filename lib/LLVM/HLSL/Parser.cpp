// Parses HLSL declarations, and collects the members of buffers.

#include "Parser.h"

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

Record Parser::parseView(LayoutPacking Packing) {
  Next = Last + 1;
  Last = End;
  const char *Place = Next->Place;
  Record Ignored;
  DeclaredType Type =
      parseSpecifiers({Context::Global, &Scopes.front(), &Ignored, 0}).Type;
  if (&peek() != Last)
    expected("the end of the type");
  return makeView(Options.OnlyStruct, Place, Type, Packing);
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
    return parseTemplate(C);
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

/// The byte offset of a global constant in "[PROFILE,] cN[...]". To DXC, bN and
/// iN are cN, and neither the profile nor the subscript matters.
static std::optional<uint64_t> readRegister(ArrayRef<Token> Words) {
  if (Words.size() > 2 && Words[1].is(",") &&
      !Words[2].Text.starts_with("space"))
    Words = Words.drop_front(2);
  uint32_t Row;
  if (Words.empty() || !StringRef("bciBCI").contains(Words[0].Text[0]) ||
      Words[0].Text.drop_front().getAsInteger(10, Row) ||
      (Words.size() > 1 && !(Words[1].is("[") && Words.back().is("]"))))
    return readOffset(Words);
  return uint64_t(Row) * CBufferRowSize;
}

/// Reads semantics, registers, packoffsets and the width of a bit-field.
Parser::Position Parser::parseAnnotations(Context C, DeclaredType &Type) {
  std::optional<uint64_t> Offset;
  auto Refuse = [&](const Token &T, const char *Reason) {
    if (Type.TypeKind == DeclaredType::Data && !Type.Unknown)
      Type = unknownType(T.Place, Reason);
  };
  while (consume(":")) {
    const Token &Word = peek();
    Symbol *Found = Word.isName() ? find(*C.Names, Word) : nullptr;
    if (C.Where == Context::InStruct &&
        (!Word.isName() || (Found && Found->Value) || Word.is("sizeof") ||
         !is_contained({":", ",", ";", "(", "=", "<"}, peek(1).Text))) {
      Constant Width = evaluateIn(C, skipUntil({":", ",", ";"}));
      if (Width.Unknown)
        Type = DeclaredType::unknown(Width.Unknown);
      else if (Width.Value < 0 || Type.TypeKind != DeclaredType::Data ||
               Type.IsMinimum)
        Type = unknownType(Word.Place,
                           "a bit-field needs an integer type of exact width, "
                           "and a width that is not negative");
      skipUntil({",", ";"});
      return {std::nullopt, uint32_t(Width.Value)};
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
      Offset = readRegister(Arguments);
      if (!Offset && !(Type.Base && Type.Base->size() == 0))
        Refuse(Word, "a global constant takes only a register such as c2");
    }
  }
  return {Offset, std::nullopt};
}

void Parser::parseDeclarator(Context C, const Specifiers &S, const Token &Name,
                             bool IsQualified) {
  DeclaredType Type = S.Type;
  Input.spend(Name.Place, Type.ArraySizes.size());
  parseArraySizes(C, Type);
  Position Where = parseAnnotations(C, Type);
  skipAngles();
  ArrayRef<Token> Initializer;
  if (consume("="))
    Initializer = skipUntil({",", ";"});
  else if (peek().is("{") && Type.TypeKind == DeclaredType::Object)
    skipBrackets();

  // A qualified name defines a static member.
  if (IsQualified)
    return;
  if (S.IsTypedef) {
    (declare(*C.Names, Name.Text) = {Type, std::nullopt, S.Inner}).IsDependent =
        S.IsDependent;
    return;
  }
  if (Name.isName() && UsesSizeOf)
    declare(*C.Names, Name.Text).VariableType =
        std::make_shared<DeclaredType>(Type);
  if (S.IsGroupShared && C.Where == Context::Global)
    return;
  if (!S.IsStatic) {
    // It hides any constant of the same name further out.
    if (C.Names->Parent)
      declare(*C.Names, Name.Text).Value.reset();
    return addVariable(C, Name, Type, Where);
  }

  std::optional<Constant> Value;
  if (S.IsConst && Type.is(Layout::Kind::Scalar) && !Initializer.empty()) {
    LayoutScalar Scalar = Type.Base->scalarKind();
    Constant V = evaluateIn(C, Initializer);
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

/// What is no struct becomes the one member of a struct.
Record Parser::makeView(StringRef Name, const char *Place,
                        const DeclaredType &Type, LayoutPacking Packing) {
  Record View;
  View.Name = Name.str();
  View.Place = Place;
  View.Packing = Packing;
  View.Unknown = Type.Unknown;
  if (!View.Unknown && !Type.Base)
    View.Unknown = Input.makeProblem(Place, "a resource has no layout");
  if (View.Unknown)
    return View;
  View.Viewed = Type.getLayout(Options.DefaultOrder, Packing);
  if (View.Viewed->kind() != Layout::Kind::Struct && !View.Viewed->error())
    View.Viewed = Layout::structure("", {{"$Element", *View.Viewed}}, Packing);
  return View;
}

void Parser::addVariable(Context C, const Token &Name, const DeclaredType &Type,
                         Position Where) {
  std::string FullName = ((C.Where == Context::Global ? C.Names->Prefix : "") +
                          (Name.isName() ? Name.Text : ""))
                             .str();
  if (Type.IsStructuredBuffer && C.Where != Context::Global)
    return addVariable(C, Name,
                       unknownType(Name.Place,
                                   "DXC gives a structured buffer inside a "
                                   "struct or cbuffer a size that varies; "
                                   "declare it outside"),
                       Where);
  // Like an empty struct, it takes no space but starts a row.
  if (Type.IsObjectArray && C.Where == Context::InStruct)
    return addVariable(
        C, Name, DeclaredType::of(Layout::structure("resources", {})), Where);
  if (Type.Element && Input.spend(Name.Place, 8))
    Buffers.push_back(
        makeView(Name.Text, Name.Place, *Type.Element, LayoutPacking::Tight));
  if (!Input.spend(Name.Place,
                   4 + FullName.size() / 16 + 4 * Type.ArraySizes.size()) ||
      Type.TypeKind == DeclaredType::Object)
    return;
  if (Type.TypeKind == DeclaredType::BufferView) {
    if (C.Where != Context::InStruct)
      Buffers.push_back(
          makeView(Name.Text, Name.Place, Type, LayoutPacking::Rows));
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
  } else if (!FullName.empty() && !Owner.MemberNames.insert(FullName).second) {
    Owner.Unknown = Input.makeProblem(
        Name.Place, "there is already a member named '" + FullName + "'");
  } else {
    bool InStruct = C.Where == Context::InStruct;
    if (InStruct)
      Owner.TightMembers.push_back(
          {FullName, Type.getLayout(Options.DefaultOrder, LayoutPacking::Tight),
           std::nullopt, Where.BitWidth});
    Owner.Members.push_back({std::move(FullName),
                             Type.getLayout(Options.DefaultOrder), Where.Offset,
                             Where.BitWidth});
    applyQuirks(Owner.Members.back(), Type, InStruct, Options);
    if (InStruct && UsesSizeOf)
      Owner.MeasuredMembers.push_back(
          {Owner.Members.back().Name, Type.getMeasuredLayout(), std::nullopt,
           Where.BitWidth, std::nullopt,
           Type.IsMinimum && !Options.Native16Bit ? 4u : 1u});
    Owner.MemberPlaces.push_back(Name.Place);
  }
}
