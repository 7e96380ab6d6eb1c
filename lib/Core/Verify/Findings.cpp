// Spells findings.

#include "dxilgen/Core/Verify/Findings.h"
#include "dxilgen/Core/Support/Json.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen {

using namespace code;

Failure Finding::toFailure() const {
  return {Kind, format("{0} ({1})", Cause, Rule), Where};
}

bool isValid(const Findings &Found) {
  return allOf(Found, &Finding::IsWarning);
}

std::string printAsJSON(const Findings &Found, std::string_view FileName) {
  auto OrNull = [](std::string_view Text) {
    return Text.empty() ? Json() : Text;
  };
  auto DescribePlace = [](const SourceLocation &At) {
    return At ? Json::object({{"file", At.File},
                              {"line", At.Line},
                              {"column", At.Column}})
              : Json();
  };
  auto Describe = [&](const Finding &F) {
    return Json::object({{"severity", F.IsWarning ? "warning" : "error"},
                         {"rule", OrNull(F.Rule)},
                         {"identifier", getIdentifier(F.Kind)},
                         {"function", OrNull(F.Where.Function)},
                         {"entry", OrNull(F.Where.Entry)},
                         {"source", DescribePlace(F.Where.Location)},
                         {"instruction", OrNull(F.Instruction)},
                         {"record", OrNull(F.Record)},
                         {"message", OrNull(F.Cause)}});
  };
  return Json::object({{"file", OrNull(FileName)},
                       {"valid", isValid(Found)},
                       {"findings", Json::array(Found, Describe)}})
      .print(/*Indents=*/false);
}

std::string printAsJSON(const Failure &Unreadable, std::string_view FileName) {
  return printAsJSON(Findings{{"", Unreadable.str(), Unreadable.Kind}},
                     FileName);
}

} // namespace dxilgen
