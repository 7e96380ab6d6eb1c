#include "dxilgen/Core/Reflect/Sources.h"
#include "dxilgen/Core/Container/DebugFile.h"
#include "dxilgen/Core/Container/Open.h"
#include "dxilgen/Core/Support/Files.h"
#include "dxilgen/Core/Support/Ranges.h"
#include <set>

namespace dxilgen::code {

/// Says where else the source may be.
static Failure explainNoSources(const std::optional<ContainerView> &View) {
  if (View && View->find(spec::ShaderSourceInfoPart))
    return refuse(DiagID::Unsupported,
                  "the sources are in the SRCI part, which is compressed and "
                  "not read; compile with -Qsource_in_debug_module");
  if (View && View->find(spec::ShaderDebugNamePart) &&
      !View->find(spec::ShaderDebugInfoDXILPart))
    return refuse(DiagID::FileKind, "the shader's debug information is in a "
                                    "PDB file; give that instead");
  return refuse(DiagID::FileKind,
                "no source is embedded; compile with DXC's -Zi -Qembed_debug, "
                "or clang's -g -gembed-source");
}

Result<Sources> findSources(std::string_view Bytes) {
  std::string Inner;
  if (identifyFile(Bytes) == FileKind::PDB) {
    if (Fault E = readPDB(Bytes).moveInto(Inner))
      return E;
    Bytes = Inner;
  }
  std::optional<ContainerView> View;
  if (identifyFile(Bytes) != FileKind::Bitcode)
    if (Fault E = identifyFile(Bytes) == FileKind::Container
                      ? readContainer(Bytes).moveInto(View)
                      : refuseAsShader(Bytes))
      return E;
  if (View && View->MainPart.empty())
    return explainNoSources(View);
  constexpr bool SkipBodies = true;
  Result<Module> M =
      View ? readModuleIn(*View,
                          View->find(spec::ShaderDebugInfoDXILPart)
                              ? spec::ShaderDebugInfoDXILPart
                              : View->MainPart,
                          SkipBodies)
           : readModuleIn(Bytes, {}, Bytes, SkipBodies);
  if (!M)
    return M.takeFault();
  Sources Found = readSources(*M);
  if (Found.Files.empty())
    return explainNoSources(View);
  return Found;
}

/// Windows gives these names to devices, in any folder and with any extension.
static bool isDeviceName(std::string_view Name) {
  const std::string Stem = toUpper(takeUntil(takeUntil(Name, '.'), ' '));
  return contains<const char *>(
             {"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"}, Stem) ||
         ((Stem.starts_with("COM") || Stem.starts_with("LPT")) &&
          Stem.size() > 3 && Stem.size() < 6 && !isLetter(Stem[3]));
}

/// Empty for one that names no file or folder, such as "..".
static std::string getSafeName(std::string_view Given) {
  constexpr size_t Longest = 200;
  // Windows drops dots and spaces at the end.
  std::string Name = toUnicode(Given.substr(0, Longest));
  Name.erase(Name.find_last_not_of(". ") + 1);
  for (char &C : Name)
    if (uint8_t(C) < ' ' || contains(std::string_view("<>:\"|?*"), C))
      C = '_';
  return isDeviceName(Name) ? '_' + Name : Name;
}

std::vector<std::string> getSafePaths(Span<SourceFile> Files) {
  constexpr size_t MaxFolders = 16;
  // In capitals, since many file systems do not tell the cases apart.
  std::set<std::string> Taken, Folders;
  std::vector<std::string> Paths;
  for (const SourceFile &File : Files) {
    std::vector<std::string> Names;
    for (std::string_view Rest = File.Name; !Rest.empty();) {
      const size_t End = std::min(Rest.find_first_of("/\\"), Rest.size());
      if (std::string Name = getSafeName(Rest.substr(0, End)); !Name.empty())
        Names.push_back(std::move(Name));
      Rest.remove_prefix(std::min(End + 1, Rest.size()));
    }
    if (Names.empty())
      Names.emplace_back("source");
    std::string &Path = Paths.emplace_back();
    for (size_t I = Names.size() - std::min(Names.size(), MaxFolders + 1);
         I != Names.size(); ++I) {
      const bool IsFile = I + 1 == Names.size();
      std::string Next = Path + Names[I];
      for (size_t Number = Paths.size();
           Taken.count(toUpper(Next)) ||
           (IsFile && Folders.count(toUpper(Next)));
           ++Number)
        Next = format("{0}{1}-{2}", Path, Number, Names[I]);
      (IsFile ? Taken : Folders).insert(toUpper(Next));
      Path = IsFile ? Next : Next + '/';
    }
  }
  return Paths;
}

} // namespace dxilgen::code
