// Prints a program's results, and its messages in clang's style.

#ifndef DXILGEN_UTILS_SUPPORT_REPORT_H
#define DXILGEN_UTILS_SUPPORT_REPORT_H

#include "dxilgen/Core/Support/Result.h"

namespace dxilgen {

enum class Severity { Error, Warning, Note };

/// "place: error: message". \p Place may be empty, or "-" for standard input.
void report(Severity Level, std::string_view Place, std::string_view Message);
/// Prints a failure that is about \p Input, if that is not empty. Returns
/// whether there was one. One with no message has been reported already.
bool report(const code::Fault &Failure, std::string_view Input = "");
/// Reports a mistake in the command line, and returns false.
template <typename... Values>
bool fail(std::string_view Pattern, const Values &...Arguments) {
  report(Severity::Error, "", code::format(Pattern, Arguments...));
  return false;
}
/// For a process that is about to end. It allocates nothing.
void reportFatal(std::string_view Place,
                 std::initializer_list<std::string_view> Pieces);

/// \p Name without the characters that would drive a terminal or end a line.
std::string makePrintable(std::string_view Name);

/// On standard output.
void print(std::string_view Text);

/// What would have gone to the two streams.
struct Transcript {
  std::string Output, Messages;

  /// Takes what this thread prints and reports while it runs \p Job.
  template <typename Task> void record(Task Job) {
    Recording = this;
    Job();
    Recording = nullptr;
  }
  void replay() const;

  static inline thread_local Transcript *Recording = nullptr;
};

/// Reports it, and returns false, if standard output has lost anything.
bool finishPrinting();

} // namespace dxilgen

#endif
