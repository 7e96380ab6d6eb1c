// Prints types, constants and other operands.

#include "Printer.h"
#include "dxilgen/Core/Code/Printer.h"

namespace dxilgen::code {

void TypePrinter::printMembers(TypeId Struct) {
  const Type &Whole = Types[Struct];
  if (Whole.IsOpaque) {
    Out << "opaque";
    return;
  }
  Separator Comma(",");
  Out << (Whole.IsPacked ? "<{" : "{");
  for (TypeId Member : Types.elements(Struct)) {
    Out << Comma << ' ';
    printType(Member);
  }
  Out << (Whole.Elements.Count ? " " : "") << (Whole.IsPacked ? "}>" : "}");
}

void TypePrinter::printType(TypeId T) {
  static constexpr std::string_view Words[] = {"void", "label", "metadata",
                                               "half", "float", "double"};
  if (Out.isFull())
    return;
  const Type &Whole = Types[T];
  Span<TypeId> Elements = Types.elements(T);
  switch (Whole.Class) {
  case TypeClass::Integer:
    Out << 'i' << Whole.Number;
    return;
  case TypeClass::Pointer:
    printType(Elements[0]);
    if (Whole.Number)
      Out << " addrspace(" << Whole.Number << ')';
    Out << '*';
    return;
  case TypeClass::Array:
  case TypeClass::Vector:
    Out << (Whole.is(TypeClass::Array) ? '[' : '<') << Whole.Number << " x ";
    printType(Elements[0]);
    Out << (Whole.is(TypeClass::Array) ? ']' : '>');
    return;
  case TypeClass::Struct:
    if (!Whole.IsIdentified)
      return printMembers(T);
    Out << '%';
    if (Whole.Name.Count)
      return Out.name(Types.name(T));
    Out << StructNumbers[T.Index];
    return;
  case TypeClass::Function: {
    Separator Comma;
    printType(Elements[0]);
    Out << " (";
    for (TypeId Parameter : Elements.dropFront()) {
      Out << Comma;
      printType(Parameter);
    }
    if (Whole.IsVarArg)
      Out << Comma << "...";
    Out << ')';
    return;
  }
  default:
    Out << Words[size_t(Whole.Class)];
  }
}

std::string describe(const TypeTable &Types, TypeId T) {
  TypePrinter Alone(Types, MaxExcerptSize);
  Alone.printType(T);
  return Alone.Out.takeExcerpt();
}

void Printer::printFlags(uint16_t Flags) {
  static constexpr std::pair<InstFlag, std::string_view> Words[] = {
      {NoUnsignedWrap, "nuw"},
      {NoSignedWrap, "nsw"},
      {Exact, "exact"},
      {InBounds, "inbounds"},
      {Fast, "fast"},
      {NoNaNs, "nnan"},
      {NoInfs, "ninf"},
      {NoSignedZeros, "nsz"},
      {AllowReciprocal, "arcp"},
      {Weak, "weak"},
      {Volatile, "volatile"},
      {InAlloca, "inalloca"}};
  if (Flags & Fast)
    Flags &= ~(NoNaNs | NoInfs | NoSignedZeros | AllowReciprocal);
  for (auto [Flag, Word] : Words)
    if (Flags & Flag)
      Out << ' ' << Word;
}

void Printer::printElements(ConstantId Id) {
  TypeId T = M.Constants[Id].Type;
  const Type &Whole = M.Types[T], &Element = M.Types[M.Types.elements(T)[0]];
  Span<uint64_t> Numbers = M.Constants.data(Id);
  bool IsArray = Whole.is(TypeClass::Array),
       IsStruct = Whole.is(TypeClass::Struct);
  if (IsArray && !Numbers.empty() && Element.width() == 8) {
    Out << 'c';
    return Out.quoted(std::string(Numbers.begin(), Numbers.end()));
  }
  bool HasAngles = Whole.is(TypeClass::Vector) || Whole.IsPacked;
  Out << (HasAngles ? "<" : "") << (IsArray ? "[" : IsStruct ? "{ " : "");
  Separator Comma;
  for (const uint64_t &Bits : Numbers) {
    Out << Comma;
    printType(M.Types.elements(T)[0]);
    Out << ' ';
    if (Element.isFloat())
      Out.real(Bits, Element.Class);
    else
      Out.integer({&Bits, 1}, Element.width());
  }
  printTyped(M.Constants.operands(Id));
  Out << (IsArray ? "]" : IsStruct ? " }" : "") << (HasAngles ? ">" : "");
}

void Printer::printExpression(ConstantId Id) {
  const Constant &C = M.Constants[Id];
  Span<Value> Operands = M.Constants.operands(Id);
  Out << getName(C.Operation);
  printFlags(C.Flags);
  if (isCompare(C.Operation))
    Out << ' ' << getName(C.Test);
  Out << " (";
  if (C.Operation == InstKind::GetElementPtr) {
    printType(M.Types.pointee(typeOf(Operands[0])));
    Out << ", ";
  }
  printTyped(Operands);
  if (isCast(C.Operation)) {
    Out << " to ";
    printType(C.Type);
  }
  Out << ')';
}

void Printer::printConstant(ConstantId Id) {
  const Constant &C = M.Constants[Id];
  const Type &Own = M.Types[C.Type];
  switch (C.Kind) {
  case ConstantKind::Undef:
    Out << "undef";
    return;
  case ConstantKind::Zero:
    Out << (Own.is(TypeClass::Pointer) ? "null"
            : Own.width()              ? "0"
                                       : "zeroinitializer");
    return;
  case ConstantKind::Scalar:
    return Own.isFloat() ? Out.real(C.Bits, Own.Class)
                         : Out.integer({&C.Bits, 1}, Own.width());
  case ConstantKind::Data:
  case ConstantKind::Aggregate:
    return Own.width() ? Out.integer(M.Constants.data(Id), Own.width())
                       : printElements(Id);
  case ConstantKind::Expression:
    return printExpression(Id);
  }
}

void Printer::printValue(Value V) {
  if (Out.isFull())
    return;
  if (V.is<ConstantId>())
    return printConstant(V.as<ConstantId>());
  if (V.is<MetadataId>())
    return printMetadata(V.as<MetadataId>());
  if (V.is<MemberId>()) {
    Out << V.index();
    return;
  }
  std::string_view Name = V.isGlobal() ? M.global(V).Name : F->Code.name(V);
  const auto &Numbers = V.isGlobal() ? GlobalNumbers : LocalNumbers;
  Out << (V.isGlobal() ? '@' : '%');
  if (!Name.empty())
    Out.name(Name);
  else if (auto Found = Numbers.find(V.key()); Found != Numbers.end())
    Out << Found->second;
  else
    Out << "<erased>";
}

void Printer::printTyped(Value V) {
  if (TypeId T = typeOf(V)) {
    printType(T);
    Out << ' ';
  } else if (V.is<BlockId>()) {
    Out << "label ";
  }
  printValue(V);
}

void Printer::printTyped(Span<Value> All) {
  Separator Comma;
  for (Value V : All) {
    Out << Comma;
    printTyped(V);
  }
}

} // namespace dxilgen::code
