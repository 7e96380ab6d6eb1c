#include "ShaderOutput.h"
#include "Output.h"
#include "Paths.h"
#include "Report.h"
#include "dxilgen/Core/Container/DebugFile.h"

namespace dxilgen {

bool writeShader(const std::string &Input, const std::string &Path,
                 std::string_view Container, const std::string &DebugPath) {
  if (DebugPath.empty())
    return writeOutput(Input, Path, Container);
  const std::string Name = getFileName(DebugPath);
  code::SeparateDebugInfo Files;
  if (report(code::separateDebugInfo(Container, Name).moveInto(Files), Input))
    return false;
  const std::string Whole = Name.empty() ? DebugPath + Files.Name : DebugPath;
  for (const std::string &Other : {Input, Path})
    if (Whole == "-" || canonicalize(Whole) == canonicalize(Other))
      return fail("the debug information needs a file of its own, not {0}",
                  Whole);
  if (code::Fault E = Name.empty() ? createParentFolders(Whole) : code::Fault())
    return fail("cannot make {0}: {1}", DebugPath, E->Message);
  return writeOutput(Input, Whole, Files.PDB) &&
         writeOutput(Input, Path, Files.Shader);
}

} // namespace dxilgen
