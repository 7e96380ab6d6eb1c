// dxil-edit: changes a compiled shader.

#include "Arguments.h"
#include "Crashes.h"
#include "Output.h"
#include "Report.h"
#include "RunTool.h"
#include "System.h"
#include "dxilgen/Core/Edit/Edit.h"
#include "dxilgen/Core/Support/Files.h"

using namespace dxilgen;
using code::EditOptions;

constexpr bool Repeats = true;
static constexpr Option
    Output =
        {"o", "FILE",
         "The output file, which may be the input (default: standard output)"},
    Rebind = {"rebind", "NAME=REGISTER",
              "Move a resource, as in Albedo=t3,space1 or t0,space0=t3,space1",
              Repeats},
    Specialize = {"specialize", "MEMBER=VALUE",
                  "Make a member of a constant buffer a constant, as in "
                  "Scene.count=3 or b0+16:f32=0.5",
                  Repeats},
    RemoveUnused = {"remove-unused", nullptr,
                    "Remove the resources that no code uses"},
    Strip = {"strip", "LIST",
             "Remove any of debug, reflection, root-signature and private",
             Repeats},
    SetRootSignature = {"set-root-signature", "FILE",
                        "Take the root signature from a container, an RTS0 "
                        "part or text"},
    DebugOutput = {"debug-output", "FILE",
                   "Move the debug information to this PDB, or into this "
                   "folder if it ends in /"},
    Extract = {"extract", "PART", "Write only this part, such as RTS0"},
    Sign = {"sign", nullptr,
            "Verify and write the hash, even if the old one is stale"},
    Reencode = {"reencode", nullptr,
                "Write each module again, and keep every other part"};

static bool readStrip(std::string_view List, EditOptions &Options) {
  const std::pair<std::string_view, bool &> Choices[] = {
      {"debug", Options.StripsDebug},
      {"reflection", Options.StripsReflection},
      {"root-signature", Options.StripsRootSignature},
      {"private", Options.StripsPrivate}};
  do {
    const std::string_view Word = code::takeUntil(List, ',');
    List.remove_prefix(Word.size());
    const auto *Found = std::find_if(
        std::begin(Choices), std::end(Choices),
        [&](const auto &Each) { return Each.first == code::trimFront(Word); });
    if (Found == std::end(Choices))
      return fail("--strip takes debug, reflection, root-signature or private, "
                  "not '{0}'",
                  Word);
    Found->second = true;
  } while (code::consumeFront(List, ","));
  return true;
}

static bool readRootSignature(const std::string &Path, EditOptions &Options) {
  if (Options.StripsRootSignature)
    return fail(
        "give --strip=root-signature or --set-root-signature, not both");
  return !report(readInput(Path).moveInto(Options.RootSignature), Path) &&
         !report(decodeText(*Options.RootSignature), Path);
}

static bool readOptions(const Arguments &Given, EditOptions &Options) {
  for (const std::string &Text : Given.getAll(Rebind))
    if (report(code::parseRebinding(Text).moveInto(
            Options.Rebindings.emplace_back())))
      return false;
  for (const std::string &Text : Given.getAll(Specialize))
    if (report(code::parseSpecialization(Text).moveInto(
            Options.Specializations.emplace_back())))
      return false;
  for (const std::string &List : Given.getAll(Strip))
    if (!readStrip(List, Options))
      return false;
  if (Given.has(DebugOutput) && (Options.StripsDebug || Given.has(Extract)))
    return fail("--debug-output goes with neither --strip=debug nor --extract");
  Options.RemovesUnused = Given.has(RemoveUnused);
  Options.Signs = Given.has(Sign);
  Options.Reencodes = Given.has(Reencode);
  return !Given.has(SetRootSignature) ||
         readRootSignature(Given.get(SetRootSignature), Options);
}

static bool run(const Arguments &Given) {
  EditOptions Options;
  if (!readOptions(Given, Options) || !checkTakesBinary(Given.get(Output, "-")))
    return false;
  // A part can be taken from a file whose hashes are stale.
  const bool OnlyExtracts =
      Given.has(Extract) && !Options.changesShader() && !Options.Reencodes;
  auto Tool = [&](std::string_view Bytes) -> code::Result<ToolOutput> {
    code::Result<ToolOutput> Edited = OnlyExtracts
                                          ? ToolOutput{std::string(Bytes)}
                                          : code::edit(Bytes, Options);
    if (Edited && Given.has(Extract))
      if (code::Fault E = code::extractPart(Edited->Bytes, Given.get(Extract))
                              .moveInto(Edited->Bytes))
        return E;
    return Edited;
  };
  // A part cannot stand in for the shader that it came from.
  return (Given.has(Extract) ? runTool : runEditor)(
      Given.Operands[0], Given.get(Output, "-"), takingBinary(Tool),
      Given.get(DebugOutput));
}

int main(int Argc, char **Argv) {
  installCrashHandlers();
  Command Edit{"",
               "Changes a compiled shader: a container or bitcode",
               "FILE",
               1,
               1,
               {Output, Rebind, Specialize, RemoveUnused, Strip,
                SetRootSignature, DebugOutput, Extract, Sign, Reencode},
               run};
  return finish(
      Program{"dxil-edit", DXILGEN_VERSION, "", {Edit}}.run(Argc, Argv));
}
