#include "TupleReader.h"

namespace dxilgen::code::schema {

TupleReader::TupleReader(MetadataId MD, const char *What, ReadState &Found,
                         unsigned Depth)
    : M(Found.M), What(What), Found(Found), Depth(Depth) {
  // A bit-field's annotation lies in a field's, which might name itself.
  constexpr unsigned MaxDepth = 6;
  read(MD, MD, What);
  if (require(Depth <= MaxDepth, What, "allowed to nest"))
    Operands = M.Metadata.operands(MD);
}

void TupleReader::fail(const char *Subject, std::string_view Expected,
                       spec::RuleID Rule) {
  if (!Found.empty())
    return;
  Found.Problem = format("{0} is not {1}", Subject, Expected);
  Found.Rule = Rule;
}

bool TupleReader::spend(uint64_t Bytes) {
  Found.BytesSpent += Bytes;
  require(Found.BytesSpent <= Found.MaxBytes, "what the metadata stands for",
          "within the limit of 256 MiB");
  return Found.empty();
}

uint32_t TupleReader::countFields(TypeId T) {
  bool IsStruct = require(T && M.Types[T].is(TypeClass::Struct),
                          "an annotated type", "a struct");
  uint32_t Count = IsStruct ? M.Types.countMembers(T) : 0;
  return spend(Count * sizeof(FieldAnnotation)) ? Count : 0;
}

void TupleReader::noteStrayTags() {
  if (KnownTags)
    forEachTag([&](uint32_t Given, MetadataId) {
      if (!(KnownTags & spec::maskOf(Given)) && Found.Skipped.empty())
        Found.Skipped = format("{0} has the unknown tag {1}", What, Given);
    });
}

uint64_t TupleReader::getNumber(MetadataId MD, const char *Name,
                                unsigned Bits) {
  std::optional<uint64_t> N = M.findInteger(M.Metadata.constant(MD));
  return require(N && *N <= lowBits(Bits), Name, N ? "in range" : "an integer")
             ? *N
             : 0;
}

Span<uint64_t> TupleReader::getArray(MetadataId MD, const char *Name,
                                     unsigned Bits) {
  auto C = M.Metadata.constant(MD).as<ConstantId>();
  TypeId T = M.typeOf(C);
  if (!require(C && M.Constants.operands(C).empty() &&
                   M.Types[T].is(TypeClass::Array) &&
                   M.Types[M.Types.elements(T)[0]].isInteger(Bits),
               Name, format("an array of i{0}", Bits)))
    return {};
  return spend(M.Constants.data(C).size() * Bits / 8) ? M.Constants.data(C)
                                                      : Span<uint64_t>();
}

void TupleReader::read(MetadataId MD, TypeId &T, const char *Name) {
  T = M.typeOf(M.Metadata.constant(MD));
  require(bool(T), Name, "a constant of such a type");
}

void TupleReader::read(MetadataId MD, std::string &Text, const char *Name) {
  if (require(MD && M.Metadata[MD].Kind == MetadataKind::String, Name,
              "a string") &&
      spend(M.Metadata.text(MD).size()))
    Text = M.Metadata.text(MD);
}

void TupleReader::read(MetadataId MD, float &Number, const char *Name) {
  Value Given = M.Metadata.constant(MD);
  if (require(M.findReal(Given) &&
                  M.Types[M.typeOf(Given)].is(TypeClass::Float),
              Name, "a float"))
    Number = *M.findReal(Given);
}

void TupleReader::read(MetadataId MD, Value &Constant, const char *Name) {
  Constant = M.Metadata.constant(MD);
  require(bool(Constant), Name, "a constant");
}

void TupleReader::read(MetadataId MD, FunctionId &F, const char *Name) {
  F = M.Metadata.constant(MD).as<FunctionId>();
  require(bool(F), Name, "defined in the module");
}

void TupleReader::read(MetadataId MD, MetadataId &Tuple, const char *Name) {
  if (require(MD && M.Metadata[MD].Kind == MetadataKind::Tuple, Name,
              "a tuple"))
    Tuple = MD;
}

} // namespace dxilgen::code::schema
