// Prints messages on standard error, in clang's style.

#ifndef DXILGEN_UTILS_SUPPORT_REPORT_H
#define DXILGEN_UTILS_SUPPORT_REPORT_H

#include "llvm/Support/Error.h"

namespace dxilgen {

enum class Severity { Error, Warning, Note };

/// "place: error: message". \p Place may be empty, or "-" for standard input.
/// Allocates no memory for a short message.
void report(Severity Level, llvm::StringRef Place, const llvm::Twine &Message);

/// Prints each error of \p Failure, which is about \p Input if that is not
/// empty. Returns whether there was any.
bool report(llvm::Error Failure, llvm::StringRef Input = "");

/// Writes the result for \p Input, and reports a failure. Returns whether it
/// succeeded.
bool writeOutput(llvm::StringRef Input, llvm::StringRef Path,
                 llvm::StringRef Bytes);

/// \p Name without the characters that would drive a terminal or end a line.
std::string makePrintable(llvm::StringRef Name);

/// A failure for which report() prints nothing more.
llvm::Error alreadyReported();

} // namespace dxilgen

#endif
