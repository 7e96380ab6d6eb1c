// Reads structs and enums.

#include "Parser.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::hlsl;

void Parser::parseStruct(Context C, Specifiers &S) {
  take();
  skipAttributes();
  std::string Own;
  Symbol *Declared = nullptr;
  if (peek().isName()) {
    const Token &Name = peek();
    if (!is_contained({"{", ":", ";", "final"}, peek(1).Text))
      return parseNamedType(C, S);
    take();
    consume("final");
    Own = Name.Text.str();
    Declared = &declare(*C.Names, Name.Text);
    if (Declared->Inner && !peek().is(";"))
      Input.fail(Name.Place, Name.describe() + " is already defined");
    if (!Declared->Type)
      Declared->Type = unknownType(Name.Place, "the struct " + Name.describe() +
                                                   " is not yet defined");
    S.Type = *Declared->Type;
    if (peek().is(";"))
      return;
  }
  parseStructBody(C, S, std::move(Own), Declared);
}

/// Reads the bases and members, and gives \p Declared, if any, the result.
void Parser::parseStructBody(Context C, Specifiers &S, std::string Name,
                             Symbol *Declared) {
  Record Struct;
  Struct.Name = std::move(Name);
  if (Declared && !Declared->Type) {
    // Within an instance, the template's name stands for it and for itself.
    Symbol *Outer = C.Names->Parent
                        ? findIn(*C.Names->Parent,
                                 Token{StringRef(Struct.Name).split('<').first})
                        : nullptr;
    Declared->Pattern = Outer ? Outer->Pattern : nullptr;
    Declared->Type = unknownType(peek().Place, "the struct '" + Struct.Name +
                                                   "' is not yet defined");
  }
  S.Inner = &makeScope(*C.Names);
  if (Declared)
    Declared->Inner = S.Inner;
  if (consume(":"))
    parseBases(C, Struct, *S.Inner);
  parseBlock({Context::InStruct, S.Inner, &Struct, C.Depth});
  if (!Declared && S.IsTypedef && peek().isName())
    Struct.Name = peek().Text.str();
  if (!Declared && peek().is(";") && C.Where == Context::InStruct)
    C.Owner->Unknown = Input.makeProblem(
        peek().Place, "a struct with no name and no member name is not "
                      "supported");
  S.Type = Struct.Unknown ? DeclaredType::unknown(Struct.Unknown)
                          : DeclaredType::of(Layout::structure(
                                Struct.Name, std::move(Struct.Members)));
  if (!Struct.Unknown)
    S.Type.Tight = Layout::structure(
        Struct.Name, std::move(Struct.TightMembers), LayoutPacking::Tight);
  if (!Struct.Unknown && UsesSizeOf)
    S.Type.Measured = Layout::structure(
        Struct.Name, std::move(Struct.MeasuredMembers), LayoutPacking::Tight);
  if (Declared)
    Declared->Type = S.Type;
}

/// A base's members come first, and the struct's own may share their last row.
void Parser::parseBases(Context C, Record &Struct, Scope &Inner) {
  do {
    while (consume("public") || consume("protected") || consume("private"))
      ;
    const char *Place = peek().Place;
    Specifiers Base;
    parseNamedType(C, Base);
    if (Input.failed())
      return;
    if (Base.Inner)
      Inner.Imported.push_back(Base.Inner);
    if (Base.Type.Unknown) {
      Struct.Unknown = Base.Type.Unknown;
    } else if (Base.Type.is(Layout::Kind::Invalid)) {
      Struct.Unknown =
          Input.makeProblem(Place, Base.Type.Base->error()->message());
    } else if (!Base.Type.is(Layout::Kind::Struct) ||
               (!Struct.MemberNames.empty() && Base.Type.Base->size() != 0)) {
      Struct.Unknown =
          Input.makeProblem(Place, "a struct can inherit from one struct only");
    } else {
      for (const LayoutField &Field : Base.Type.Base->fields())
        if (Input.spend(Place, 8 + Field.Name.size() / 8))
          Struct.MemberNames.insert(Field.Name);
      if (Base.Type.Base->fields().empty() && Base.Type.Base->size() == 0)
        continue;
      Struct.Members.push_back({"", *Base.Type.Base});
      Struct.TightMembers.push_back(
          {"",
           Base.Type.getLayout(Options.DefaultOrder, LayoutPacking::Tight)});
      Struct.MeasuredMembers.push_back({"", Base.Type.getMeasuredLayout()});
      Struct.MemberPlaces.push_back(Place);
    }
  } while (consume(","));
}

void Parser::parseEnum(Context C, Specifiers &S) {
  const char *Place = take().Place;
  bool IsScoped = consume("class") || consume("struct");
  if (peek().isName() && !is_contained({"{", ":", ";"}, peek(1).Text))
    return parseNamedType(C, S);
  StringRef Name = peek().isName() ? take().Text : "";
  S.Type = DeclaredType::of(Layout::scalar(LayoutScalar::Int32));
  if (consume(":"))
    S.Type = parseSpecifiers(C).Type;
  if (!S.Type.Unknown &&
      !(S.Type.is(Layout::Kind::Scalar) && S.Type.Base->size() == 4))
    S.Type = unknownType(Place, "only enums of 32 bits are supported, because "
                                "DXC aligns the others as if they were");
  bool IsUnsigned =
      S.Type.Base && S.Type.Base->scalarKind() == LayoutScalar::UInt32;
  S.Inner = &makeScope(*C.Names);
  if (!Name.empty())
    declare(*C.Names, Name) = {S.Type, std::nullopt, S.Inner};
  if (!consume("{"))
    return;

  Constant Value;
  while (peek().isName()) {
    StringRef Enumerator = take().Text;
    if (consume("="))
      Value = evaluateIn({C.Where, S.Inner, C.Owner, C.Depth},
                         skipUntil({",", "}"}));
    Value.IsUnsigned = IsUnsigned;
    if (!Value.Unknown &&
        !(IsUnsigned ? isUInt<32>(Value.Value) : isInt<32>(Value.Value)))
      Value = {0, false, Input.makeProblem(Place, "an enumerator overflows")};
    declare(*S.Inner, Enumerator).Value = Value;
    if (!IsScoped)
      declare(*C.Names, Enumerator).Value = Value;
    ++Value.Value;
    if (!consume(","))
      break;
  }
  expect("}");
}
