// Collects findings, each once.

#ifndef DXILGEN_LIB_VERIFY_REPORT_H
#define DXILGEN_LIB_VERIFY_REPORT_H

#include "Internal.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/Support/FormatVariadic.h"

namespace dxilgen::verify {

/// What a finding is about. It is cheap to make, since most lead to none.
struct Place {
  Place(const llvm::Instruction &I, const EntryPoint *From = nullptr)
      : Code(&I), Entry(From) {}
  Place(const llvm::Function &F) : Function(&F) {}
  Place(const EntryPoint &Entry, const SignatureElement *Element = nullptr)
      : Function(Entry.Function), Entry(&Entry), Element(Element) {}
  Place(const ResourceRecord &R) : Resource(&R) {}
  Place(const llvm::GlobalVariable &Variable) : Variable(&Variable) {}
  /// Of named metadata.
  Place(const char *Name) : Name(Name) {}
  Place(const llvm::NamedMDNode &Named) : Name(Named.getName()) {}

  const llvm::Instruction *Code = nullptr;
  const llvm::Function *Function = nullptr;
  const EntryPoint *Entry = nullptr;
  const SignatureElement *Element = nullptr;
  const ResourceRecord *Resource = nullptr;
  const llvm::GlobalVariable *Variable = nullptr;
  llvm::StringRef Name;
};

class Report {
public:
  Report(const llvm::Module &M, VerifyOptions Options)
      : M(M), Options(Options), Slots(&M) {}

  /// \p Rule is the name of a spec::ValidationRule.
  template <typename... Values>
  void fail(const char *Rule, const Place &At, const char *Format,
            const Values &...Arguments) {
    add(Rule, At, DiagID::Rule, llvm::formatv(Format, Arguments...));
  }
  /// For what is wrong although the validator accepts it.
  template <typename... Values>
  void warn(const Place &At, const char *Format, const Values &...Arguments) {
    fail("", At, Format, Arguments...);
  }
  /// Says whether \p Failure is one. An empty \p Rule makes it a warning.
  bool note(const char *Rule, const Place &At, llvm::Error Failure);

  /// The rule that metadata breaks if it can only be passed over.
  const char *getUnknownTagRule() const {
    return Options.LosesUnknownTags ? "" : "Meta.WellFormed";
  }

  /// Repeated ones count too.
  uint64_t countFaults() const { return NumFaults; }
  Findings take() { return std::move(Found); }

  const llvm::Module &M;
  const VerifyOptions Options;

private:
  void add(const char *Rule, const Place &At, DiagID Kind, std::string Cause);

  llvm::ModuleSlotTracker Slots;
  llvm::StringSet<> Told;
  Findings Found;
  uint64_t NumFaults = 0;
  unsigned NumErrors = 0, NumWarnings = 0;
};

/// An enumerator's name, or else its number.
template <typename Enum> std::string spell(Enum Value) {
  llvm::StringRef Name = spec::getName(Value);
  return Name.empty() ? std::to_string(uint32_t(Value)) : Name.str();
}

/// "A, B or C"
std::string listCases(const EnumInfo &Enum, uint64_t Mask);
template <typename Enum> std::string listCases(uint64_t Mask) {
  return listCases(spec::getEnumInfo(Enum()), Mask);
}

} // namespace dxilgen::verify

#endif
