// Turns places into text, and findings into errors.

#include "Report.h"
#include "IR/Internal.h"
#include "Module/Signatures.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::verify;

static std::string describeRecord(const Place &At) {
  if (At.Resource)
    return At.Resource->describe();
  if (At.Element)
    return "signature element '" + describeElement(*At.Element) + "'";
  if (At.Variable)
    return "@" + At.Variable->getName().str();
  if (At.Entry && !At.Code)
    return "entry point '" + At.Entry->Name + "'";
  return At.Name.empty() ? "" : "!" + At.Name.str();
}

void Report::add(const char *Rule, const Place &At, DiagID Kind,
                 std::string Cause) {
  ++NumFaults;
  Finding New;
  New.IsWarning = !*Rule && !Options.IsLowered;
  unsigned &Count = New.IsWarning ? NumWarnings : NumErrors;
  if (Count == MaxFindings)
    return;
  New.Where = At.Code       ? Site(*At.Code)
              : At.Function ? Site(*At.Function)
                            : Site();
  if (At.Code && At.Entry && At.Entry->Function != At.Code->getFunction())
    New.Where.Entry = At.Entry->Function->getName();
  if (!Told.insert(New.Where.Function + '\0' + Rule + Cause).second)
    return;
  ++Count;
  New.Rule = Rule;
  New.Kind = Kind;
  New.Cause = std::move(Cause);
  New.Record = describeRecord(At);
  if (At.Code && !Options.IsLowered) {
    raw_string_ostream OS(New.Instruction);
    At.Code->print(OS, Slots);
    New.Instruction = StringRef(New.Instruction).ltrim().str();
  }
  Found.push_back(std::move(New));
}

bool Report::note(const char *Rule, const Place &At, Error Failure) {
  if (!Failure)
    return false;
  handleAllErrors(locate(std::move(Failure), {}), [&](const Diagnostic &D) {
    add(Rule, At, D.getKind(), D.getCause());
  });
  return true;
}

std::string verify::listCases(const EnumInfo &Enum, uint64_t Mask) {
  std::vector<std::string> Names;
  for (const EnumCase &Case : Enum.Cases)
    if (Mask & spec::maskOf(Case.Value))
      Names.push_back(Case.Name);
  return listChoices(Names);
}

void dxilgen::addFindings(Findings &Found, const char *Rule, Error Failure,
                          StringRef Record) {
  handleAllErrors(locate(std::move(Failure), {}), [&](const Diagnostic &D) {
    Found.push_back({Rule, D.getCause(), D.getKind(), D.getSite(), "",
                     Record.str(), !*Rule});
  });
}

Error Finding::toError() const {
  return diagnose(Where, Kind,
                  Rule.empty() ? Cause : Cause + " (" + Rule + ")");
}

bool dxilgen::isValid(const Findings &Found) {
  return all_of(Found, [](const Finding &F) { return F.IsWarning; });
}

Error dxilgen::toError(const Findings &Found) {
  constexpr unsigned Limit = 20;
  Error All = Error::success();
  unsigned Count = 0;
  for (const Finding &F : Found)
    if (!F.IsWarning && ++Count <= Limit)
      All = joinErrors(std::move(All), F.toError());
  if (Count <= Limit)
    return All;
  return joinErrors(
      std::move(All),
      diagnose(DiagID::Limit, "and " + Twine(Count - Limit) + " more"));
}
