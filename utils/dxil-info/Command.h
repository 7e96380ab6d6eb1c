// A subcommand of dxil-info. Each file of this folder defines its own.

#ifndef DXILGEN_UTILS_DXIL_INFO_COMMAND_H
#define DXILGEN_UTILS_DXIL_INFO_COMMAND_H

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace dxilgen {

/// Defining one at namespace scope adds it to the program. Its options name it
/// with cl::sub.
class Command : public llvm::cl::SubCommand {
public:
  /// \p Run prints the result to \p OS. Each error that it returns is printed
  /// on a line, and makes the exit status 1.
  Command(llvm::StringRef Name, llvm::StringRef Description,
          llvm::Error (*Run)(llvm::raw_ostream &OS))
      : SubCommand(Name, Description), Run(Run) {
    all().push_back(this);
  }

  static std::vector<Command *> &all() {
    static std::vector<Command *> Commands;
    return Commands;
  }

  llvm::Error (*const Run)(llvm::raw_ostream &OS);
};

} // namespace dxilgen

#endif
