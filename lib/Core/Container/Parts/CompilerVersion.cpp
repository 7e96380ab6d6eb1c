// VERS: the producer of a library. Microsoft's linker joins only libraries that
// agree in it.

#include "Parts.h"

namespace dxilgen::code::parts {
namespace {

/// Two strings follow, each with its null character.
struct VersionHeader {
  Half Major, Minor;
  Word Flags, CommitCount, TextSize;
};

} // namespace

std::string writeCompilerVersion(const ModuleInfo &Info) {
  CompilerVersion V = Info.Compiler.value_or(
      CompilerVersion{DXILGEN_MAJOR, DXILGEN_MINOR, 0, 0, "", "dxilgen"});
  std::string Text;
  for (const std::string &Field : {V.Commit, V.Description})
    Text.append(takeUntil(Field, '\0')) += '\0';
  std::string Out(bytesOf(VersionHeader{V.Major, V.Minor, V.Flags,
                                        V.CommitCount, uint32_t(Text.size())}));
  padToWords(Out += Text);
  return Out;
}

Result<CompilerVersion> readCompilerVersion(std::string_view Part) {
  PartReader In(Part);
  auto Header = In.take<VersionHeader>();
  CompilerVersion V{Header.Major, Header.Minor, Header.Flags,
                    Header.CommitCount};
  std::string_view Text = In.bytes(Header.TextSize);
  size_t At = 0;
  for (std::string *Field : {&V.Commit, &V.Description})
    if (At < Text.size())
      At += (*Field = In.string(Text, At)).size() + 1;
  if (At < Text.size() ||
      In.rest() != std::string(alignTo(Text.size(), 4) - Text.size(), 0))
    In.fail("must end with at most two strings, and zeros up to a whole word");
  return In.Problem ? Result<CompilerVersion>(In.Problem) : V;
}

} // namespace dxilgen::code::parts
