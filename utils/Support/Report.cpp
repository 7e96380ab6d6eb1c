// Spells a diagnostic for a terminal or a build log.

#include "Report.h"
#include "Support/Files.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace dxilgen;

/// Turns the control characters, C1's too, into question marks.
static void disarm(MutableArrayRef<char> Text, bool KeepsLines) {
  for (size_t At = 0; At != Text.size();) {
    const auto *Start = reinterpret_cast<const UTF8 *>(&Text[At]), *End = Start;
    UTF32 Code;
    // A byte that is no UTF-8 counts as Latin-1.
    if (convertUTF8Sequence(&End, Start + (Text.size() - At), &Code,
                            strictConversion) != conversionOK)
      std::tie(Code, End) = std::pair(*Start, Start + 1);
    if ((Code < ' ' && !(KeepsLines && Code == '\n')) ||
        (Code >= 0x7F && Code < 0xA0))
      std::fill_n(&Text[At], End - Start, '?');
    At += End - Start;
  }
}

std::string dxilgen::makePrintable(StringRef Name) {
  std::string Text = Name.str();
  disarm({Text.data(), Text.size()}, /*KeepsLines=*/false);
  return Text;
}

/// Messages quote names from the file, which must not drive the terminal.
static void printSafely(const Twine &Message, bool KeepsLines = true) {
  SmallString<512> Text;
  Message.toVector(Text);
  disarm(Text, KeepsLines);
  errs() << Text;
}

static StringRef spell(StringRef Input) {
  return Input == "-" ? "<stdin>" : Input;
}

void dxilgen::report(Severity Level, StringRef Place, const Twine &Message) {
  if (!Place.empty())
    printSafely(spell(Place) + ": ", /*KeepsLines=*/false);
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
    errs() << "In " + makePrintable(spell(Input)) + ":\n";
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
