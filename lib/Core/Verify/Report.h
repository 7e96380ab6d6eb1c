// Collects findings, each once.

#ifndef DXILGEN_LIB_CORE_VERIFY_REPORT_H
#define DXILGEN_LIB_CORE_VERIFY_REPORT_H

#include "dxilgen/Core/Calls/Names.h"
#include "dxilgen/Core/Support/Ranges.h"
#include "dxilgen/Core/Verify/Verify.h"
#include <set>

namespace dxilgen::code::verify {

using spec::OwnRuleID;
using spec::RuleID;

/// One of the validator's or of our own, with the severity that its record
/// gives.
struct Rule {
  Rule(RuleID Id) : Name(spec::getRuleName(Id)) {}
  Rule(OwnRuleID Id)
      : Name(spec::findOwnRule(Id)->Name),
        IsWarning(spec::findOwnRule(Id)->IsWarning) {}
  /// The tables of demands have their rules by name, and none for a demand that
  /// only the tables of operations make.
  static Rule demanded(const char *Name) {
    const spec::ValidationRule *Row = spec::findValidationRule(Name);
    return Row ? Rule(Row->Id) : Rule(OwnRuleID::StrictOperand);
  }

  const char *Name;
  bool IsWarning = false;
};

/// For a rule that the validator holds only some cases to.
inline Rule enforcedIf(bool IsEnforced, RuleID Theirs, OwnRuleID Ours) {
  return IsEnforced ? Rule(Theirs) : Rule(Ours);
}

/// What a finding is about. It is cheap to make, since most lead to none.
struct Place {
  Place() = default;
  /// In the function that is being walked.
  Place(InstId I) : Code{{}, I} {}
  Place(InstRef I, const EntryPoint *From = nullptr) : Code(I), Entry(From) {}
  Place(FunctionId F) : Code{F} {}
  Place(const EntryPoint &Entry, const SignatureElement *Element = nullptr)
      : Code{Entry.Function}, Entry(&Entry), Element(Element) {}
  Place(const ResourceRecord &R) : Resource(&R) {}
  /// A record that the pattern names, such as "!{0}" for metadata.
  Place(std::string_view Name, const char *Pattern = "!{0}")
      : Name(Name), Pattern(Pattern) {}
  Place(const char *Name) : Place(std::string_view(Name)) {}

  InstRef Code;
  const EntryPoint *Entry = nullptr;
  const SignatureElement *Element = nullptr;
  const ResourceRecord *Resource = nullptr;
  std::string_view Name;
  const char *Pattern = "";
};

class Report {
public:
  Report(const Module &M, VerifyOptions Options) : M(M), Options(Options) {}

  template <typename... Values>
  void fail(Rule Broken, const Place &At, const char *Pattern,
            const Values &...Arguments) {
    add(Broken, At, DiagID::Rule, format(Pattern, Arguments...));
  }
  /// Says whether \p Found is a failure. A rule that it names comes before \p
  /// Broken.
  bool note(Rule Broken, const Place &At, Fault Found);
  /// For a failure that names its rule.
  bool note(const Place &At, Fault Found) {
    return note(RuleID::MetaWellFormed, At, std::move(Found));
  }

  /// The rule that metadata breaks if it can only be passed over.
  Rule getUnknownTagRule() const {
    return enforcedIf(!Options.LosesUnknownTags, RuleID::MetaWellFormed,
                      OwnRuleID::StrictMetadata);
  }

  /// Repeated ones count too.
  uint64_t countFaults() const { return NumFaults; }
  bool hasErrors() const { return NumErrors; }
  Findings take();

  const Module &M;
  const VerifyOptions Options;
  FunctionId Current;

private:
  void add(Rule Broken, const Place &At, DiagID Kind, std::string Cause);

  std::set<std::pair<FunctionId, std::string>> Reported;
  Findings All;
  uint64_t NumFaults = 0;
  unsigned NumErrors = 0, NumWarnings = 0;
};

} // namespace dxilgen::code::verify

#endif
