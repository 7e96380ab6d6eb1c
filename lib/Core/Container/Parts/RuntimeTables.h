// The form of the RDAT part: strings, arrays of indices, raw bytes, and tables
// of records that refer to those and to each other.

#ifndef DXILGEN_LIB_CORE_CONTAINER_PARTS_RUNTIMETABLES_H
#define DXILGEN_LIB_CORE_CONTAINER_PARTS_RUNTIMETABLES_H

#include "Format.h"
#include "dxilgen/Core/Module/ModuleInfo.h"
#include <map>

namespace dxilgen::code::parts {

using Section = spec::RuntimeDataPartType;
using Words = std::vector<uint32_t>;

/// Stands for an array or a record that is not there.
constexpr uint32_t NoReference = UINT32_MAX;

/// Each function returns the reference to what it added. The validator compares
/// bytes, so the order of calls matters.
class RuntimeTableWriter {
public:
  explicit RuntimeTableWriter(bool SharesRecords)
      : SharesRecords(SharesRecords) {
    string("");
  }

  uint32_t string(std::string_view Text);
  uint32_t array(Span<uint32_t> Items);
  uint32_t bytes(Span<uint8_t> Bytes);
  uint32_t record(Section Table, Span<uint32_t> Fields);

  Result<std::string> finish();

private:
  /// Returns the offset in bytes.
  uint32_t add(Section Where, const std::string &Item, bool Reuses = true);

  struct Contents {
    std::string Data;
    std::unordered_map<std::string, uint32_t> Known;
    uint32_t RecordSize = 0;
  };
  std::map<Section, Contents> Sections;
  bool SharesRecords;
};

/// A reference that leads nowhere gives an empty value, and an error later.
class RuntimeTableReader {
public:
  explicit RuntimeTableReader(std::string_view Part);

  std::string_view string(uint32_t Offset);
  Span<Word> array(uint32_t Offset);
  std::string_view bytes(uint32_t Offset, uint32_t Size);
  /// Each has at least \p NumFields.
  std::vector<Span<Word>> records(Section Table, uint32_t NumFields);

  PartReader In;
  std::map<Section, std::string_view> Sections;
};

/// Adds what an entry point's stage has beyond a function's record. Returns
/// its record, and adds to \p Flags those of spec::DxilShaderFlags.
uint32_t addNodeRecord(RuntimeTableWriter &Out, const EntryPoint &Entry,
                       uint32_t SharedBytes, uint32_t &Flags);
uint32_t addStageRecord(RuntimeTableWriter &Out, const EntryPoint &Entry,
                        uint32_t SharedBytes, uint32_t &Flags);

void addSubobject(RuntimeTableWriter &Out, const Subobject &S);

} // namespace dxilgen::code::parts

#endif
