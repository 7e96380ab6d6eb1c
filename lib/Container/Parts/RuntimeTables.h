// The form of the RDAT part: strings, arrays of indices, raw bytes, and tables
// of records that refer to those and to each other.

#ifndef DXILGEN_LIB_CONTAINER_PARTS_RUNTIMETABLES_H
#define DXILGEN_LIB_CONTAINER_PARTS_RUNTIMETABLES_H

#include "Container/Format.h"
#include "dxilgen/Module/ModuleInfo.h"
#include "llvm/ADT/StringMap.h"
#include <map>

namespace dxilgen::container {

using Section = spec::RuntimeDataPartType;
using Words = llvm::SmallVector<uint32_t, 16>;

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

  uint32_t string(llvm::StringRef Text);
  uint32_t array(llvm::ArrayRef<uint32_t> Items);
  uint32_t bytes(llvm::ArrayRef<uint8_t> Bytes);
  uint32_t record(Section Table, llvm::ArrayRef<uint32_t> Fields);

  llvm::Expected<Buffer> finish();

private:
  /// Returns the offset in bytes.
  uint32_t add(Section Where, const Buffer &Item, bool Share = true);

  struct Contents {
    Buffer Data;
    llvm::StringMap<uint32_t> Known;
    uint32_t RecordSize = 0;
  };
  std::map<Section, Contents> Sections;
  bool SharesRecords;
};

/// A reference that leads nowhere gives an empty value, and an error later.
class RuntimeTableReader {
public:
  explicit RuntimeTableReader(llvm::StringRef Part);

  llvm::StringRef string(uint32_t Offset);
  llvm::ArrayRef<ulittle32_t> array(uint32_t Offset);
  llvm::StringRef bytes(uint32_t Offset, uint32_t Size);
  /// Each has at least \p NumFields.
  std::vector<llvm::ArrayRef<ulittle32_t>> records(Section Table,
                                                   uint32_t NumFields);

  PartReader In;
  std::map<Section, llvm::StringRef> Sections;
};

/// Adds what an entry point's stage has beyond a function's record. Returns
/// its record, and adds to \p Flags those of spec::DxilShaderFlags.
uint32_t addNodeRecord(RuntimeTableWriter &Out, const EntryPoint &Entry,
                       uint32_t SharedBytes, uint32_t &Flags);
uint32_t addStageRecord(RuntimeTableWriter &Out, const EntryPoint &Entry,
                        uint32_t SharedBytes, uint32_t &Flags);

void addSubobject(RuntimeTableWriter &Out, const Subobject &S);

} // namespace dxilgen::container

#endif
