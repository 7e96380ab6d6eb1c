// Rules for constant buffers and the places of their members.

#include "Verifier.h"

namespace dxilgen::code::verify {

constexpr uint32_t MaxBufferBytes = spec::kMaxCBufferSize * RowBytes;

namespace {

class MemberChecker {
public:
  explicit MemberChecker(Verifier &V) : V(V) {
    // Other containers keep these where the validator does not look.
    if (V.Info.isLibrary() || !V.Info.hasValidator(5))
      for (const StructAnnotation &A : V.Info.Annotations.Structs)
        Layouts[A.Type] = &A;
  }

  void check(const ResourceRecord &R) {
    Buffer = &R;
    Taken.clear();
    if (const StructAnnotation *Layout = Layouts[R.getStruct(V.M)])
      place(*Layout, 0);
  }

private:
  void place(const StructAnnotation &Layout, uint64_t Start);
  void placeMember(const FieldAnnotation &Field, TypeId T, uint64_t Start,
                   uint32_t Room);
  void take(const FieldAnnotation &Field, uint64_t First, uint64_t End);

  Verifier &V;
  std::map<TypeId, const StructAnnotation *> Layouts;
  const ResourceRecord *Buffer = nullptr;
  /// By their ends: the starts and names of the members that are placed.
  std::map<uint64_t, std::pair<uint64_t, std::string_view>> Taken;
  /// Structs that share empty members can stand for exponentially many.
  int64_t StepsLeft = 1 << 22;
};

} // namespace

void MemberChecker::take(const FieldAnnotation &Field, uint64_t First,
                         uint64_t End) {
  auto Other = Taken.upper_bound(First);
  if (Other != Taken.end() && Other->second.first < End)
    V.fail(RuleID::SmCBufferOffsetOverlap, *Buffer,
           "'{0}' starts at byte {1} of {2}, but '{3}' has bytes {4} to {5}",
           Field.Name, First, Buffer->describe(), Other->second.second,
           Other->second.first, Other->first - 1);
  else if (First != End)
    Taken[End] = {First, Field.Name};
}

/// \p Start and \p Room are those of the struct that the field is in.
void MemberChecker::placeMember(const FieldAnnotation &Field, TypeId T,
                                uint64_t Start, uint32_t Room) {
  const uint64_t Offset = Field.Offset.value_or(0);
  const bool IsArray = V.Types[T].is(TypeClass::Array);
  uint64_t Count = 1;
  for (; V.Types[T].is(TypeClass::Array); T = V.Types.elements(T)[0])
    Count = multiplySaturating(Count, V.Types[T].Number);
  // A matrix is arrays of vectors, or a struct that holds those.
  const StructAnnotation *Inner = Field.Matrix ? nullptr : Layouts[T];
  uint64_t Size = Inner                              ? Inner->Size
                  : V.Types[T].is(TypeClass::Struct) ? 0
                                                     : V.Sizes.getSize(T);
  if (Field.Matrix && V.Types[T].is(TypeClass::Struct) &&
      V.Types.countMembers(T))
    Size = measureMatrix(*Field.Matrix,
                         V.Sizes.getSize(V.Types.scalar(
                             V.Types.stripArrays(V.Types.member(T, 0)))));
  const uint64_t Bytes = repeatInRows(Size, Count);
  if (!Bytes)
    return;
  if (IsArray && (!Field.Offset || Offset % RowBytes) &&
      (!Field.Matrix || Bytes > RowBytes))
    V.fail(RuleID::SmCBufferArrayOffsetAlignment, *Buffer,
           Field.Offset ? "the array '{0}' of {1} is at byte {2}, but must "
                          "start a row of {3}"
                        : "the array '{0}' of {1} has no offset",
           Field.Name, Buffer->describe(), Offset, RowBytes);
  if (Offset + Bytes > Room)
    return V.fail(
        RuleID::SmCBufferElementOverflow, *Buffer,
        "'{0}' needs its struct in {1} to have {2} bytes, but it has {3}",
        Field.Name, Buffer->describe(), Offset + Bytes, Room);
  if (!Inner)
    return take(Field, Start + Offset, Start + Offset + Bytes);
  for (uint64_t I = 0; I != Count && StepsLeft > 0; ++I)
    place(*Inner, Start + Offset + I * alignTo(Size, RowBytes));
}

void MemberChecker::place(const StructAnnotation &Layout, uint64_t Start) {
  --StepsLeft;
  for (size_t I = 0; I != Layout.Fields.size() && StepsLeft-- > 0; ++I) {
    const uint64_t Before = V.countFaults();
    placeMember(Layout.Fields[I], V.Types.member(Layout.Type, I), Start,
                Layout.Size);
    StepsLeft -= int64_t(V.countFaults() - Before) * MaxFindings;
  }
}

void checkConstantBuffers(Verifier &V) {
  MemberChecker Members(V);
  for (const ResourceRecord &R :
       V.Info.Resources[spec::ResourceClass::CBuffer]) {
    if (!R.getStruct(V.M))
      V.fail(RuleID::SmCBufferTemplateTypeMustBeStruct, R,
             "the symbol of {0} must be a struct, or an array of them",
             R.describe());
    else if (R.Binding.Size != 1 &&
             !V.Types[R.getDeclared(V.M)].is(TypeClass::Array))
      V.fail(RuleID::SmCBufferTemplateTypeMustBeStruct, R,
             "{0} does not take one register, so its symbol must be an array",
             R.describe());
    if (R.Size > MaxBufferBytes)
      V.fail(RuleID::SmCBufferSize, R,
             "{0} takes {1} bytes, but may take at most {2}", R.describe(),
             R.Size, MaxBufferBytes);
    Members.check(R);
  }
}

} // namespace dxilgen::code::verify
