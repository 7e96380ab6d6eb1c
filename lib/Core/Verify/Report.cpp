// Turns places into text.

#include "Report.h"
#include "dxilgen/Core/Code/DebugInfo.h"
#include "dxilgen/Core/Code/Printer.h"
#include "dxilgen/Core/Module/Signatures.h"

namespace dxilgen::code::verify {

static std::string describeRecord(const Place &At) {
  if (At.Resource)
    return At.Resource->describe();
  if (At.Element)
    return format("signature element '{0}'", describeElement(*At.Element));
  if (At.Entry && !At.Code)
    return format("entry point '{0}'", At.Entry->Name);
  return format(At.Pattern, At.Name);
}

void Report::add(Rule Broken, const Place &At, DiagID Kind, std::string Cause) {
  ++NumFaults;
  bool IsWarning = Broken.IsWarning && !Options.IsLowered && !Options.OnlyCalls;
  unsigned &Count = IsWarning ? NumWarnings : NumErrors;
  FunctionId In = At.Code && !At.Code.In ? Current : At.Code.In;
  if (Count == MaxFindings || !Reported.emplace(In, Broken.Name + Cause).second)
    return;
  ++Count;
  Site Where{In ? M.Functions[In].Name : ""};
  if (In && At.Code.Id)
    findInSource(M, M.Functions[In].Code[At.Code.Id].Location, Where);
  if (At.Code && At.Entry && At.Entry->Function != In)
    Where.Entry = M.Functions[At.Entry->Function].Name;
  All.push_back({Broken.Name,
                 std::move(Cause),
                 Kind,
                 std::move(Where),
                 "",
                 describeRecord(At),
                 IsWarning,
                 {In, At.Code.Id}});
}

bool Report::note(Rule Broken, const Place &At, Fault Found) {
  if (Found)
    add(Found->Rule ? *Found->Rule : Broken, At, Found->Kind,
        std::move(Found->Message));
  return Found.has_value();
}

Findings Report::take() {
  std::vector<InstRef> Places;
  for (const Finding &F : All)
    if (F.At)
      Places.push_back(F.At);
  // Those of a module that was just lowered mean nothing to the user.
  if (Places.empty() || Options.IsLowered)
    return std::move(All);
  std::vector<std::string> Texts = describe(M, Places);
  auto Text = Texts.begin();
  for (Finding &F : All)
    if (F.At)
      F.Instruction = std::move(*Text++);
  return std::move(All);
}

} // namespace dxilgen::code::verify
