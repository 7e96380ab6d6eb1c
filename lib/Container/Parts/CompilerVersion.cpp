// VERS: the producer of a library. Microsoft's linker joins only libraries that
// agree in it.

#include "Parts.h"

using namespace llvm;

namespace dxilgen::container {
namespace {

/// Two strings follow, each with its null character.
struct VersionHeader {
  ulittle16_t Major, Minor;
  ulittle32_t Flags, CommitCount, TextSize;
};

} // namespace

Buffer writeCompilerVersion(const ModuleInfo &Info) {
  CompilerVersion V = Info.Compiler.value_or(
      CompilerVersion{DXILGEN_MAJOR, DXILGEN_MINOR, 0, 0, "", "dxilgen"});
  std::string Text;
  for (StringRef Field : {StringRef(V.Commit), StringRef(V.Description)})
    Text += Field.split('\0').first.str() + '\0';
  Buffer Out;
  append(Out, VersionHeader{ulittle16_t(V.Major), ulittle16_t(V.Minor),
                            ulittle32_t(V.Flags), ulittle32_t(V.CommitCount),
                            ulittle32_t(Text.size())});
  append_range(Out, Text);
  padToWords(Out);
  return Out;
}

Expected<CompilerVersion> readCompilerVersion(StringRef Part) {
  PartReader In(Part);
  auto Header = In.take<VersionHeader>();
  auto [Commit, Rest] = In.bytes(Header.TextSize).split('\0');
  if (Error E = In.takeError())
    return E;
  return CompilerVersion{Header.Major, Header.Minor,
                         Header.Flags, Header.CommitCount,
                         Commit.str(), Rest.split('\0').first.str()};
}

} // namespace dxilgen::container
