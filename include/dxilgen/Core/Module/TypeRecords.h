// Joins several modules' metadata about matrices and payloads, which ModuleInfo
// reads but does not write.

#ifndef DXILGEN_CORE_MODULE_TYPERECORDS_H
#define DXILGEN_CORE_MODULE_TYPERECORDS_H

#include "dxilgen/Core/Code/Importer.h"
#include "dxilgen/Core/Module/ModuleInfo.h"
#include <set>

namespace dxilgen::code {

class TypeRecordMerger {
public:
  explicit TypeRecordMerger(Module &To) : To(To) {}

  /// \p Copy imports from \p From. A type keeps its first record.
  void add(const Module &From, const ModuleInfo &Info, Importer &Copy);
  /// Writes the records that the joined shader's target allows.
  void finish(const ModuleInfo &Joined);

private:
  bool isNew(MetadataId Type);

  Module &To;
  std::set<uint32_t> Seen;
  std::vector<MetadataId> Matrices;
  /// A tag comes first, and then each payload's type and its fields.
  std::vector<MetadataId> Payloads;
};

} // namespace dxilgen::code

#endif
