// RDAT: subobjects, which a container keeps nowhere else.

#include "Parts.h"
#include "RuntimeTables.h"

namespace dxilgen::code::parts {
namespace {

/// A record is the kind, the name, and up to four fields.
constexpr unsigned NumFields = 6;

class FieldWriter {
public:
  template <typename T> void operator()(const T &Number) {
    Fields.push_back(uint32_t(Number));
  }
  void operator()(const std::string &Text) {
    Fields.push_back(Out.string(Text));
  }
  void operator()(const std::vector<uint8_t> &Bytes) {
    Fields.insert(Fields.end(), {Out.bytes(Bytes), uint32_t(Bytes.size())});
  }
  void operator()(const std::vector<std::string> &Names) {
    Words Offsets;
    for (const std::string &Name : Names)
      Offsets.push_back(Out.string(Name));
    Fields.push_back(Out.array(Offsets));
  }

  RuntimeTableWriter &Out;
  Words Fields;
};

class FieldReader {
public:
  template <typename T> void operator()(T &Number) { Number = T(next()); }
  void operator()(std::string &Text) { Text = Tables.string(next()); }
  void operator()(std::vector<uint8_t> &Bytes) {
    uint32_t Offset = next();
    append(Bytes, Tables.bytes(Offset, next()));
  }
  void operator()(std::vector<std::string> &Names) {
    for (uint32_t Offset : Tables.array(next()))
      if (!Tables.In.failed())
        Names.emplace_back(Tables.string(Offset));
  }

  RuntimeTableReader &Tables;
  Span<Word> Fields;

private:
  uint32_t next() { return std::exchange(Fields, Fields.dropFront())[0]; }
};

} // namespace

/// False for an unknown kind.
template <typename Visitor, typename T>
static bool visitFields(Visitor &Visit, T &S) {
  using Kind = spec::SubobjectKind;
  auto All = [&](auto &...Fields) { return (Visit(Fields), ..., true); };
  All(S.Kind, S.Name);
  switch (S.Kind) {
  case Kind::StateObjectConfig:
    return All(S.Flags);
  case Kind::GlobalRootSignature:
  case Kind::LocalRootSignature:
    return All(S.RootSignature);
  case Kind::SubobjectToExportsAssociation:
    return All(S.Associated, S.Exports);
  case Kind::RaytracingShaderConfig:
    return All(S.MaxPayloadSize, S.MaxAttributeSize);
  case Kind::RaytracingPipelineConfig:
    return All(S.MaxRecursionDepth);
  case Kind::RaytracingPipelineConfig1:
    return All(S.MaxRecursionDepth, S.Flags);
  case Kind::HitGroup:
    return All(S.HitGroup, S.AnyHit, S.ClosestHit, S.Intersection);
  default:
    return false;
  }
}

void addSubobject(RuntimeTableWriter &Out, const Subobject &S) {
  FieldWriter Write{Out, {}};
  visitFields(Write, S);
  Write.Fields.resize(NumFields);
  Out.record(Section::SubobjectTable, Write.Fields);
}

Result<std::vector<Subobject>> readSubobjects(std::string_view Part) {
  RuntimeTableReader Tables(Part);
  FieldReader Read{Tables, {}};
  std::vector<Subobject> All;
  for (Span<Word> Record : Tables.records(Section::SubobjectTable, NumFields)) {
    Read.Fields = Record;
    if (!visitFields(Read, All.emplace_back()))
      Tables.In.fail("has a subobject of the unknown kind {0}",
                     uint32_t(Record[0]));
  }
  if (Fault E = Tables.In.Problem)
    return E;
  return All;
}

} // namespace dxilgen::code::parts
