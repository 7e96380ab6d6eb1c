#include "Arguments.h"
#include "Report.h"
#include <cstring>
#include <getopt.h>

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

/// The first of \p Words names the command.
static bool parse(code::Span<Option> Options, std::vector<std::string> &Words,
                  Arguments &Given) {
  // The options with one letter may be joined to their values.
  std::string Letters = "-:";
  std::vector<option> Names;
  for (const Option &O : Options) {
    Names.push_back({O.Name, O.Value ? required_argument : no_argument, nullptr,
                     int(256 + Names.size())});
    if (!O.Name[1])
      Letters += O.Name + std::string(O.Value ? ":" : "");
  }
  Names.emplace_back();
  std::vector<char *> Argv;
  for (std::string &Word : Words)
    Argv.push_back(Word.data());
  auto Find = [&](int Code) {
    return Code >= 256 ? &Options[Code - 256]
                       : std::find_if(Options.begin(), Options.end(),
                                      [&](const Option &O) {
                                        return O.Name[0] == Code && !O.Name[1];
                                      });
  };
  for (int At = 1, Code;
       (Code = getopt_long_only(Argv.size(), Argv.data(), Letters.c_str(),
                                Names.data(), nullptr)) != -1;
       At = optind) {
    if (Code == 1) {
      Given.Operands.emplace_back(optarg);
      continue;
    }
    if (Code == ':')
      return fail("{0} needs a value", Words[At]);
    if (Code == '?')
      return fail("there is no option {0}; '{1} --help' lists them", Words[At],
                  Words[0]);
    const Option &O = *Find(Code);
    if (O.Value && !O.Repeats && Given.has(O))
      return fail("{0} is given twice", spell(O));
    Given.Values[O.Name].emplace_back(optarg ? optarg : "");
  }
  Given.Operands.insert(Given.Operands.end(), Words.begin() + optind,
                        Words.end());
  return true;
}

static bool runCommand(const Program &P, Command C,
                       std::vector<std::string> Words) {
  C.Options.insert(C.Options.end(), {Help, Version});
  Arguments Given;
  if (!parse(C.Options, Words, Given))
    return false;
  if (Given.has(Help))
    return printHelp(Words[0], C), true;
  if (Given.has(Version))
    return print(code::format("{0} {1}\n", P.Name, P.Version)), true;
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
  for (int I = 1; I < Argc; ++I)
    if (!expandArgument(Argv[I], Words))
      return false;
  std::string Overview = code::format("{0}\n\nCommands:\n", Summary);
  for (const Command &C : Commands) {
    if (!*C.Name)
      return runCommand(*this, C, std::move(Words));
    if (Words.size() > 1 && Words[1] == C.Name) {
      Words.erase(Words.begin());
      Words[0] = code::format("{0} {1}", Name, C.Name);
      return runCommand(*this, C, std::move(Words));
    }
    Overview += formatRow(C.Name, C.Summary);
  }
  Overview.pop_back();
  return runCommand(*this, {"", Overview.c_str(), "COMMAND ..."},
                    std::move(Words));
}

} // namespace dxilgen
