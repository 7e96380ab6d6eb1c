// The error that the libraries return: its kind, its place and its cause.

#ifndef DXILGEN_SUPPORT_DIAGNOSTIC_H
#define DXILGEN_SUPPORT_DIAGNOSTIC_H

#include "dxilgen/Table/DiagID.h"
#include "llvm/Support/Error.h"

namespace llvm {
class DILocation;
class Function;
class Instruction;
} // namespace llvm

namespace dxilgen {

/// Such as "out-of-bounds".
llvm::StringRef getIdentifier(DiagID ID);

struct SourceLocation {
  /// Empty for a place in the text that was given to a reader.
  std::string File;
  /// They count from 1. Zero is unknown.
  unsigned Line = 0, Column = 0;

  explicit operator bool() const { return Line; }
  /// "file:line:column", as far as it is known.
  std::string str() const;
};

/// Where an error is. Any part may be unknown. It outlives its module.
struct Site {
  Site() = default;
  Site(SourceLocation Location) : Location(std::move(Location)) {}
  Site(const llvm::Function &F, const llvm::DILocation *At = nullptr);
  Site(const llvm::Instruction &I);

  std::string Function;
  SourceLocation Location;
  /// If the code at Location was inlined, the call that Function makes.
  SourceLocation Call;
  /// The entry point of a library that reaches Function, if that matters.
  std::string Entry;
};

/// As a StringError, its text is the place and then the cause.
class Diagnostic : public llvm::ErrorInfo<Diagnostic, llvm::StringError> {
public:
  static char ID;

  Diagnostic(DiagID Kind, std::string Cause, Site Where);

  DiagID getKind() const { return Kind; }
  const Site &getSite() const { return Where; }
  const std::string &getCause() const { return Cause; }

private:
  DiagID Kind;
  std::string Cause;
  Site Where;
};

llvm::Error diagnose(DiagID Kind, const llvm::Twine &Cause);
llvm::Error diagnose(const Site &Where, DiagID Kind, const llvm::Twine &Cause);

/// Gives each error of \p Failure the parts of \p Where that it lacks, and puts
/// \p Prefix before its cause. One that is no Diagnostic becomes one.
llvm::Error locate(llvm::Error Failure, const Site &Where,
                   const llvm::Twine &Prefix = "");

} // namespace dxilgen

#endif
