// Spells a diagnostic for a terminal or a build log.

#include "Report.h"
#include "Support/Files.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace dxilgen;

/// Messages quote names from the file, which must not drive the terminal.
static void printSafely(const Twine &Message) {
  SmallString<512> Text;
  Message.toVector(Text);
  for (char &C : Text)
    C = uint8_t(C) < ' ' && C != '\n' ? '?' : C;
  errs() << Text;
}

static StringRef spell(StringRef Input) {
  return Input == "-" ? "<stdin>" : Input;
}

void dxilgen::report(Severity Level, StringRef Place, const Twine &Message) {
  if (!Place.empty())
    printSafely(spell(Place) + ": ");
  if (Level == Severity::Error)
    WithColor::error();
  else if (Level == Severity::Warning)
    WithColor::warning();
  else
    WithColor::note();
  printSafely(Message + "\n");
}

static void print(const Diagnostic &D, StringRef Input) {
  Site Where = D.getSite();
  SourceLocation At = std::exchange(Where.Location, {});
  SourceLocation Call = std::exchange(Where.Call, {});
  if (At.File.empty())
    At.File = spell(Input);
  else if (!Input.empty() && At.File != spell(Input))
    printSafely("In " + spell(Input) + ":\n");
  report(Severity::Error, At ? At.str() : At.File,
         toString(diagnose(Where, D.getKind(), D.getCause())) + " [" +
             getIdentifier(D.getKind()) + "]");
  if (Call)
    report(Severity::Note, Call.str(), "by way of this call");
}

bool dxilgen::report(Error Failure, StringRef Input) {
  bool Failed = bool(Failure);
  handleAllErrors(
      std::move(Failure), [&](const Diagnostic &D) { print(D, Input); },
      [&](const ErrorInfoBase &E) {
        if (std::string Message = E.message(); !Message.empty())
          report(Severity::Error, Input, Message);
      });
  return Failed;
}

Error dxilgen::alreadyReported() { return createStringError(""); }

bool dxilgen::writeOutput(StringRef Input, StringRef Path, StringRef Bytes) {
  Error Failure = writeFile(Path, Bytes);
  if (!Failure)
    return true;
  report(Severity::Error, Input,
         "cannot write " + (Path == "-" ? "standard output" : Path) + ": " +
             toString(std::move(Failure)));
  return false;
}
