// Templates of structs and aliases. One is instantiated by reading its tokens
// again, with its parameters declared. Here too is sizeof, which reads a type.

#include "Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::hlsl;

/// Reads "<...>". False if a parameter is of a kind that is not supported.
bool Parser::parseTemplateParameters(Template &T) {
  const Token *First = Next;
  skipAngles();
  const Token *End = Next;
  if (Input.failed() || First == End)
    return false;
  Next = First + 1;
  bool IsSimple = true;
  while (IsSimple && Next < End - 1) {
    Template::Parameter &P = T.Parameters.emplace_back();
    P.IsType = peek().is("typename") || peek().is("class");
    P.IsUnsigned = peek().Text.starts_with("u") || peek().is("dword");
    TokenRange Head = skipUntil({"=", ",", ">"});
    IsSimple = !Head.empty() &&
               none_of(Head, [](const Token &T) { return T.is("..."); }) &&
               !Head[0].is("template");
    if (Head.size() > 1)
      P.Name = Head.back().Text;
    if (consume("=")) {
      P.Default = Next;
      skipUntil({",", ">"});
    }
    consume(",");
  }
  Next = End;
  return IsSimple;
}

void Parser::parseTemplate(Context C) {
  take();
  Template T;
  T.Names = C.Names;
  bool IsSimple = parseTemplateParameters(T);
  while (consume("template"))
    skipAngles();
  skipAttributes();
  const Token &Name = peek(1);
  if (!peek().is("struct") && !peek().is("class") && !peek().is("using")) {
    if (TokenRange Head = skipUntil({"(", "=", "{", ";"});
        !Head.empty() && Head.back().isName() && !Head.back().is("operator"))
      TemplateNames.insert(Head.back().Text);
    return skipFunction();
  }

  TemplateNames.insert(Name.Text);
  T.Name = &Name;
  T.IsAlias = peek().is("using");
  Input.spend(Name.Place, 8);
  Template *&Known = declare(*C.Names, Name.Text).Pattern;
  if (!Known)
    Known = &Templates.emplace_back(T);
  take();
  take();
  if (!IsSimple || (peek().is("<") && !T.Parameters.empty())) {
    Known->Unknown = Input.makeProblem(
        Name.Place,
        "the template " + Name.describe() +
            (IsSimple ? " is partially specialised"
                      : " takes a template or any number of arguments") +
            ", which is not supported");
  } else if (peek().is("<") && !Known->Unknown) {
    Instance Own = parseTemplateArguments(C, *Known);
    if (!peek().is(";"))
      Known->Specializations[Own.Key] = Next;
  } else if (!peek().is(";")) {
    // An earlier declaration may have given the defaults.
    for (auto [New, Old] : zip(T.Parameters, Known->Parameters))
      if (!New.Default)
        New.Default = Old.Default;
    Known->Parameters = std::move(T.Parameters);
    Known->Body = Next;
  }
  skipFunction();
}

/// Declares the parameters in a new scope, with the arguments that follow.
Parser::Instance Parser::parseTemplateArguments(Context C, Template &T) {
  Instance Result{&makeScope(*T.Names)};
  expect("<");
  SmallVector<std::string> Spelled;
  // Reading an argument can declare the template again.
  for (const Template::Parameter &P : std::vector(T.Parameters)) {
    bool IsGiven = !peek().is(">") || !P.Default;
    if (IsGiven && !Spelled.empty())
      expect(",");
    const Token *Resume = IsGiven ? nullptr : std::exchange(Next, P.Default);
    Context Where{C.Where, IsGiven ? C.Names : Result.Names, C.Owner, C.Depth};
    Symbol Argument;
    Argument.IsDependent = true;
    if (P.IsType) {
      Specifiers S = parseSpecifiers(Where);
      parseArraySizes(Where, S.Type);
      // To DXC, a matrix's order is no part of its type.
      S.Type.Order.reset();
      Argument.Type = S.Type;
      Argument.Inner = S.Inner;
      const DeclaredType &Ty = S.Type;
      Spelled.push_back(
          Ty.Unknown || !Ty.Base
              ? "?"
              : spellType(Ty.getLayout(MatrixOrder::ColumnMajor)));
      // Types of one spelling can differ, and an enum is spelled as an integer.
      Result.Key += utohexstr(uintptr_t(S.Inner)) + ":" +
                    utohexstr(uintptr_t(Ty.Unknown)) + ":" +
                    utostr(Ty.TypeKind + 4 * Ty.IsMinimum +
                           8 * Ty.IsStructuredBuffer + 16 * Ty.IsObjectArray);
    } else {
      Argument.Value = evaluateIn(Where, skipUntil({",", ">"}));
      Argument.Value->IsUnsigned = P.IsUnsigned;
      Spelled.push_back(itostr(Argument.Value->Value));
      Result.Key += utohexstr(uintptr_t(Argument.Value->Unknown));
    }
    Result.Key += " " + Spelled.back() + ",";
    if (Resume)
      Next = Resume;
    if (!P.Name.empty())
      declare(*Result.Names, P.Name) = std::move(Argument);
  }
  expect(">");
  Result.Name = (T.Name->Text + "<" + join(Spelled, ", ") + ">").str();
  if (Result.Name.size() > MaxTokenLength)
    Input.fail(T.Name->Place, "the name of a template's instance may have at "
                              "most " +
                                  Twine(MaxTokenLength) + " characters");
  Input.spend(T.Name->Place, Result.Key.size() / 16);
  return Result;
}

