// The command line of a program that may be built with no LLVM. It takes the
// spellings that LLVM's parser takes for the other programs.

#ifndef DXILGEN_UTILS_SUPPORT_ARGUMENTS_H
#define DXILGEN_UTILS_SUPPORT_ARGUMENTS_H

#include "dxilgen/Core/Support/Span.h"
#include <map>
#include <string>

namespace dxilgen {

struct Option {
  const char *Name;
  /// What the help calls its value. Null if it takes none.
  const char *Value;
  const char *Help;
  bool Repeats = false;
};

struct Arguments {
  std::vector<std::string> Operands;
  /// By the options' names.
  std::map<std::string, std::vector<std::string>> Values;

  bool has(const Option &O) const { return Values.count(O.Name); }
  std::string get(const Option &O, const char *Default = "") const {
    return has(O) ? Values.at(O.Name).back() : Default;
  }
  std::vector<std::string> getAll(const Option &O) const {
    return has(O) ? Values.at(O.Name) : std::vector<std::string>();
  }
};

struct Command {
  /// Empty in a program that has no other.
  const char *Name;
  const char *Summary;
  /// As the help has them, and how many there may be.
  const char *Operands;
  size_t Least, Most;
  std::vector<Option> Options;
  /// It reports its own errors, and returns whether there was none.
  bool (*Run)(const Arguments &);
};

struct Program {
  const char *Name, *Version, *Summary;
  std::vector<Command> Commands;

  /// Runs the command that the arguments name, or answers --help or --version.
  bool run(int Argc, char **Argv) const;
};

inline constexpr Option OutputOption = {
    "o", "FILE", "The output file (default: standard output)"};

/// Appends \p Word or, for @FILE, the words in that file. False after a
/// message.
bool expandArgument(const std::string &Word, std::vector<std::string> &All,
                    unsigned Depth = 0);

} // namespace dxilgen

#endif
