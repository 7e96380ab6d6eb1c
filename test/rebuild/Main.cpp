// rebuild FOLDER FILE... writes into FOLDER a copy of each container, made by
// the builder. It names those that are refused, or whose copies differ.

#include "Rebuilder.h"
#include "dxilgen/Core/Container/Open.h"
#include "dxilgen/Core/Support/Files.h"
#include <fstream>
#include <iostream>

using namespace dxilgen;
using namespace dxilgen::code;

static Fault findLacking(const Shader &In, const Shader &Of, const char *Name) {
  std::vector<std::string> Has = summarize(In), Wanted = summarize(Of), Lacks;
  std::set_difference(Wanted.begin(), Wanted.end(), Has.begin(), Has.end(),
                      std::back_inserter(Lacks));
  return Lacks.empty()
             ? Fault()
             : refuse(DiagID::Other, "the {0} lacks {1}", Name, Lacks[0]);
}

static Fault rebuild(const std::string &Path, const std::string &Folder) {
  std::string Bytes, Made;
  if (Fault Wrong = readFile(Path).moveInto(Bytes))
    return Wrong;
  Result<OpenShader> Old = openShader(Bytes);
  if (!Old)
    return Old.takeFault();
  if (Fault Wrong = Rebuilder(*Old).run().moveInto(Made))
    return Wrong;
  std::ofstream(Folder + "/" + Path.substr(Path.rfind('/') + 1),
                std::ios::binary)
      << Made;
  Result<OpenShader> New = openShader(Made);
  if (!New)
    return New.takeFault();
  Fault Wrong = findLacking(*New, *Old, "copy");
  return Wrong ? Wrong : findLacking(*Old, *New, "original");
}

int main(int Count, char **Arguments) {
  int Same = 0;
  for (int I = 2; I < Count; ++I)
    if (Fault Wrong = rebuild(Arguments[I], Arguments[1]))
      std::cout << Arguments[I] << ": " << Wrong->str() << '\n';
    else
      ++Same;
  std::cout << Same << " of " << Count - 2 << " are the same\n";
  return Same && Same == Count - 2 ? 0 : 1;
}