void Parser::instantiate(Context C, Template &T, Specifiers &S) {
  // A function may return any instance, and so may name a larger one for ever.
  const Token *Arguments = Next;
  skipAngles();
  bool IsResult = peek().is("operator") || peek(1).is("(") || peek(1).is("::");
  if (T.Unknown || (IsResult && peek().isName()) || C.Depth > MaxNesting - 16) {
    S.Type = T.Unknown ? DeclaredType::unknown(T.Unknown)
                       : unknownType(Arguments->Place, "the instances of " +
                                                           T.Name->describe() +
                                                           " nest too deeply");
    return;
  }
  Input.spend(Arguments->Place, Next - Arguments);
  Next = Arguments;
  Instance Own = parseTemplateArguments(C, T);
  auto [Entry, IsNew] = T.Instances.try_emplace(Own.Key);
  Symbol &Result = Entry->second;
  const Token *Body = T.Specializations.lookup(Own.Key);
  if (IsNew)
    Result.Type = unknownType(peek().Place, "the struct '" + Own.Name +
                                                "' is not yet defined");
  if ((Body || T.Body) && !std::exchange(Result.IsDependent, true)) {
    // An instance's tokens are read once more than the limit has counted.
    SaveAndRestore Resume(Next, Body ? Body : T.Body);
    const Token *First = Next;
    Context Inside{Context::InStruct, Own.Names, C.Owner, C.Depth};
    Specifiers Made;
    if (T.IsAlias && expect("=")) {
      Made = parseSpecifiers(Inside);
      parseArraySizes(Inside, Made.Type);
    } else {
      consume("final");
      parseStructBody(Inside, Made, Own.Name,
                      &declare(*Own.Names, T.Name->Text));
    }
    Input.spend(First->Place, Next - First);
    Result.Type = Made.Type;
    Result.Inner = Made.Inner;
  }
  S.Type = *Result.Type;
  S.Inner = Result.Inner;
}

Constant Parser::evaluateSizeOf(Context C, ArrayRef<Token> Operand) {
  const char *Place = Operand[0].Place;
  auto Refuse = [&](const Twine &Reason) {
    return Constant{0, false, Input.makeProblem(Place, Reason)};
  };
  SaveAndRestore Resume(Next, Operand.begin());
  Symbol *Variable = Operand.size() == 1 ? find(*C.Names, Operand) : nullptr;
  DeclaredType Type;
  if (Variable && Variable->VariableType) {
    Type = *Variable->VariableType;
  } else if (Operand[0].isName() || Operand[0].is("::")) {
    Type = parseSpecifiers(C).Type;
    parseArraySizes(C, Type);
  }
  if (!(Variable && Variable->VariableType) && Next != Operand.end())
    return Refuse("sizeof is supported only for a type or a variable's name");
  if (Type.Unknown)
    return {0, false, Type.Unknown};
  if (Type.TypeKind != DeclaredType::Data)
    return Refuse("a resource has no size");
  Layout Measured = Type.getMeasuredLayout();
  if (const LayoutError *E = Measured.error())
    return Refuse(E->message());
  return {Measured.size(), true};
}
