// Reads and writes the metadata that holds a shader's source.

#include "dxilgen/Core/Code/DebugInfo.h"
#include "dxilgen/Table/Facts.h"

namespace dxilgen::code {

static std::vector<std::string> readStrings(const Module &M, MetadataId Tuple) {
  std::vector<std::string> All;
  for (MetadataId Each : M.Metadata.operands(Tuple))
    All.emplace_back(M.Metadata.text(Each));
  return All;
}

Sources readSources(const Module &M) {
  auto ReadFirst = [&](const char *Name) {
    const Span<MetadataId> Nodes = M.findNamed(Name);
    return readStrings(M, Nodes.empty() ? MetadataId() : Nodes[0]);
  };
  Sources Found;
  for (MetadataId File : M.findNamed(spec::kDxilSourceContentsMDName))
    if (std::vector<std::string> Pair = readStrings(M, File); Pair.size() == 2)
      Found.Files.push_back({std::move(Pair[0]), std::move(Pair[1])});
  for (std::string &Name : ReadFirst(spec::kDxilSourceMainFileNameMDName))
    Found.MainFile = std::move(Name);
  Found.Defines = ReadFirst(spec::kDxilSourceDefinesMDName);
  Found.Arguments = ReadFirst(spec::kDxilSourceArgsMDName);
  return Found;
}

void writeSources(Module &M, const Sources &Given) {
  if (Given.Files.empty())
    return;
  auto AddStrings = [&](Span<std::string> Texts) {
    std::vector<MetadataId> All;
    for (const std::string &Text : Texts)
      All.push_back(M.Metadata.addString(Text));
    return M.Metadata.addTuple(All);
  };
  NamedMetadata Contents{spec::kDxilSourceContentsMDName};
  for (const SourceFile &File : Given.Files)
    Contents.Nodes.push_back(AddStrings({File.Name, File.Text}));
  M.Named.push_back(std::move(Contents));
  M.Named.push_back(
      {spec::kDxilSourceDefinesMDName, {AddStrings(Given.Defines)}});
  M.Named.push_back(
      {spec::kDxilSourceMainFileNameMDName, {AddStrings({Given.MainFile})}});
  M.Named.push_back(
      {spec::kDxilSourceArgsMDName, {AddStrings(Given.Arguments)}});
}

} // namespace dxilgen::code
