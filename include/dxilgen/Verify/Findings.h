// Verifies a whole module of finished DXIL by the rules of Microsoft's
// validator. docs/rules.md lists them; dxilgen/Tools/Check.h takes a file.

#ifndef DXILGEN_VERIFY_FINDINGS_H
#define DXILGEN_VERIFY_FINDINGS_H

#include "dxilgen/IR/OperationTable.h"
#include "dxilgen/Support/Diagnostic.h"
#include <string>
#include <vector>

namespace llvm {
class Module;
} // namespace llvm

namespace dxilgen {

struct Finding {
  /// The validator's name, such as "Instr.TextureOffset". Empty if only the
  /// tables of operations forbid this.
  std::string Rule;
  /// What is wrong, and what would be right.
  std::string Cause;
  DiagID Kind = DiagID::Rule;
  Site Where;
  /// The instruction as LLVM prints it, or else the record, variable or part.
  /// Either may be empty.
  std::string Instruction, Record;
  /// The validator lets it pass, but a driver may not.
  bool IsWarning = false;

  /// A Diagnostic whose cause ends with the rule.
  llvm::Error toError() const;
};

using Findings = std::vector<Finding>;

/// No more errors than this are listed, and no more warnings.
inline constexpr unsigned MaxFindings = 1000;

/// Takes any module, and does not change it. A fault that repeats within a
/// function is found once.
Findings verifyShader(const llvm::Module &M, const OperationTable &Table = {});

/// Whether there is nothing but warnings.
bool isValid(const Findings &Found);

/// The first few errors and the number of the others; success if there is none.
llvm::Error toError(const Findings &Found);

} // namespace dxilgen

#endif
