// Spells a diagnostic for a terminal or a build log.

#include "Report.h"
#include "System.h"
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <utility>

namespace dxilgen {

/// Gives \p Write the text with question marks for the control characters, C1's
/// too. Messages quote names from the file, which must not drive the terminal.
template <typename Writer>
static void disarm(std::string_view Text, bool KeepsLines, Writer Write) {
  size_t At = 0;
  while (At != Text.size()) {
    // A byte that is no UTF-8 counts as Latin-1.
    size_t Size = std::max<size_t>(code::measureCharacter(Text.substr(At)), 1);
    uint8_t Code = Size == 2 && Text[At] == '\xC2' ? Text[At + 1] : Text[At];
    if ((Code < ' ' && !(KeepsLines && Code == '\n')) ||
        (Code >= 0x7F && Code < 0xA0)) {
      Write(Text.substr(0, At));
      Write(std::string_view("??", Size));
      Text.remove_prefix(std::exchange(At, 0) + Size);
    } else {
      At += Size;
    }
  }
  Write(Text);
}

std::string makePrintable(std::string_view Name) {
  std::string Text;
  disarm(Name, /*KeepsLines=*/false,
         [&](std::string_view Piece) { Text += Piece; });
  return Text;
}

static std::string_view spell(std::string_view Input) {
  return Input == "-" ? "<stdin>" : Input;
}

/// Settled at the start, so that the processes of jobs colour as their parent
/// does.
static const bool HasColours = takesEscapes(stderr);

template <typename Writer>
static void compose(Severity Level, std::string_view Place,
                    std::initializer_list<std::string_view> Pieces,
                    Writer Write) {
  static constexpr const char *Labels[] = {"error: ", "warning: ", "note: "},
                              *Colours[] = {"\x1b[1;31m", "\x1b[1;35m",
                                            "\x1b[1m"};
  disarm(spell(Place), /*KeepsLines=*/false, Write);
  Write(Place.empty() ? "" : ": ");
  Write(HasColours ? Colours[int(Level)] : "");
  Write(Labels[int(Level)]);
  Write(HasColours ? "\x1b[0m" : "");
  for (std::string_view Piece : Pieces)
    disarm(Piece, /*KeepsLines=*/true, Write);
  Write("\n");
}

static void writeMessage(std::string_view Text) { writeStream(stderr, Text); }

static void say(std::string_view Text) {
  if (Transcript::Recording)
    Transcript::Recording->Messages += Text;
  else
    writeMessage(Text);
}

void report(Severity Level, std::string_view Place, std::string_view Message) {
  std::string Line;
  compose(Level, Place, {Message},
          [&](std::string_view Piece) { Line += Piece; });
  say(Line);
}

void reportFatal(std::string_view Place,
                 std::initializer_list<std::string_view> Pieces) {
  compose(Severity::Error, Place, Pieces, writeMessage);
}

bool report(const code::Fault &Failure, std::string_view Input) {
  if (!Failure || Failure->Message.empty())
    return Failure.has_value();
  code::Failure Rest = *Failure;
  SourceLocation At = std::exchange(Rest.Where.Location, {});
  SourceLocation Call = std::exchange(Rest.Where.Call, {});
  if (At.File.empty())
    At.File = spell(Input);
  else if (!Input.empty() && At.File != spell(Input))
    say("In " + makePrintable(spell(Input)) + ":\n");
  report(Severity::Error, At ? At.str() : At.File,
         code::format("{0} [{1}]", Rest.str(), code::getIdentifier(Rest.Kind)));
  if (Call)
    report(Severity::Note, Call.str(), "by way of this call");
  return true;
}

/// The cause, if standard output has failed.
static int OutputError;

void print(std::string_view Text) {
  if (Transcript::Recording)
    Transcript::Recording->Output += Text;
  else if (!writeStream(stdout, Text))
    OutputError = errno;
}

void Transcript::replay() const {
  print(Output);
  writeMessage(Messages);
}

bool finishPrinting() {
  return !OutputError ||
         fail("cannot write standard output: {0}", std::strerror(OutputError));
}

} // namespace dxilgen
