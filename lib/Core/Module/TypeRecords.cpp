#include "dxilgen/Core/Module/TypeRecords.h"

namespace dxilgen::code {

bool TypeRecordMerger::isNew(MetadataId Type) {
  return Seen.insert(To.Metadata.constant(Type).key()).second;
}

void TypeRecordMerger::add(const Module &From, const ModuleInfo &Info,
                           Importer &Copy) {
  for (MetadataId Given : From.findNamed(spec::kDxilTargetTypesMDName))
    if (MetadataId Node = Copy.get(Given);
        !Info.Matrices.empty() && isNew(To.Metadata.operands(Node)[0]))
      Matrices.push_back(Node);
  if (Info.Payloads.empty())
    return;
  for (MetadataId Given :
       From.findNamed(spec::kDxilDxrPayloadAnnotationsMDName)) {
    const Span<MetadataId> Fields = To.Metadata.operands(Copy.get(Given));
    if (Payloads.empty())
      Payloads.push_back(Fields[0]);
    for (size_t I = 1; I + 1 < Fields.size(); I += 2)
      if (isNew(Fields[I]))
        Payloads.insert(Payloads.end(), {Fields[I], Fields[I + 1]});
  }
}

void TypeRecordMerger::finish(const ModuleInfo &Joined) {
  if (!Matrices.empty())
    To.Named.push_back({spec::kDxilTargetTypesMDName, Matrices});
  if (!Payloads.empty() && Joined.isLibrary() && Joined.hasModel(6))
    To.Named.push_back({spec::kDxilDxrPayloadAnnotationsMDName,
                        {To.Metadata.addTuple(Payloads)}});
}

} // namespace dxilgen::code
