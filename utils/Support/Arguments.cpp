#include "Arguments.h"
#include "Report.h"
#include "System.h"
#include "dxilgen/Core/Support/Files.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen {

static constexpr Option Help = {"help", nullptr, "Print this help"},
                        Version = {"version", nullptr, "Print the version"};

static std::string spell(const Option &O) {
  return code::format(O.Name[1] ? "--{0}" : "-{0}", O.Name);
}

static std::string formatRow(std::string Name, const char *Text) {
  Name.resize(std::max<size_t>(Name.size(), 23), ' ');
  return code::format("  {0} {1}\n", Name, Text);
}

static void printHelp(std::string_view Name, const Command &C) {
  print(code::format("{0}\n\nUsage: {1} [OPTION]... {2}\n\n", C.Summary, Name,
                     C.Operands));
  for (const Option &O : C.Options)
    print(formatRow(O.Value ? spell(O) + " " + O.Value : spell(O), O.Help));
}

/// Takes -name, --name, either with "=VALUE", and an option of one letter that
/// is joined to its value.
static const Option *findOption(code::Span<Option> Options,
                                std::string_view Word,
                                std::optional<std::string> &Value) {
  bool IsLong =
      code::consumeFront(Word, "--") || !code::consumeFront(Word, "-");
  std::string_view Name = code::takeUntil(Word, '=');
  for (const Option &O : Options)
    if (Name == O.Name && (O.Value || Name == Word)) {
      if (Name != Word)
        Value = Word.substr(Name.size() + 1);
      return &O;
    }
  for (const Option &O : Options)
    if (!IsLong && O.Value && !O.Name[1] && code::consumeFront(Word, O.Name)) {
      Value = Word;
      return &O;
    }
  return nullptr;
}

/// The first of \p Words names the command.
static bool parse(code::Span<Option> Options, code::Span<std::string> Words,
                  Arguments &Given) {
  bool TakesOptions = true;
  for (size_t At = 1; At != Words.size(); ++At) {
    const std::string &Word = Words[At];
    if (!TakesOptions || Word == "-" || !Word.starts_with('-')) {
      code::append(Given.Operands, expandWildcards(Word));
      continue;
    }
    if (Word == "--") {
      TakesOptions = false;
      continue;
    }
    std::optional<std::string> Value;
    const Option *O = findOption(Options, Word, Value);
    if (!O)
      return fail("there is no option {0}; '{1} --help' lists them", Word,
                  Words[0]);
    if (O->Value && !Value) {
      if (++At == Words.size())
        return fail("{0} needs a value", Word);
      Value = Words[At];
    }
    if (O->Value && !O->Repeats && Given.has(*O))
      return fail("{0} is given twice", spell(*O));
    Given.Values[O->Name].push_back(Value.value_or(""));
  }
  return true;
}

bool expandArgument(const std::string &Word, std::vector<std::string> &All,
                    unsigned Depth) {
  if (!Word.starts_with('@') || !exists(Word.substr(1))) {
    All.push_back(Word);
    return true;
  }
  std::string Path = Word.substr(1), Text;
  if (Depth == 8)
    return fail("recursive expansion of: {0}; response files may nest 8 deep",
                Path);
  std::vector<std::string> Words;
  if (report(readInput(Path).moveInto(Text), Path) ||
      report(decodeText(Text), Path) ||
      report(splitWords(Text).moveInto(Words), Path))
    return false;
  return code::allOf(Words, [&](const std::string &Inner) {
    return expandArgument(Inner, All, Depth + 1);
  });
}

static bool runCommand(const Program &P, Command C,
                       code::Span<std::string> Words) {
  C.Options.insert(C.Options.end(), {Help, Version});
  Arguments Given;
  if (!parse(C.Options, Words, Given))
    return false;
  if (Given.has(Help)) {
    printHelp(Words[0], C);
    return true;
  }
  if (Given.has(Version)) {
    print(code::format("{0} {1}\n", P.Name, P.Version));
    return true;
  }
  if (!C.Run) {
    std::string Advice = code::format("'{0} --help' lists them", P.Name);
    return Given.Operands.empty() ? fail("no command given; {0}", Advice)
                                  : fail("there is no command '{0}'; {1}",
                                         Given.Operands[0], Advice);
  }
  if (Given.Operands.size() < C.Least)
    return fail("too few arguments; '{0}' takes {1}", Words[0], C.Operands);
  if (Given.Operands.size() > C.Most)
    return fail("'{0}' is one argument too many for '{1}'",
                Given.Operands[C.Most], Words[0]);
  return C.Run(Given);
}

bool Program::run(int Argc, char **Argv) const {
  std::vector<std::string> Words = {Name};
  for (const std::string &Word : getArguments(Argc, Argv))
    if (!expandArgument(Word, Words))
      return false;
  std::string Overview = code::format("{0}\n\nCommands:\n", Summary);
  for (const Command &C : Commands) {
    if (!*C.Name)
      return runCommand(*this, C, Words);
    if (Words.size() > 1 && Words[1] == C.Name) {
      Words.erase(Words.begin());
      Words[0] = code::format("{0} {1}", Name, C.Name);
      return runCommand(*this, C, Words);
    }
    Overview += formatRow(C.Name, C.Summary);
  }
  Overview.pop_back();
  return runCommand(*this, {"", Overview.c_str(), "COMMAND ..."}, Words);
}

} // namespace dxilgen
