// Prints metadata, with debug information.

#include "Printer.h"
#include "dxilgen/Core/Code/DebugInfo.h"

namespace dxilgen::code {

namespace {

struct Word {
  uint32_t Number;
  std::string_view Name;
};

// The values of DWARF 4, and of LLVM's additions, that C++ can need.
constexpr Word Tags[] = {{0x1, "array_type"},
                         {0x2, "class_type"},
                         {0x3, "entry_point"},
                         {0x4, "enumeration_type"},
                         {0x5, "formal_parameter"},
                         {0x8, "imported_declaration"},
                         {0xa, "label"},
                         {0xb, "lexical_block"},
                         {0xd, "member"},
                         {0xf, "pointer_type"},
                         {0x10, "reference_type"},
                         {0x11, "compile_unit"},
                         {0x12, "string_type"},
                         {0x13, "structure_type"},
                         {0x15, "subroutine_type"},
                         {0x16, "typedef"},
                         {0x17, "union_type"},
                         {0x1c, "inheritance"},
                         {0x1f, "ptr_to_member_type"},
                         {0x21, "subrange_type"},
                         {0x24, "base_type"},
                         {0x26, "const_type"},
                         {0x28, "enumerator"},
                         {0x29, "file_type"},
                         {0x2a, "friend"},
                         {0x2e, "subprogram"},
                         {0x2f, "template_type_parameter"},
                         {0x30, "template_value_parameter"},
                         {0x34, "variable"},
                         {0x35, "volatile_type"},
                         {0x37, "restrict_type"},
                         {0x38, "interface_type"},
                         {0x39, "namespace"},
                         {0x3a, "imported_module"},
                         {0x3b, "unspecified_type"},
                         {0x42, "rvalue_reference_type"},
                         {0x100, "auto_variable"},
                         {0x101, "arg_variable"},
                         {0x4106, "GNU_template_template_param"},
                         {0x4107, "GNU_template_parameter_pack"}};
constexpr Word Encodings[] = {
    {0x1, "address"},  {0x2, "boolean"},       {0x3, "complex_float"},
    {0x4, "float"},    {0x5, "signed"},        {0x6, "signed_char"},
    {0x7, "unsigned"}, {0x8, "unsigned_char"}, {0x10, "UTF"}};
constexpr Word Languages[] = {{0x1, "C89"},
                              {0x2, "C"},
                              {0x4, "C_plus_plus"},
                              {0xc, "C99"},
                              {0x15, "OpenCL"},
                              {0x19, "C_plus_plus_03"},
                              {0x1a, "C_plus_plus_11"},
                              {0x1c, "Rust"},
                              {0x1d, "C11"},
                              {0x21, "C_plus_plus_14"}};
constexpr Word Flags[] = {{0x3, "Public"},
                          {0x1, "Private"},
                          {0x2, "Protected"},
                          {0x4, "FwdDecl"},
                          {0x8, "AppleBlock"},
                          {0x10, "BlockByrefStruct"},
                          {0x20, "Virtual"},
                          {0x40, "Artificial"},
                          {0x80, "Explicit"},
                          {0x100, "Prototyped"},
                          {0x200, "ObjcClassComplete"},
                          {0x400, "ObjectPointer"},
                          {0x800, "Vector"},
                          {0x1000, "StaticMember"},
                          {0x2000, "LValueReference"},
                          {0x4000, "RValueReference"}};

void printWord(Text &Out, std::string_view Prefix, Span<Word> Words,
               uint64_t Number) {
  for (const Word &W : Words)
    if (W.Number == Number) {
      Out << Prefix << W.Name;
      return;
    }
  Out << Number;
}

void printDebugFlags(Text &Out, uint64_t Bits) {
  Separator Bar(" | ");
  for (auto [Mask, Name] : Flags)
    if ((Bits & Mask) == Mask) {
      Out << Bar << "DIFlag" << Name;
      Bits ^= Mask;
    }
  if (Bits)
    Out << Bar << Bits;
}

bool isShown(const MetadataTable &All, MetadataId Node,
             const DebugField &Field) {
  uint64_t Number = All.fields(Node)[Field.Position];
  if (Field.IsRequired)
    return true;
  if (Field.Holds == DebugField::Tag)
    return Number != (All[Node].Kind == MetadataKind::BasicType
                          ? BaseTypeTag
                          : ValueParameterTag);
  if (Field.Holds == DebugField::Text)
    return !All.text(MetadataTable::fromField(Number)).empty();
  return Number ||
         (Field.Name == "arg" && All.number(Node, "tag") == ArgumentTag);
}

} // namespace

void Printer::printMetadata(MetadataId MD) {
  if (!MD) {
    Out << "null";
  } else if (M.Metadata[MD].isNode()) {
    Out << '!' << Nodes[MD];
  } else if (Value V = M.Metadata.constant(MD)) {
    printTyped(V);
  } else {
    Out << '!';
    Out.quoted(M.Metadata.text(MD));
  }
}

void Printer::printAttachments(Span<Attachment> All, std::string_view Before) {
  for (auto [Kind, Node] : sortAttachments(M, All)) {
    Out << Before << '!';
    Out.metadataName(M.AttachmentKinds[Kind]);
    Out << " !" << Nodes[Node];
  }
}

void Printer::printField(const DebugField &Field, uint64_t Number) {
  switch (Field.Holds) {
  case DebugField::Number:
    Out << Number;
    return;
  case DebugField::Signed:
    Out << int64_t(Number);
    return;
  case DebugField::Boolean:
    Out << (Number ? "true" : "false");
    return;
  case DebugField::Tag:
    return printWord(Out, "DW_TAG_", Tags, Number);
  case DebugField::Encoding:
    return printWord(Out, "DW_ATE_", Encodings, Number);
  case DebugField::Language:
    return printWord(Out, "DW_LANG_", Languages, Number);
  case DebugField::Flags:
    return printDebugFlags(Out, Number);
  case DebugField::Text:
    return Out.quoted(M.Metadata.text(MetadataTable::fromField(Number)));
  case DebugField::Reference:
    return printMetadata(MetadataTable::fromField(Number));
  }
}

/// An expression that LLVM 3.7 does not understand is printed as numbers.
void Printer::printDebugExpression(Span<uint64_t> Numbers) {
  constexpr uint32_t Dereference = 0x6, Plus = 0x22, BitPiece = 0x9D;
  static constexpr Word Operations[] = {
      {Dereference, "deref"}, {Plus, "plus"}, {BitPiece, "bit_piece"}};
  auto LengthAt = [&](size_t I) -> size_t {
    bool IsLastPiece = Numbers[I] == BitPiece && I + 3 == Numbers.size();
    return Numbers[I] == Dereference ? 1
           : Numbers[I] == Plus      ? 2
           : IsLastPiece             ? 3
                                     : 0;
  };
  size_t End = 0;
  while (End < Numbers.size() && LengthAt(End))
    End += LengthAt(End);
  size_t NextOperation = End == Numbers.size() ? 0 : SIZE_MAX;
  for (size_t I = 0; I != Numbers.size(); ++I) {
    Out << (I ? ", " : "");
    if (I != NextOperation) {
      Out << Numbers[I];
      continue;
    }
    printWord(Out, "DW_OP_", Operations, Numbers[I]);
    NextOperation += LengthAt(I);
  }
}

void Printer::printDebugNode(MetadataId Node) {
  const DebugNodeShape &Shape = getNodeShape(M.Metadata[Node].Kind);
  Span<uint64_t> Numbers = M.Metadata.fields(Node);
  Separator Comma;
  Out << Shape.Name << '(';
  if (Shape.Fields.empty())
    printDebugExpression(Numbers);
  for (const DebugField &Field : Shape.Fields)
    if (isShown(M.Metadata, Node, Field)) {
      Out << Comma << Field.Name << ": ";
      printField(Field, Numbers[Field.Position]);
    }
  Out << ')';
}

void Printer::printAllMetadata() {
  auto PrintList = [&](Span<MetadataId> Items) {
    Separator Comma;
    Out << '{';
    for (MetadataId Item : Items) {
      Out << Comma;
      printMetadata(Item);
    }
    Out << '}';
  };
  Out << (M.Named.empty() ? "" : "\n");
  for (const NamedMetadata &Named : M.Named) {
    Out << '!';
    Out.metadataName(Named.Name);
    Out << " = !";
    PrintList(Named.Nodes);
    Out << '\n';
  }
  Out << (Nodes.inOrder().empty() ? "" : "\n");
  for (MetadataId Node : Nodes.inOrder()) {
    Out << '!' << Nodes[Node]
        << (isDistinct(M.Metadata, Node) ? " = distinct !" : " = !");
    if (M.Metadata[Node].isDebugNode())
      printDebugNode(Node);
    else
      PrintList(M.Metadata.operands(Node));
    Out << '\n';
  }
}

} // namespace dxilgen::code
