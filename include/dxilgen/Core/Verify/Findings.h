// What the verifier finds.

#ifndef DXILGEN_CORE_VERIFY_FINDINGS_H
#define DXILGEN_CORE_VERIFY_FINDINGS_H

#include "dxilgen/Core/Code/Entities.h"
#include "dxilgen/Core/Support/Result.h"

namespace dxilgen {

struct Finding {
  /// The name of a spec::ValidationRule, such as "Instr.TextureOffset", or of a
  /// spec::OwnRule.
  std::string Rule;
  /// What is wrong, and what would be right.
  std::string Cause;
  DiagID Kind = DiagID::Rule;
  code::Site Where;
  /// The instruction as text, or else the record, variable or part. Either may
  /// be empty.
  std::string Instruction, Record;
  /// The validator lets it pass, but a driver may not.
  bool IsWarning = false;
  /// Nothing unless it is about an instruction.
  code::InstRef At = {};

  /// Its message is the cause and then the rule.
  code::Failure toFailure() const;
};

using Findings = std::vector<Finding>;

/// No more errors than this are listed, and no more warnings.
inline constexpr unsigned MaxFindings = 1000;

/// Whether there is nothing but warnings.
bool isValid(const Findings &Found);

/// One line of JSON, without its end. docs/guides/verifying.md has its fields.
std::string printAsJSON(const Findings &Found, std::string_view FileName = "");
/// The same, for a file that could not be checked.
std::string printAsJSON(const code::Failure &Unreadable,
                        std::string_view FileName = "");

} // namespace dxilgen

#endif
