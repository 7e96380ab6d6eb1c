// The error that the libraries return: its kind, its place and its cause.

#ifndef DXILGEN_SUPPORT_DIAGNOSTIC_H
#define DXILGEN_SUPPORT_DIAGNOSTIC_H

#include "dxilgen/Core/Support/Result.h"
#include "llvm/Support/Error.h"

namespace llvm {
class DILocation;
class Function;
class Instruction;
} // namespace llvm

namespace dxilgen {

/// Such as "out-of-bounds".
inline llvm::StringRef getIdentifier(DiagID ID) {
  return code::getIdentifier(ID);
}

/// A place that can be made from a piece of IR.
struct Site : code::Site {
  Site() = default;
  Site(code::Site Plain) : code::Site(std::move(Plain)) {}
  Site(SourceLocation At) : code::Site{"", std::move(At)} {}
  Site(const llvm::Function &F, const llvm::DILocation *At = nullptr);
  Site(const llvm::Instruction &I);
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

// Between the core's failures and LLVM's errors.

inline llvm::Error toError(const code::Failure &Reason) {
  return diagnose(Reason.Where, Reason.Kind, Reason.Message);
}
inline llvm::Error toError(const code::Fault &Found) {
  return Found ? toError(*Found) : llvm::Error::success();
}
template <typename T> llvm::Expected<T> toExpected(code::Result<T> Outcome) {
  if (!Outcome)
    return toError(Outcome.failure());
  return std::move(*Outcome);
}

/// The first error of \p Failure.
code::Fault toFault(llvm::Error Failure);
template <typename T> code::Result<T> toResult(llvm::Expected<T> Outcome) {
  if (!Outcome)
    return toFault(Outcome.takeError());
  return std::move(*Outcome);
}

} // namespace dxilgen

#endif
