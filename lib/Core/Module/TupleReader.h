// Reads one tuple of metadata by its format, and checks it on the way.

#ifndef DXILGEN_LIB_CORE_MODULE_TUPLEREADER_H
#define DXILGEN_LIB_CORE_MODULE_TUPLEREADER_H

#include "Format.h"

namespace dxilgen::code::schema {

/// What the readers of one module share.
struct ReadState {
  /// Tuples may be shared, so a small module could stand for any amount.
  static constexpr uint64_t MaxBytes = uint64_t(256) << 20;

  bool empty() const { return Problem.empty(); }

  const Module &M;
  /// The first thing that cannot be read, and the rule that it breaks.
  std::string Problem = {};
  spec::RuleID Rule = {};
  /// Something that is passed over and that ModuleInfo does not keep.
  std::string Skipped = {};
  uint64_t BytesSpent = 0;
};

/// What is missing or of the wrong kind stays as it was.
class TupleReader {
public:
  static constexpr bool Reads = true;

  TupleReader(MetadataId MD, const char *What, ReadState &Found,
              unsigned Depth = 0);

  bool require(bool Holds, const char *Subject, std::string_view Expected,
               spec::RuleID Rule = spec::RuleID::MetaWellFormed) {
    if (!Holds)
      fail(Subject, Expected, Rule);
    return Holds;
  }

  unsigned count() const { return Operands.size(); }
  MetadataId at(unsigned I) const {
    return I < count() ? Operands[I] : MetadataId();
  }
  /// Of an annotated type, which must be a struct.
  uint32_t countFields(TypeId T);

  void size(unsigned Wanted) {
    if (count() != Wanted)
      fail("the number of fields", std::to_string(Wanted),
           spec::RuleID::MetaWellFormed);
  }
  template <typename P, typename T> bool has(P Position, T) const {
    return bool(at(unsigned(Position)));
  }
  template <typename P, typename T>
  void field(P Position, T &&Field, const char *Name) {
    read(at(unsigned(Position)), Field, Name);
  }
  /// A tuple that may be null.
  template <typename P, typename Mapper>
  void group(P Position, const char *Name, Mapper Map) {
    if (MetadataId MD = at(unsigned(Position))) {
      TupleReader Inner(MD, Name, Found, Depth + 1);
      Map(Inner);
      Inner.noteStrayTags();
    }
  }
  template <typename P, typename T, typename... Mapper>
  void tag(P Tag, T &&Field, const char *Name, Mapper... Map) {
    KnownTags |= spec::maskOf(Tag);
    forEachTag([&](uint32_t Given, MetadataId MD) {
      if (Given == uint32_t(Tag))
        read(MD, Field, Name, Map...);
    });
  }
  void rest(OtherTags &Others) {
    forEachTag([&](uint32_t Given, MetadataId MD) {
      if (!(KnownTags & spec::maskOf(Given)))
        Others.emplace_back(Given, MD);
    });
    KnownTags = 0;
  }
  /// The operands from \p First on, two for each item.
  template <typename T, typename Mapper>
  void pairs(unsigned First, std::vector<T> &List, Mapper Map) {
    require(count() % 2 == First % 2, What, "made of pairs");
    for (unsigned I = First; I < count() && spend(sizeof(T)); I += 2)
      Map(I, List.emplace_back());
  }

  /// An array of zeros counts as empty.
  template <typename T>
  void array(unsigned Position, std::vector<T> &List, const char *Name) {
    Span<uint64_t> Numbers = getArray(at(Position), Name, 8 * sizeof(T));
    List.assign(Numbers.begin(), Numbers.end());
  }
  template <typename Visitor> void forEachTag(Visitor Visit) {
    require(count() % 2 == 0, What, "made of pairs");
    for (unsigned I = 0; I + 1 < count() && spend(1); I += 2)
      Visit(getNumber(at(I), "a property's tag", 32), at(I + 1));
  }

  /// False once reading has failed.
  bool spend(uint64_t Bytes);

private:
  void fail(const char *Subject, std::string_view Expected, spec::RuleID Rule);
  void noteStrayTags();
  uint64_t getNumber(MetadataId MD, const char *Name, unsigned Bits);
  Span<uint64_t> getArray(MetadataId MD, const char *Name, unsigned Bits);

  template <typename T> void read(MetadataId MD, T &Field, const char *Name) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>)
      Field = T(getNumber(MD, Name, 8 * sizeof(T)));
    else
      read(MD, Field, Name, [](TupleReader &F, T &Parts) { map(F, Parts); });
  }
  template <typename T, typename Mapper>
  void read(MetadataId MD, T &Field, const char *Name, Mapper Map) {
    TupleReader Inner(MD, Name, Found, Depth + 1);
    Map(Inner, Field);
    Inner.noteStrayTags();
  }
  template <typename T>
  void read(MetadataId MD, std::optional<T> &Field, const char *Name) {
    read(MD, Field.emplace(), Name);
  }
  template <typename T, typename Mapper>
  void read(MetadataId MD, std::optional<T> &Field, const char *Name,
            Mapper Map) {
    read(MD, Field.emplace(), Name, Map);
  }
  template <typename Wire, typename T>
  void read(MetadataId MD, As<Wire, T> Wrapped, const char *Name) {
    Wrapped.Value =
        T(getNumber(MD, Name, 8 * std::min(sizeof(Wire), sizeof(T))));
  }
  /// Null stands for an empty list.
  template <typename T>
  void read(MetadataId MD, std::vector<T> &List, const char *Name) {
    if (!MD)
      return;
    TupleReader Items(MD, Name, Found, Depth + 1);
    for (unsigned I = 0; I != Items.count() && spend(sizeof(T)); ++I)
      read(Items.at(I), List.emplace_back(), Name);
  }
  template <typename T>
  void read(MetadataId MD, Always<T> Wrapped, const char *Name) {
    read(MD, Wrapped.List, Name);
  }

  /// A type is given as an undefined value of it.
  void read(MetadataId MD, TypeId &T, const char *Name);
  void read(MetadataId MD, std::string &Text, const char *Name);
  void read(MetadataId MD, float &Number, const char *Name);
  void read(MetadataId MD, Value &Constant, const char *Name);
  void read(MetadataId MD, FunctionId &F, const char *Name);
  void read(MetadataId MD, MetadataId &Tuple, const char *Name);

  const Module &M;
  Span<MetadataId> Operands;
  const char *What;
  ReadState &Found;
  unsigned Depth;
  uint64_t KnownTags = 0;
};

} // namespace dxilgen::code::schema

#endif
